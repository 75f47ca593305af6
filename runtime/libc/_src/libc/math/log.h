// The kernels of the logarithm. With x = 2^k * m and m in about [1, 2), a table gives a c near
// 1/m, and ln x is k ln2 - ln c + ln(1 + r), where r = m c - 1 is below 0.006. Since c is a multiple
// of 2^-8, r is one of 2^-60, and so fits a double exactly.
#pragma once

#include "pair.h"

enum { LOG_INDEX_BITS = 7 };

// Entry j serves the m that are nearest to 1 + j/128. The head of -ln c is a multiple of 2^-42.
extern const struct log_entry {
  double c, head, tail;
} __libc_log_table[1 << LOG_INDEX_BITS];

// ln x is head + tail + ln(1 + r). The head is zero, or larger than r.
struct log_parts {
  double head, tail, r;
};

INLINE bool is_positive_normal(double x) { return (u32)(double_bits(x) >> 52) - 1 < 0x7fe; }

// The bits of a positive finite x. A subnormal gets an exponent field below 1.
INLINE u64 normal_bits(double x) { return x < 0x1p-1022 ? double_bits(x * 0x1p52) - (52ull << 52) : double_bits(x); }

INLINE struct log_parts reduce_log(u64 bits) {
  enum { REST_BITS = 52 - LOG_INDEX_BITS };
  i64 nearest = bits - double_bits(1) + (1ull << (REST_BITS - 1));
  const struct log_entry *entry = &__libc_log_table[(u32)(nearest >> REST_BITS) % COUNT(__libc_log_table)];
  double k = (int)(nearest >> 52), m = to_double(bits - (nearest & ~0ull << 52)), top = top_bits(m, 21);
  // k has 11 bits, so the heads add up exactly. Just below 1, they and the tails cancel.
  double ln2_head = top_bits(LN_2.hi, 42), ln2_tail = LN_2.hi - ln2_head + LN_2.lo;
  return (struct log_parts){
      k * ln2_head + entry->head, k * ln2_tail + entry->tail, top * entry->c - 1 + (m - top) * entry->c};
}

// ln x to 2^-60 of it. The low part may be 2^-7 of the high one.
INLINE pair quick_log(u64 bits) {
  struct log_parts p = reduce_log(bits);
  pair sum = ordered_sum(p.head, p.r);
  double r = p.r, z = r * r;
  double rest = (r * (1. / 3) - 1. / 2) + z * (r * (1. / 5) - 1. / 4) + z * z * (r * (1. / 7) - 1. / 6 - z * (1. / 8));
  return (pair){sum.hi, sum.lo + p.tail + z * rest};
}

// ln x to 2^-66 of it, by keeping r^2 / 2 exact too. The low part may be 2^-14 of the high one.
INLINE pair precise_log(u64 bits) {
  struct log_parts p = reduce_log(bits);
  double r = p.r, z = r * r, top = top_bits(r, 26);
  pair linear = ordered_sum(p.head, r), sum = ordered_sum(linear.hi, -0.5 * top * top);
  double rest = (1. / 3 - r * (1. / 4)) + z * (1. / 5 - r * (1. / 6)) + z * z * (1. / 7 - r * (1. / 8) + z * (1. / 9));
  return (pair){sum.hi, (linear.lo + p.tail) + (sum.lo + 0.5 * (top - r) * (top + r)) + z * r * rest};
}
