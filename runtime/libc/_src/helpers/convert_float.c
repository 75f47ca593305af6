// Conversions between float formats. A half or bfloat travels in the low bits
// of an i32, whose other bits are unspecified.
#include "ieee.h"

static NOINLINE u64 convert(u64 bits, int from_exponent, int from_fraction, int to_exponent, int to_fraction) {
  u64 sign = narrow_sign(from_exponent, from_fraction), magnitude = bits & (sign - 1);
  u64 infinity = narrow_infinity(from_exponent, from_fraction);
  if (magnitude >= infinity)
    return narrow_not_finite(bits & sign, magnitude > infinity, bits << (64 - from_fraction), to_exponent, to_fraction);
  return __libc_round_narrow(bits & sign, narrow_significand(magnitude, from_exponent, from_fraction),
                             narrow_exponent(magnitude, from_exponent, from_fraction), to_exponent, to_fraction);
}

static NOINLINE u64 truncate_quad(quad x, int exponent_bits, int fraction_bits) {
  if (!quad_finite(x))
    return narrow_not_finite(quad_negative(x), quad_nan(x), quad_bits(x) >> (QUAD_FRACTION_BITS - 64),
                             exponent_bits, fraction_bits);
  return __libc_round_wide_to_narrow(quad_negative(x), quad_significand(x), quad_exponent(x),
                                     exponent_bits, fraction_bits);
}

quad __extenddftf2(double x) {
  u64 bits = double_bits(x), magnitude = bits & ~narrow_sign(DOUBLE);
  if (magnitude >= narrow_infinity(DOUBLE))
    return signed_quad(bits >> 63, (x != x ? QUAD_NAN : QUAD_INFINITY) | (u128)magnitude << (QUAD_FRACTION_BITS - 52));
  return __libc_round_quad(bits >> 63, narrow_significand(magnitude, DOUBLE), narrow_exponent(magnitude, DOUBLE));
}

float __extendhfsf2(u32 x) { return to_float(convert(x, HALF, SINGLE)); }
float __extendbfsf2(u32 x) { return to_float(x << 16); }
double __extendhfdf2(u32 x) { return __extendhfsf2(x); }
quad __extendhftf2(u32 x) { return __extenddftf2(__extendhfsf2(x)); }
quad __extendsftf2(float x) { return __extenddftf2(x); }

u32 __truncsfhf2(float x) { return convert(float_bits(x), SINGLE, HALF); }
u32 __truncsfbf2(float x) { return convert(float_bits(x), SINGLE, BFLOAT); }
u32 __truncdfhf2(double x) { return convert(double_bits(x), DOUBLE, HALF); }
u32 __truncdfbf2(double x) { return convert(double_bits(x), DOUBLE, BFLOAT); }
u32 __trunctfhf2(quad x) { return truncate_quad(x, HALF); }
u32 __trunctfbf2(quad x) { return truncate_quad(x, BFLOAT); }
float __trunctfsf2(quad x) { return to_float(truncate_quad(x, SINGLE)); }
double __trunctfdf2(quad x) { return to_double(truncate_quad(x, DOUBLE)); }

// The names that older versions of LLVM call.
ALIAS(__gnu_h2f_ieee, __extendhfsf2);
ALIAS(__gnu_f2h_ieee, __truncsfhf2);
