#include "ieee.h"

typedef quad real;
typedef u128 bits;
#define FRACTION_BITS 112
#define MULTIPLY __multc3
#define DIVIDE __divtc3
#include "complex_template.h"
