#include "wide.h"

u128 __ashlti3(u128 x, int n) { return shift_left(x, n); }
u128 __lshrti3(u128 x, int n) { return shift_right(x, n); }

i128 __ashrti3(i128 x, int n) {
  u128 sign = x >> 127;
  return shift_right(x ^ sign, n) ^ sign;
}
