// The kernels of the logarithm. With x = 2^k * m and m in [1, 2), a table gives a c near
// 1/m, and ln x is k ln2 - ln c + ln(1 + r), where r = m c - 1 is below 0.006. Since c is a multiple
// of 2^-8, r is one of 2^-60, and so fits a double exactly.
#pragma once

#include "pair.h"

// Entry j serves the m that are nearest to 1 + j/128.
extern const struct log_entry {
  u32 c;             // times 2^12
  double head, tail; // of -ln c; the head is a multiple of 2^-42
} __libc_log_table[129];

// ln x is head + tail + ln(1 + r). The head is zero, or larger than r.
struct log_parts {
  double head, tail, r;
};

INLINE bool is_positive_normal(double x) { return (u32)(double_bits(x) >> 52) - 1 < 0x7fe; }

// The bits of a positive finite x. A subnormal gets an exponent field below 1.
INLINE u64 normal_bits(double x) { return x < 0x1p-1022 ? double_bits(x * 0x1p52) - (52ull << 52) : double_bits(x); }

INLINE struct log_parts reduce_log(u64 bits) {
  const u64 one = 1ull << 52;
  const struct log_entry *entry = &__libc_log_table[((u8)(bits >> 44) + 1) / 2];
  i64 r = (bits % one + one) * entry->c; // m c times 2^64, whose whole part wraps away
  // k has 11 bits, so the heads add up exactly. Just below 1, they and the tails cancel.
  const double ln2_head = 0x1.62e42fefa38p-1, ln2_tail = 0x1.ef35793c7673p-45, k = (int)((i64)bits >> 52) - 1023;
  return (struct log_parts){k * ln2_head + entry->head, k * ln2_tail + entry->tail, r * 0x1p-64};
}

// ln x to 2^-59 of it, and to 2^-66 in all. The low part may be 2^-7 of the high one.
INLINE pair quick_log(u64 bits) {
  struct log_parts p = reduce_log(bits);
  pair sum = ordered_sum(p.head, p.r);
  double rest = PAIRED_POLYNOMIAL(p.r, -0x1.0000000000005p-1, 0x1.555555555556bp-2, -0x1.fffffffb98ceap-3,
                                  0x1.99999993729fp-3, -0x1.55594252f72c8p-3, 0x1.24967ce5d14a2p-3);
  return (pair){sum.hi, sum.lo + p.tail + p.r * p.r * rest}; // rest is fitted to (ln(1 + r) - r) / r^2
}
