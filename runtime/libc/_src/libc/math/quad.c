// The long double functions whose results are exact or correctly rounded.
#include "ieee.h"
#include <limits.h>
#include <math.h>

quad fabsl(quad x) { return to_quad(quad_magnitude(x)); }
quad copysignl(quad x, quad sign) { return signed_quad(quad_negative(sign), quad_magnitude(x)); }

INLINE bool is_ordinary(quad x) { return quad_finite(x) && quad_magnitude(x); }

quad truncl(quad x) {
  int fraction_bits = -quad_exponent(x);
  if (fraction_bits <= 0) return x;
  if (fraction_bits > QUAD_FRACTION_BITS) return copysignl(0, x);
  return to_quad(quad_bits(x) & shift_left(~(u128)0, fraction_bits));
}

quad floorl(quad x) {
  quad whole = truncl(x);
  return whole > x ? whole - 1 : whole;
}

quad ceill(quad x) { return -floorl(-x); }
quad roundl(quad x) { return truncl(x + copysignl(0.5L - 0x1p-114L, x)); }

// At 2^112 there is no room for a fraction, so the addition rounds it away.
quad rintl(quad x) { return quad_exponent(x) >= 0 ? x : copysignl(fabsl(x) + 0x1p112L - 0x1p112L, x); }
ALIAS(nearbyintl, rintl);
ALIAS(roundevenl, rintl);

long lroundl(quad x) { return roundl(x); }
long long llroundl(quad x) { return roundl(x); }
long lrintl(quad x) { return rintl(x); }
long long llrintl(quad x) { return rintl(x); }

quad modfl(quad x, quad *whole) {
  *whole = truncl(x);
  return copysignl(x == *whole ? 0 : x - *whole, x);
}

quad ldexpl(quad x, int n) {
  enum { WHOLE_RANGE = 33000 }; // from the least value to past the greatest
  if (!is_ordinary(x)) return x;
  int exponent = quad_exponent(x) + MAX(MIN(n, WHOLE_RANGE), -WHOLE_RANGE);
  return __libc_round_quad(quad_negative(x), quad_significand(x), exponent);
}
ALIAS(scalbnl, ldexpl);
quad scalblnl(quad x, long n) { return ldexpl(x, CLAMP_TO_INT(n)); }

int ilogbl(quad x) {
  if (is_ordinary(x)) return __libc_normalize_quad(x).exponent + 127;
  return quad_nan(x) ? FP_ILOGBNAN : quad_finite(x) ? FP_ILOGB0 : INT_MAX;
}

quad logbl(quad x) { return is_ordinary(x) ? ilogbl(x) : quad_finite(x) ? -INFINITY : fabsl(x); }

quad frexpl(quad x, int *exponent) {
  *exponent = is_ordinary(x) ? ilogbl(x) + 1 : 0;
  return ldexpl(x, -*exponent);
}

// Returns |x| mod |y| for a finite x and a y that is not zero, and the quotient's low bits.
static quad modulo(quad x, quad y, u32 *quotient) {
  *quotient = 0;
  if (quad_magnitude(x) < quad_magnitude(y)) return fabsl(x);
  normalized dividend = __libc_normalize_quad(x), divisor = __libc_normalize_quad(y);
  u128 rest = dividend.significand;
  if (rest >= divisor.significand) rest -= divisor.significand, *quotient = 1;
  for (int gap = dividend.exponent - divisor.exponent; gap > 0; gap -= 64) {
    int step = MIN(gap, 64);
    u64 digit = (u64)rest << (step - 1) << 1;
    rest = shift_right(rest, 64 - step);
    *quotient = ((u64)*quotient << (step - 1) << 1) + __libc_divide_step(&rest, digit, divisor.significand);
  }
  return __libc_round_quad(false, rest, divisor.exponent);
}

INLINE bool has_remainder(quad x, quad y) { return quad_finite(x) && !quad_nan(y) && quad_magnitude(y); }

quad fmodl(quad x, quad y) { return has_remainder(x, y) ? copysignl(modulo(x, y, &(u32){0}), x) : NAN; }

quad remquol(quad x, quad y, int *low_bits) {
  *low_bits = 0;
  if (!has_remainder(x, y)) return NAN;
  u32 quotient;
  quad rest = modulo(x, y, &quotient), lack = fabsl(y) - rest;
  if (rest > lack || (rest == lack && quotient & 1)) rest = -lack, quotient++;
  quotient &= INT32_MAX;
  *low_bits = quad_negative(x) == quad_negative(y) ? quotient : -quotient;
  return quad_negative(x) ? -rest : rest;
}

quad remainderl(quad x, quad y) { return remquol(x, y, &(int){0}); }

// Finds the root one bit at a time, from two bits of the radicand each.
quad sqrtl(quad x) {
  enum { ROOT_BITS = 116 }; // enough to round by
  if (!(x > 0 && quad_finite(x))) return x < 0 ? NAN : x;
  normalized a = __libc_normalize_quad(x);
  if (a.exponent & 1) a.significand >>= 1, a.exponent++;
  u128 root = 0, rest = 0;
  for (int i = 0; i < ROOT_BITS; i++, a.significand <<= 2) {
    u128 trial = root << 2 | 1;
    rest = rest << 2 | a.significand >> 126;
    root <<= 1;
    if (rest >= trial) rest -= trial, root++;
  }
  return __libc_round_quad(false, root | (rest != 0), a.exponent / 2 + 64 - ROOT_BITS);
}
