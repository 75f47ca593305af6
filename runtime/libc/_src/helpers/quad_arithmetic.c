// Correctly rounded arithmetic on binary128.
#include "ieee.h"

// The result of an invalid operation, or of one on a NaN, which it passes on.
static NOINLINE quad not_a_number(quad a, quad b) {
  return to_quad(quad_bits(quad_nan(a) ? a : quad_nan(b) ? b : to_quad(0)) | QUAD_NAN);
}

quad __addtf3(quad a, quad b) {
  // Room below the significands, so that a sticky bit survives a borrow.
  enum { GUARD_BITS = 8 };
  bool swap = quad_magnitude(a) < quad_magnitude(b), subtract = quad_negative(a) != quad_negative(b);
  quad large = swap ? b : a, small = swap ? a : b;
  if (!quad_finite(large)) return quad_nan(large) || (subtract && !quad_finite(small)) ? not_a_number(a, b) : large;
  int exponent = quad_exponent(large);
  u128 sum = quad_significand(large) << GUARD_BITS;
  u128 addend = shift_right_sticky(quad_significand(small) << GUARD_BITS, exponent - quad_exponent(small));
  sum = subtract ? sum - addend : sum + addend;
  return __libc_round_quad(quad_negative(large) && (sum || !subtract), sum, exponent - GUARD_BITS);
}

quad __subtf3(quad a, quad b) { return __addtf3(a, to_quad(quad_bits(b) ^ QUAD_SIGN)); }

quad __multf3(quad a, quad b) {
  bool negative = quad_negative(a) != quad_negative(b), zero = !quad_magnitude(a) || !quad_magnitude(b);
  if (!quad_finite(a) || !quad_finite(b))
    return zero || quad_nan(a) || quad_nan(b) ? not_a_number(a, b) : signed_quad(negative, QUAD_INFINITY);
  if (zero) return signed_quad(negative, 0);
  normalized x = __libc_normalize_quad(a), y = __libc_normalize_quad(b);
  u256 product = __libc_multiply_128(x.significand, y.significand);
  return __libc_round_quad(negative, product.upper | (product.lower != 0), x.exponent + y.exponent + 128);
}

quad __divtf3(quad a, quad b) {
  bool negative = quad_negative(a) != quad_negative(b);
  bool vanishes = !quad_magnitude(a) || !quad_finite(b), explodes = !quad_finite(a) || !quad_magnitude(b);
  if (quad_nan(a) || quad_nan(b) || (vanishes && explodes)) return not_a_number(a, b);
  if (vanishes || explodes) return signed_quad(negative, vanishes ? 0 : QUAD_INFINITY);
  normalized x = __libc_normalize_quad(a), y = __libc_normalize_quad(b);
  u128 rest = x.significand >> 1;
  u64 upper = __libc_divide_step(&rest, 0, y.significand), lower = __libc_divide_step(&rest, 0, y.significand);
  return __libc_round_quad(negative, join(upper, lower | (rest != 0)), x.exponent - y.exponent - 127);
}
