// Fused multiply-add for long double: as in fma.c, with 256-bit terms.
#include "ieee.h"
#include <math.h>

static u256 negated_if(bool negative, u256 x) { return negative ? (u256){~x.upper + !x.lower, -x.lower} : x; }

// Shifts right by n > 0, setting the lowest bit if nonzero bits are lost.
static u256 shifted(u256 x, int n) {
  if (n >= 128) return (u256){0, shift_right_sticky(x.upper, n - 128) | (x.lower != 0)};
  return (u256){shift_right(x.upper, n), shift_left(x.upper, 128 - n) | shift_right_sticky(x.lower, n)};
}

quad fmal(quad x, quad y, quad z) {
  enum { HEADROOM = 2 }; // for a carry and a sign
  if (!quad_magnitude(x) || !quad_magnitude(y) || !quad_finite(x) || !quad_finite(y)) return x * y + z;
  if (!quad_finite(z)) return z;
  if (!quad_magnitude(z)) return x * y;
  normalized a = __libc_normalize_quad(x), b = __libc_normalize_quad(y), c = __libc_normalize_quad(z);
  int exponent = MAX(a.exponent + b.exponent, c.exponent - 128) + HEADROOM;
  u256 product = shifted(__libc_multiply_128(a.significand, b.significand), exponent - a.exponent - b.exponent);
  u256 addend = shifted((u256){c.significand, 0}, exponent - c.exponent + 128);
  product = negated_if(quad_negative(x) != quad_negative(y), product);
  addend = negated_if(quad_negative(z), addend);

  u128 lower = product.lower + addend.lower;
  u256 sum = {product.upper + addend.upper + (lower < addend.lower), lower};
  bool negative = sum.upper >> 127;
  sum = negated_if(negative, sum);
  int excess = sum.upper ? 128 - leading_zeros(sum.upper) : 0;
  return __libc_round_quad(negative, excess ? shifted(sum, excess).lower : sum.lower, exponent + excess);
}
