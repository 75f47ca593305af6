// Arithmetic on halves, which Zig calls for by name. A double holds more than
// twice their precision, so rounding its result again rounds correctly.
#include "ieee.h"

float __extendhfsf2(u32 x);
u32 __truncdfhf2(double x);

static double widen(u32 x) { return __extendhfsf2(x); }

u32 __addhf3(u32 x, u32 y) { return __truncdfhf2(widen(x) + widen(y)); }
u32 __subhf3(u32 x, u32 y) { return __truncdfhf2(widen(x) - widen(y)); }
u32 __mulhf3(u32 x, u32 y) { return __truncdfhf2(widen(x) * widen(y)); }
u32 __divhf3(u32 x, u32 y) { return __truncdfhf2(widen(x) / widen(y)); }
u32 __neghf2(u32 x) { return x ^ 0x8000; }
u32 __fabsh(u32 x) { return x & 0x7fff; }
u32 __sqrth(u32 x) { return __truncdfhf2(__builtin_sqrt(widen(x))); }
u32 __floorh(u32 x) { return __truncdfhf2(__builtin_floor(widen(x))); }
u32 __ceilh(u32 x) { return __truncdfhf2(__builtin_ceil(widen(x))); }
u32 __trunch(u32 x) { return __truncdfhf2(__builtin_trunc(widen(x))); }
u32 __roundh(u32 x) { return __truncdfhf2(__builtin_trunc(widen(x) + __builtin_copysign(0.5, widen(x)))); }
u32 __fminh(u32 x, u32 y) { return widen(y) < widen(x) || widen(x) != widen(x) ? y : x; }
u32 __fmaxh(u32 x, u32 y) { return widen(y) > widen(x) || widen(x) != widen(x) ? y : x; }

static int compare(u32 x, u32 y, int unordered) {
  double a = widen(x), b = widen(y);
  return a < b ? -1 : a > b ? 1 : a == b ? 0 : unordered;
}

int __lehf2(u32 x, u32 y) { return compare(x, y, 1); }
int __gehf2(u32 x, u32 y) { return compare(x, y, -1); }
int __unordhf2(u32 x, u32 y) { return compare(x, y, 2) == 2; }
ALIAS(__cmphf2, __lehf2);
ALIAS(__eqhf2, __lehf2);
ALIAS(__nehf2, __lehf2);
ALIAS(__lthf2, __lehf2);
ALIAS(__gthf2, __gehf2);

// An integer that a double cannot hold exactly is far beyond the largest half.
#define CONVERSIONS(to_half, from_half, type)              \
  u32 to_half(type x) { return __truncdfhf2((double)x); } \
  type from_half(u32 x) { return (type)widen(x); }

CONVERSIONS(__floatsihf, __fixhfsi, int)
CONVERSIONS(__floatunsihf, __fixunshfsi, u32)
CONVERSIONS(__floatdihf, __fixhfdi, i64)
CONVERSIONS(__floatundihf, __fixunshfdi, u64)
CONVERSIONS(__floattihf, __fixhfti, i128)
CONVERSIONS(__floatuntihf, __fixunshfti, u128)
