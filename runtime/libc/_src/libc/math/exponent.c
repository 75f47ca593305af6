// Reading and changing a float's exponent.
#include "pair.h"
#include <limits.h>

double __libc_scale(double x, int n) {
  enum { WHOLE_RANGE = 2200 }; // from the least double to past the greatest
  if (n > -1023 && n < 1024) return x * power_of_two(n);
  if (!isfinite(x)) return x;
  u64 size = double_bits(fabs(x));
  int exponent = narrow_exponent(size, DOUBLE) + MAX(MIN(n, WHOLE_RANGE), -WHOLE_RANGE);
  return to_double(__libc_round_narrow(signbit(x), narrow_significand(size, DOUBLE), exponent, DOUBLE));
}

double ldexp(double x, int n) { return __libc_scale(x, n); }
float ldexpf(float x, int n) { return __libc_scale(x, n); }
ALIAS(scalbn, ldexp);
ALIAS(scalbnf, ldexpf);
double scalbln(double x, long n) { return __libc_scale(x, CLAMP_TO_INT(n)); }
float scalblnf(float x, long n) { return __libc_scale(x, CLAMP_TO_INT(n)); }

int ilogb(double x) {
  if (x == 0 || !isfinite(x)) return isinf(x) ? INT_MAX : x == 0 ? FP_ILOGB0 : FP_ILOGBNAN;
  u64 size = double_bits(fabs(x));
  return narrow_exponent(size, DOUBLE) + 63 - __builtin_clzll(narrow_significand(size, DOUBLE));
}

int ilogbf(float x) { return ilogb(x); }

double logb(double x) { return x == 0 ? -INFINITY : isfinite(x) ? ilogb(x) : x * x; }
FLOAT_FORM(logb)

double frexp(double x, int *exponent) {
  *exponent = x != 0 && isfinite(x) ? ilogb(x) + 1 : 0;
  return __libc_scale(x, -*exponent);
}

float frexpf(float x, int *exponent) { return frexp(x, exponent); }

// The older functions that math.h still declares.
int finite(double x) { return isfinite(x); }
int finitef(float x) { return isfinite(x); }
double significand(double x) { return 2 * frexp(x, &(int){0}); }
FLOAT_FORM(significand)
