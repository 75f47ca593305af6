// 128-bit operations made of 64-bit ones. C's own multiplication, division and
// variable shifts of such values would be calls to the helpers.
#pragma once

#include "base.h"

INLINE u64 high(u128 x) { return x >> 64; }
INLINE u128 join(u64 upper, u64 lower) { return (u128)upper << 64 | lower; }
INLINE u128 magnitude(i128 x) { return x < 0 ? -(u128)x : (u128)x; }

// x is not zero.
INLINE int leading_zeros(u128 x) { return high(x) ? __builtin_clzll(high(x)) : 64 + __builtin_clzll(x); }

// The shifts take n in [0, 127].
INLINE u128 shift_left(u128 x, int n) {
  u64 lower = (u64)x << (n & 63);
  return n & 64 ? join(lower, 0) : join(high(x) << (n & 63) | (u64)x >> 1 >> (~n & 63), lower);
}

INLINE u128 shift_right(u128 x, int n) {
  u64 upper = high(x) >> (n & 63);
  return n & 64 ? upper : join(upper, (u64)x >> (n & 63) | high(x) << 1 << (~n & 63));
}

INLINE u128 multiply_64(u64 a, u64 b) {
  u64 a0 = (u32)a, a1 = a >> 32, b0 = (u32)b, b1 = b >> 32;
  __asm__("" : "+r"(a1)); // or LLVM sees a 128-bit product here, and calls __multi3
  u64 bottom = a0 * b0;
  u64 first = a1 * b0 + (bottom >> 32);
  u64 second = a0 * b1 + (u32)first;
  return join(a1 * b1 + (first >> 32) + (second >> 32), a * b);
}

typedef struct {
  u128 upper, lower;
} u256;

u256 __libc_multiply_128(u128 a, u128 b);

// One step of long division: divides *rest * 2^64 + digit by a divisor whose
// top bit is set and which exceeds *rest. Leaves the remainder in *rest.
u64 __libc_divide_step(u128 *rest, u64 digit, u128 divisor);
