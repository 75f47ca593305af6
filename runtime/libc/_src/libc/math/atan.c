// Inverse trigonometric functions, all as the angle of a point. For t in [0, 1]
// and c the nearest sixteenth, atan t is atan c + atan((t - c) / (1 + t c)).
#include "pair.h"

enum { STEPS = 16 };

// atan(j/16), split as the constants in pair.h are.
static const pair angles[STEPS + 1] = {
    {0, 0}, {0x1.ff55bb72cfdeap-5, -0x1.c934d86d23f1dp-60},
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59}, {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57}, {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56}, {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56}, {0x1.0657e94db30dp-1, -0x1.d5b495f6349e6p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58}, {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56}, {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56}, {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

// a c, for c a multiple of 1/16 in [0, 1]: its 5 bits times 48 are exact.
INLINE pair times_step(pair a, double c) {
  double head = top_bits(a.hi, 48);
  return (pair){head * c, (a.hi - head + a.lo) * c};
}

// atan(y / x), for y no greater than x.
INLINE pair small_angle(pair y, pair x) {
  double j = rint(y.hi / x.hi * STEPS), c = j / STEPS;
  pair u = divide(add(y, times_step(x, -c)), add(x, times_step(y, c)));
  double z = u.hi * u.hi;
  double rest = z * u.hi * POLYNOMIAL(z, -1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13);
  pair base = angles[to_int(j)], sum = ordered_sum(base.hi, u.hi);
  return (pair){sum.hi, sum.lo + (base.lo + u.lo + rest)};
}

// The angle of (x, y), or of (-x, y) if leftward. The coordinates are not
// negative, and the larger is neither zero nor near the ends of the range.
static NOINLINE double angle(pair y, pair x, bool leftward) {
  bool steep = y.hi > x.hi;
  pair a = small_angle(steep ? x : y, steep ? y : x);
  pair axis = scale(PI_OVER_2, steep ? 1 : leftward ? 2 : 0);
  return add(axis, steep != leftward ? negate(a) : a).hi;
}

double atan2(double y, double x) {
  if (isnan(x) || isnan(y)) return x + y;
  double rise = fabs(y), run = fabs(x);
  if (isinf(rise) || isinf(run)) rise = isinf(rise), run = isinf(run);
  if (rise == 0) run = 1;
  if (!signbit(x) && rise / run < TINY) return copysign(rise / run, y);
  double larger = MAX(rise, run), factor = larger < 0x1p-500 ? 0x1p600 : larger > 0x1p500 ? 0x1p-600 : 1;
  return copysign(angle(single(rise * factor), single(run * factor), signbit(x)), y);
}

double atan(double x) { return atan2(x, 1); }

// sqrt(1 - x^2).
INLINE pair other_side(double x) { return square_root(multiply(ordered_sum(1, -x), ordered_sum(1, x))); }

double asin(double x) {
  if (fabs(x) < TINY) return x;
  return fabs(x) <= 1 ? copysign(angle(single(fabs(x)), other_side(x), false), x) : NAN;
}

double acos(double x) { return fabs(x) <= 1 ? angle(other_side(x), single(fabs(x)), x < 0) : NAN; }

FLOAT_FORM(atan)
FLOAT_FORM(asin)
FLOAT_FORM(acos)
float atan2f(float y, float x) { return atan2(y, x); }
