// IEEE 754 binary formats as integers: taking values apart and rounding them.
#pragma once

#include "wide.h"

typedef long double quad;

INLINE u32 float_bits(float x) { return __builtin_bit_cast(u32, x); }
INLINE u64 double_bits(double x) { return __builtin_bit_cast(u64, x); }
INLINE u128 quad_bits(quad x) { return __builtin_bit_cast(u128, x); }
INLINE float to_float(u32 bits) { return __builtin_bit_cast(float, bits); }
INLINE double to_double(u64 bits) { return __builtin_bit_cast(double, bits); }
INLINE quad to_quad(u128 bits) { return __builtin_bit_cast(quad, bits); }

// The widths of a format's fields. All but QUAD are narrow: they fit 64 bits.
#define HALF 5, 10
#define BFLOAT 8, 7
#define SINGLE 8, 23
#define DOUBLE 11, 52

enum { QUAD_FRACTION_BITS = 112, QUAD_BIAS = 16383, QUAD_ALL_ONES = 0x7fff };
#define QUAD_SIGN ((u128)1 << 127)
#define QUAD_INFINITY ((u128)QUAD_ALL_ONES << QUAD_FRACTION_BITS)
#define QUAD_QUIET ((u128)1 << (QUAD_FRACTION_BITS - 1))
#define QUAD_NAN (QUAD_INFINITY | QUAD_QUIET)

// The rounding functions return the bits of the value nearest to
// significand * 2^exponent, ties to even. A significand that has lost nonzero
// bits must have its lowest bit set, and two more bits than the format keeps.
u64 __libc_round_narrow(bool negative, u64 significand, int exponent, int exponent_bits, int fraction_bits);
quad __libc_round_quad(bool negative, u128 significand, int exponent);

// Shifts right by any n >= 0, setting the lowest bit if nonzero bits are lost.
INLINE u128 shift_right_sticky(u128 x, int n) {
  if (n > 127) return x != 0;
  u128 kept = shift_right(x, n);
  return kept | (shift_left(kept, n) != x);
}

// As __libc_round_narrow, for a wide significand.
u64 __libc_round_wide_to_narrow(bool negative, u128 significand, int exponent, int exponent_bits, int fraction_bits);

INLINE bool quad_negative(quad x) { return quad_bits(x) >> 127; }
INLINE u128 quad_magnitude(quad x) { return quad_bits(x) & ~QUAD_SIGN; }
INLINE int quad_field(quad x) { return quad_bits(x) >> QUAD_FRACTION_BITS & QUAD_ALL_ONES; }
INLINE bool quad_finite(quad x) { return quad_field(x) != QUAD_ALL_ONES; }
INLINE bool quad_nan(quad x) { return quad_magnitude(x) > QUAD_INFINITY; }
INLINE quad signed_quad(bool negative, u128 magnitude) { return to_quad((u128)negative << 127 | magnitude); }

// The magnitude of a finite x is quad_significand(x) * 2^quad_exponent(x).
INLINE int quad_exponent(quad x) { return MAX(quad_field(x), 1) - QUAD_BIAS - QUAD_FRACTION_BITS; }
INLINE u128 quad_significand(quad x) {
  return (quad_bits(x) & ~(QUAD_SIGN | QUAD_INFINITY)) | (u128)(quad_field(x) != 0) << QUAD_FRACTION_BITS;
}

// A nonzero magnitude, significand * 2^exponent, whose significand has bit 127 set.
typedef struct {
  u128 significand;
  int exponent;
} normalized;

// x is finite and not zero.
normalized __libc_normalize_quad(quad x);

// The same parts of a narrow value, given its bits without the sign.
INLINE int narrow_exponent(u64 magnitude, int exponent_bits, int fraction_bits) {
  return MAX((int)(magnitude >> fraction_bits), 1) - ((1 << (exponent_bits - 1)) - 1) - fraction_bits;
}
INLINE u64 narrow_significand(u64 magnitude, int, int fraction_bits) {
  u64 one = 1ull << fraction_bits;
  return (magnitude & (one - 1)) | (magnitude >= one ? one : 0);
}
INLINE u64 narrow_sign(int exponent_bits, int fraction_bits) { return 1ull << (exponent_bits + fraction_bits); }

INLINE u64 narrow_infinity(int exponent_bits, int fraction_bits) {
  return ((1ull << exponent_bits) - 1) << fraction_bits;
}

// The bits of an infinity or a quiet NaN, given the top 64 bits of its fraction.
INLINE u64 narrow_not_finite(bool negative, bool nan, u64 fraction, int exponent_bits, int fraction_bits) {
  return (negative ? narrow_sign(exponent_bits, fraction_bits) : 0) | narrow_infinity(exponent_bits, fraction_bits) |
         (fraction | (u64)nan << 63) >> (64 - fraction_bits);
}

// 2^n, for n in [-1022, 1023].
INLINE double power_of_two(int n) { return to_double((u64)(n + 1023) << 52); }
