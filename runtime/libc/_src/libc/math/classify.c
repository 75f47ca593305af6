// Classifying and choosing among floats.
#include "ieee.h"
#include <float.h>
#include <math.h>

#define CLASSIFY(x, least_normal) \
  (x != x ? FP_NAN : x == 0 ? FP_ZERO : x == INFINITY || x == -INFINITY ? FP_INFINITE : x > -least_normal && x < least_normal ? FP_SUBNORMAL : FP_NORMAL)

// fmin and fmax prefer a number to a NaN, and put -0 below +0; fminimum and
// fmaximum prefer the NaN.
#define FOR_TYPE(real, suffix, least_normal)                                                                    \
  int __fpclassify##suffix(real x) { return CLASSIFY(x, least_normal); }                                        \
  int __signbit##suffix(real x) { return __builtin_signbit(x); }                                                \
  real nan##suffix(const char *) { return NAN; }                                                                \
  real fmin##suffix(real x, real y) { return y != y || x < y || (x == y && __builtin_signbit(x)) ? x : y; }     \
  real fmax##suffix(real x, real y) { return y != y || x > y || (x == y && __builtin_signbit(y)) ? x : y; }     \
  real fminimum##suffix(real x, real y) { return x != x || y != y ? x + y : fmin##suffix(x, y); }               \
  real fmaximum##suffix(real x, real y) { return x != x || y != y ? x + y : fmax##suffix(x, y); }               \
  real fdim##suffix(real x, real y) { return x <= y ? 0 : x - y; }                                              \
  ALIAS(fminimum_num##suffix, fmin##suffix);                                                                    \
  ALIAS(fmaximum_num##suffix, fmax##suffix);

FOR_TYPE(float, f, FLT_MIN)
FOR_TYPE(double, , DBL_MIN)
FOR_TYPE(quad, l, LDBL_MIN)
