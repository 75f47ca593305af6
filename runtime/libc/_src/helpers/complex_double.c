#include "ieee.h"

typedef double real;
typedef u64 bits;
#define FRACTION_BITS 52
#define MULTIPLY __muldc3
#define DIVIDE __divdc3
#include "complex_template.h"
