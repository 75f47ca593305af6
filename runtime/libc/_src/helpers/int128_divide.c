// Schoolbook division. Each quotient digit is estimated from the divisor's top
// digit; with the divisor's top bit set, the estimate is at most 2 too large.
// Division by zero traps, as it does for narrower integers.
#include "wide.h"

// Divides *rest * 2^32 + digit by a normalized divisor greater than *rest.
INLINE u32 half_step(u64 *rest, u32 digit, u64 divisor) {
  u64 top = divisor >> 32;
  u64 quotient = MIN(*rest / top, UINT32_MAX);
  u64 spare = *rest - quotient * top;
  for (; !(spare >> 32) && quotient * (u32)divisor > (spare << 32 | digit); spare += top) quotient--;
  *rest = (*rest << 32 | digit) - quotient * divisor;
  return quotient;
}

// Divides *rest * 2^64 + digit likewise.
static u64 word_step(u64 *rest, u64 digit, u64 divisor) {
  u64 upper = half_step(rest, digit >> 32, divisor);
  return upper << 32 | half_step(rest, digit, divisor);
}

u64 __libc_divide_step(u128 *rest, u64 digit, u128 divisor) {
  u64 top = high(divisor), left = high(*rest);
  u64 quotient = left < top ? word_step(&left, *rest, top) : UINT64_MAX;
  u128 spare = *rest - multiply_64(quotient, top);
  u128 owed = multiply_64(quotient, divisor);
  for (; !high(spare) && owed > join(spare, digit); spare += top) quotient--, owed -= (u64)divisor;
  *rest = join(spare, digit) - owed;
  return quotient;
}

u128 __udivmodti4(u128 a, u128 b, u128 *remainder) {
  u128 quotient, rest;
  if (high(b)) {
    int shift = __builtin_clzll(high(b));
    rest = shift_right(a, 64 - shift);
    quotient = __libc_divide_step(&rest, (u64)a << shift, shift_left(b, shift));
    rest = shift_right(rest, shift);
  } else if (high(a)) {
    u64 upper = high(a) / (u64)b;
    int shift = __builtin_clzll(b);
    u128 scaled = shift_left(join(high(a) - upper * (u64)b, a), shift);
    u64 left = high(scaled);
    quotient = join(upper, word_step(&left, scaled, (u64)b << shift));
    rest = left >> shift;
  } else {
    quotient = (u64)a / (u64)b;
    rest = (u64)a - (u64)quotient * (u64)b;
  }
  if (remainder) *remainder = rest;
  return quotient;
}

u128 __udivti3(u128 a, u128 b) { return __udivmodti4(a, b, NULL); }

u128 __umodti3(u128 a, u128 b) {
  u128 rest;
  __udivmodti4(a, b, &rest);
  return rest;
}

i128 __divti3(i128 a, i128 b) {
  u128 quotient = __udivti3(magnitude(a), magnitude(b));
  return (a < 0) != (b < 0) ? -quotient : quotient;
}

i128 __modti3(i128 a, i128 b) {
  u128 rest = __umodti3(magnitude(a), magnitude(b));
  return a < 0 ? -rest : rest;
}
