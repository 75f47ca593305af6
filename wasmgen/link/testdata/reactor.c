// A reactor with a constructor, a renamed import and a renamed export.
#include <stdlib.h>

__attribute__((import_module("host"), import_name("answer"))) int ask(void);

static int *cell;
static int starts;

__attribute__((constructor)) static void init(void) {
  cell = malloc(sizeof *cell);
  *cell = ask();
  starts++;
}

__attribute__((export_name("get"))) int result(void) { return *cell + starts; }
