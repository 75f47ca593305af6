// Rounding to a format: the one place that knows of ties, overflow and subnormals.
//
// The significand is added to the exponent field, not merged with it. So its
// leading bit turns a subnormal into a normal number, and a carry out of the
// rounding raises the exponent, up to infinity.
#include "ieee.h"

u64 __libc_round_narrow(bool negative, u64 significand, int exponent, int exponent_bits, int fraction_bits) {
  u64 sign = negative ? narrow_sign(exponent_bits, fraction_bits) : 0;
  if (!significand) return sign;
  int zeros = __builtin_clzll(significand), all_ones = (1 << exponent_bits) - 1;
  int field = exponent + 63 - zeros + all_ones / 2, dropped = 63 - fraction_bits;
  if (field >= all_ones) return sign | narrow_infinity(exponent_bits, fraction_bits);
  if (field < 1) dropped += 1 - field, field = 1;
  if (dropped > 64) return sign;
  significand <<= zeros;
  u64 kept = significand >> 1 >> (dropped - 1), rest = significand << (64 - dropped);
  kept += (rest | (kept & 1)) > 1ull << 63;
  return sign | (((u64)(field - 1) << fraction_bits) + kept);
}

u64 __libc_round_wide_to_narrow(bool negative, u128 significand, int exponent, int exponent_bits, int fraction_bits) {
  u64 kept = significand;
  if (high(significand)) {
    int zeros = __builtin_clzll(high(significand));
    significand = shift_left(significand, zeros);
    kept = high(significand) | ((u64)significand != 0);
    exponent += 64 - zeros;
  }
  return __libc_round_narrow(negative, kept, exponent, exponent_bits, fraction_bits);
}

quad __libc_round_quad(bool negative, u128 significand, int exponent) {
  enum { DROPPED = 127 - QUAD_FRACTION_BITS, HALFWAY = 1 << (DROPPED - 1) };
  if (!significand) return signed_quad(negative, 0);
  int zeros = leading_zeros(significand), field = exponent + 127 - zeros + QUAD_BIAS;
  if (field >= QUAD_ALL_ONES) return signed_quad(negative, QUAD_INFINITY);
  significand = shift_left(significand, zeros);
  if (field < 1) significand = shift_right_sticky(significand, 1 - field), field = 1;
  u128 kept = significand >> DROPPED;
  kept += ((u32)significand % (2 * HALFWAY) | ((u32)kept & 1)) > HALFWAY;
  return signed_quad(negative, ((u128)(field - 1) << QUAD_FRACTION_BITS) + kept);
}

normalized __libc_normalize_quad(quad x) {
  int zeros = leading_zeros(quad_significand(x));
  return (normalized){shift_left(quad_significand(x), zeros), quad_exponent(x) - zeros};
}
