// Choosing between two floats, and making a NaN.
#include "ieee.h"
#include <math.h>

// fmin and fmax prefer a number to a NaN, and put -0 below +0; fminimum and
// fmaximum prefer the NaN.
#define FOR_TYPE(real, suffix)                                                                                  \
  real nan##suffix(const char *) { return NAN; }                                                                \
  real fmin##suffix(real x, real y) { return y != y || x < y || (x == y && __builtin_signbit(x)) ? x : y; }     \
  real fmax##suffix(real x, real y) { return y != y || x > y || (x == y && __builtin_signbit(y)) ? x : y; }     \
  real fminimum##suffix(real x, real y) { return x != x || y != y ? x + y : fmin##suffix(x, y); }               \
  real fmaximum##suffix(real x, real y) { return x != x || y != y ? x + y : fmax##suffix(x, y); }               \
  real fdim##suffix(real x, real y) { return x <= y ? 0 : x - y; }                                              \
  ALIAS(fminimum_num##suffix, fmin##suffix);                                                                    \
  ALIAS(fmaximum_num##suffix, fmax##suffix);

FOR_TYPE(float, f)
FOR_TYPE(double, )
FOR_TYPE(quad, l)
