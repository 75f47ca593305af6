// Powers, as e^(y ln x). The product is below 750 whenever the result is in
// range, so the logarithm's 66 bits leave 56.
#include "exp.h"
#include "log.h"

// Unless x is positive and both are finite.
static NOINLINE double pow_at_edge(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (isnan(x) || isnan(y)) return x + y;
  bool whole = rint(y) == y, odd = whole && rint(y / 2) != y / 2;
  if (x < 0 && x > -INFINITY && !whole) return NAN;
  double size = fabs(x);
  if (size == 0 || size == INFINITY || isinf(y)) size = size == 1 ? 1 : (size > 1) == (y > 0) ? INFINITY : 0;
  else size = pow(size, y);
  return odd ? copysign(size, x) : size;
}

double pow(double x, double y) {
  // These are frequent, and one operation rounds them correctly.
  if (y == 2) return x * x;
  if (y == 0.5 && x > 0) return sqrt(x);
  u64 bits = double_bits(x);
  if (!is_positive_normal(x) || !(fabs(y) < INFINITY)) {
    if (!(x > 0 && x < INFINITY && isfinite(y))) return pow_at_edge(x, y);
    bits = normal_bits(x);
  }
  return exponential(rough_product(precise_log(bits), single(y)));
}

float powf(float x, float y) { return pow(x, y); }
