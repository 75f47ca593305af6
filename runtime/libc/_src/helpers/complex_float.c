#include "ieee.h"

typedef float real;
typedef u32 bits;
#define FRACTION_BITS 23
#define MULTIPLY __mulsc3
#define DIVIDE __divsc3
#include "complex_template.h"
