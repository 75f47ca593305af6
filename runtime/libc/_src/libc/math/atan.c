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

// The angle of (x, y), or of (-x, y) if leftward, plus a tiny correction. The coordinates are not
// negative, and the larger is neither zero nor near the ends of the range.
static NOINLINE double angle(double y, double x, bool leftward, double correction) {
  // Choosing among integers takes no branch, which could not be predicted.
  u64 a = double_bits(y), b = double_bits(x), steep = a > b;
  double low = to_double(MIN(a, b)), high = to_double(MAX(a, b));
  const double shift = 0x1.8p52 / STEPS; // adding it leaves the nearest sixteenth in the low bits
  double shifted = low / high + shift, c = shifted - shift;
  pair base = angles[(u32)double_bits(shifted)];

  // u = (low - c high) / (high + c low). The numerator is exact, since c has 5 bits and cancels as many.
  double high_top = top_bits(high, 48), numerator = low - c * high_top - c * (high - high_top);
  double added = c * low, denominator = high + added, inverse = 1 / denominator, u = numerator * inverse;
  double u_top = top_bits(u, 26), denominator_top = top_bits(denominator, 26);
  double u_rest = (numerator - u_top * denominator_top - u_top * (high - denominator_top + added)) * inverse;

  // Fitted to (atan u - u) / u^3.
  double z = u * u, series = PAIRED_POLYNOMIAL(z, -0x1.55555555554edp-2, 0x1.99999997a0109p-3,
                                               -0x1.2492314ea1be7p-3, 0x1.c6399f6540c7ep-4);
  pair sum = ordered_sum(base.hi, u_top);
  double rest = base.lo + sum.lo + u_rest + z * u * series;

  // The angle so far is measured from the nearest axis.
  static const struct {
    double turns, sign; // of pi/2
  } octants[] = {{0, 1}, {1, -1}, {2, -1}, {1, 1}};
  double turns = octants[2 * leftward + (u32)steep].turns, sign = octants[2 * leftward + (u32)steep].sign;
  pair total = ordered_sum(turns * PI_OVER_2.hi, sign * sum.hi);
  return total.hi + (total.lo + (turns * PI_OVER_2.lo + correction) + sign * rest);
}

// Whether the size of x is from 2^-255 to 2^257.
INLINE bool is_moderate(double x) { return (u32)(double_bits(fabs(x)) >> 52) - (1023 - 255) < 512; }

static NOINLINE double atan2_at_edge(double y, double x) {
  if (isnan(x) || isnan(y)) return x + y;
  double rise = fabs(y), run = fabs(x);
  if (isinf(rise) || isinf(run)) rise = isinf(rise), run = isinf(run);
  if (rise == 0) run = 1;
  if (!signbit(x) && rise / run < 0x1p-60) return copysign(rise / run, y);
  double larger = MAX(rise, run), factor = larger < 0x1p-500 ? 0x1p600 : larger > 0x1p500 ? 0x1p-600 : 1;
  return copysign(angle(rise * factor, run * factor, signbit(x), 0), y);
}

double atan2(double y, double x) {
  if (!is_moderate(x) || !is_moderate(y)) return atan2_at_edge(y, x);
  return copysign(angle(fabs(y), fabs(x), double_bits(x) >> 63, 0), y);
}

double atan(double x) { return atan2(x, 1); }

// sqrt(1 - x^2).
INLINE pair other_side(double x) { return square_root(multiply(ordered_sum(1, -x), ordered_sum(1, x))); }

// On the unit circle, moving by (dx, dy) turns by x dy - y dx.
double asin(double x) {
  double size = fabs(x);
  if (size < TINY) return x;
  if (!(size <= 1)) return NAN;
  pair side = other_side(x);
  return copysign(angle(size, side.hi, false, -size * side.lo), x);
}

double acos(double x) {
  if (!(fabs(x) <= 1)) return NAN;
  pair side = other_side(x);
  return angle(side.hi, fabs(x), x < 0, x * side.lo);
}

FLOAT_FORM(atan)
FLOAT_FORM(asin)
FLOAT_FORM(acos)
float atan2f(float y, float x) { return atan2(y, x); }
