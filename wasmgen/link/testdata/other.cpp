#include "shapes.h"

static Noisy early __attribute__((init_priority(200)))("early");
thread_local int counter = 40;
__attribute__((used, section("numbers"))) static int two = 2;

Shape *make_square() { return new Square<3>; }
int other_id() { return next_id(); }
int hook() { return 2; }
