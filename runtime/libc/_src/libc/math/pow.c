// Powers, as e^(y ln x). The product is below 750 whenever the result is in
// range, so the logarithm's 66 bits leave 56.
#include "pair.h"

// x is not negative; neither it nor y is a NaN.
static double power_of_size(double x, double y) {
  if (x == 1) return 1;
  if (x == 0 || x == INFINITY || isinf(y)) return (x > 1) == (y > 0) ? INFINITY : 0;
  return __libc_exp(multiply(single(y), __libc_log(x)));
}

double pow(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (isnan(x) || isnan(y)) return x + y;
  // These are frequent, and one operation rounds them correctly.
  if (y == 2) return x * x;
  if (y == 0.5 && x > 0) return sqrt(x);

  bool whole = rint(y) == y, odd = whole && rint(y / 2) != y / 2;
  if (x < 0 && x > -INFINITY && !whole) return NAN;
  double size = power_of_size(fabs(x), y);
  return odd ? copysign(size, x) : size;
}

float powf(float x, float y) { return pow(x, y); }
