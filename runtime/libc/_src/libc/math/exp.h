// The kernel of the exponential. With x = (64k + j) ln2 / 64 + r, e^x is 2^k * 2^(j/64) * e^r,
// and |r| is at most 0.0055.
#pragma once

#include "pair.h"

enum { EXP_STEPS = 64 };

// 2^(j/64), split as the constants in pair.h are.
extern const pair __libc_exp_table[EXP_STEPS];

// Up to here e^x is a normal number.
#define EXP_NORMAL 700

// e^x is 2^k * power * e^(first + second).
struct exp_parts {
  int k;
  pair power;
  double first, second;
};

// |x| is below 1400.
INLINE struct exp_parts reduce_exp(pair x) {
  const double shift = 0x1.8p52; // adding it leaves the nearest integer in the low bits
  double shifted = x.hi * (EXP_STEPS * LOG2_E.hi) + shift, n = shifted - shift;
  int whole = double_bits(shifted);
  // n has at most 17 bits, so its product with 36 bits of ln 2 is exact.
  double head = top_bits(LN_2.hi, 36), tail = LN_2.hi - head + LN_2.lo;
  return (struct exp_parts){
      whole >> 6, __libc_exp_table[whole & (EXP_STEPS - 1)], x.hi - n * (head / EXP_STEPS),
      x.lo - n * (tail / EXP_STEPS)};
}

// e^x / 2^k.
INLINE double exp_significand(struct exp_parts e) {
  double r = e.first + e.second;
  // Fitted to (e^r - 1 - r) / r^2.
  double rest =
      PAIRED_POLYNOMIAL(r, 0x1.fffffffffda4ep-2, 0x1.5555555554625p-3, 0x1.55557465d1822p-5, 0x1.111125657e2ebp-7);
  return e.power.hi + (e.power.lo + e.power.hi * (r + r * r * rest));
}

// As exp_of, without a call in the usual range.
INLINE double exponential(pair x) {
  if (!(fabs(x.hi) < EXP_NORMAL)) return exp_of(x);
  struct exp_parts e = reduce_exp(x);
  return exp_significand(e) * power_of_two(e.k);
}
