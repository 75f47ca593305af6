// Powers, as e^(y ln x). The product is below 750 whenever the result is in
// range, so the logarithm's 66 bits leave 56.
#include "exp.h"
#include "log.h"

// Up to here, y times the error of quick_log is a hundredth of an ulp.
#define SMALL_EXPONENT 64

// x is not negative; neither it nor y is a NaN.
static double power_of_size(double x, double y) {
  if (x == 1) return 1;
  if (x == 0 || x == INFINITY || isinf(y)) return (x > 1) == (y > 0) ? INFINITY : 0;
  return exp_of(multiply(single(y), __libc_log(x)));
}

static NOINLINE double any_power(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (isnan(x) || isnan(y)) return x + y;
  bool whole = rint(y) == y, odd = whole && rint(y / 2) != y / 2;
  if (x < 0 && x > -INFINITY && !whole) return NAN;
  // Going back to pow keeps (-x)^n and x^n of one size.
  double size = x < 0 ? pow(-x, y) : power_of_size(fabs(x), y);
  return odd ? copysign(size, x) : size;
}

double pow(double x, double y) {
  // These are frequent, and one operation rounds them correctly.
  if (y == 2) return x * x;
  if (y == 0.5 && x > 0) return sqrt(x);
  if (!is_positive_normal(x) || !(fabs(y) <= SMALL_EXPONENT)) return any_power(x, y);
  return exponential(rough_product(quick_log(double_bits(x)), single(y)));
}

float powf(float x, float y) { return pow(x, y); }
