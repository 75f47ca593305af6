#include "wide.h"

u128 __multi3(u128 a, u128 b) {
  u128 product = multiply_64(a, b);
  return join(high(product) + high(a) * (u64)b + (u64)a * high(b), product);
}

u256 __libc_multiply_128(u128 a, u128 b) {
  u128 bottom = multiply_64(a, b);
  u128 first = multiply_64(high(a), b) + high(bottom);
  u128 second = multiply_64(a, high(b)) + (u64)first;
  return (u256){multiply_64(high(a), high(b)) + high(first) + high(second), join(second, bottom)};
}

i128 __muloti4(i128 a, i128 b, int *overflow) {
  bool negative = (a < 0) != (b < 0);
  u256 product = __libc_multiply_128(magnitude(a), magnitude(b));
  *overflow = product.upper || product.lower > (~(u128)0 >> 1) + negative;
  return negative ? -product.lower : product.lower;
}

i64 __mulodi4(i64 a, i64 b, int *overflow) {
  u128 product = multiply_64(a, b);
  i64 upper = high(product) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
  *overflow = upper != (i64)product >> 63;
  return product;
}

int __mulosi4(int a, int b, int *overflow) {
  i64 product = (i64)a * b;
  *overflow = product != (int)product;
  return product;
}
