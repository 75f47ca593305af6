// Integer powers by repeated squaring.
#include "ieee.h"

#define POWI(name, real)                                           \
  real name(real base, int n) {                                    \
    real power = 1;                                                \
    for (u32 bits = n < 0 ? -(u32)n : (u32)n; bits; bits >>= 1) {  \
      if (bits & 1) power *= base;                                 \
      base *= base;                                                \
    }                                                              \
    return n < 0 ? 1 / power : power;                              \
  }

POWI(__powisf2, float)
POWI(__powidf2, double)
POWI(__powitf2, quad)
