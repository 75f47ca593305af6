// Fused multiply-add: the exact product and sum, rounded once.
#include "pair.h"

// A term of the sum, with its top bit at 125. The twenty or more zeros at its
// bottom mean that bits are lost in aligning only if the other term dwarfs it.
INLINE normalized term(u128 significand, int exponent) {
  int shift = leading_zeros(significand) - 2;
  return (normalized){shift_left(significand, shift), exponent - shift};
}

double fma(double x, double y, double z) {
  if (x == 0 || y == 0 || !isfinite(x) || !isfinite(y)) return x * y + z;
  if (!isfinite(z)) return z;
  if (z == 0) return x * y;
  u64 a = double_bits(fabs(x)), b = double_bits(fabs(y)), c = double_bits(fabs(z));
  normalized product = term(multiply_64(narrow_significand(a, DOUBLE), narrow_significand(b, DOUBLE)),
                            narrow_exponent(a, DOUBLE) + narrow_exponent(b, DOUBLE));
  normalized addend = term(narrow_significand(c, DOUBLE), narrow_exponent(c, DOUBLE));
  int exponent = MAX(product.exponent, addend.exponent);
  i128 first = shift_right_sticky(product.significand, exponent - product.exponent);
  i128 second = shift_right_sticky(addend.significand, exponent - addend.exponent);
  i128 sum = ((x < 0) != (y < 0) ? -first : first) + (z < 0 ? -second : second);
  return to_double(__libc_round_wide_to_narrow(sum < 0, magnitude(sum), exponent, DOUBLE));
}

// The product is exact as a double. An inexact sum is moved to its odd
// neighbour, which is never a tie between floats, so rounding twice is safe.
float fmaf(float x, float y, float z) {
  pair sum = exact_sum((double)x * y, z);
  u64 bits = double_bits(sum.hi);
  if (fabs(sum.lo) > 0) bits = (bits - ((sum.lo < 0) != (sum.hi < 0))) | 1;
  return to_double(bits);
}
