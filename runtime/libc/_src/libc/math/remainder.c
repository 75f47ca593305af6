// Exact remainders, by long division of the significands.
#include "pair.h"

// Returns x mod y for finite x >= 0 and y > 0, and the quotient's low bits.
static double modulo(double x, double y, u32 *quotient) {
  *quotient = 0;
  if (x < y) return x;
  u64 rest = narrow_significand(double_bits(x), DOUBLE), divisor = narrow_significand(double_bits(y), DOUBLE);
  int zeros = __builtin_ctzll(divisor), exponent = narrow_exponent(double_bits(y), DOUBLE);
  int gap = narrow_exponent(double_bits(x), DOUBLE) - exponent;
  // A short divisor leaves more room, so that the division takes fewer steps.
  zeros = MIN(zeros, gap);
  divisor >>= zeros, exponent += zeros, gap -= zeros;
  u64 digits = 0;
  do {
    int step = MIN(gap, __builtin_clzll(rest | divisor));
    rest <<= step, gap -= step;
    u64 digit = rest / divisor;
    digits = (digits << step) + digit;
    rest -= digit * divisor;
  } while (gap);
  *quotient = digits;
  return __libc_scale((i64)rest, exponent);
}

INLINE bool has_remainder(double x, double y) { return isfinite(x) && fabs(y) > 0; }

double fmod(double x, double y) {
  u32 quotient;
  return has_remainder(x, y) ? copysign(modulo(fabs(x), fabs(y), &quotient), x) : NAN;
}

double remquo(double x, double y, int *low_bits) {
  *low_bits = 0;
  if (!has_remainder(x, y)) return NAN;
  u32 quotient;
  double rest = modulo(fabs(x), fabs(y), &quotient), lack = fabs(y) - rest;
  if (rest > lack || (rest == lack && quotient & 1)) rest = -lack, quotient++;
  quotient &= INT32_MAX;
  *low_bits = signbit(x) == signbit(y) ? quotient : -quotient;
  return signbit(x) ? -rest : rest;
}

double remainder(double x, double y) { return remquo(x, y, &(int){0}); }

float fmodf(float x, float y) { return fmod(x, y); }
float remquof(float x, float y, int *low_bits) { return remquo(x, y, low_bits); }
float remainderf(float x, float y) { return remainder(x, y); }
ALIAS(drem, remainder);
ALIAS(dremf, remainderf);
