// Cube roots and hypotenuses.
#include "pair.h"

// Scales x towards 1 if its powers could leave the range. The factor is a cube.
INLINE double safe_factor(double x) { return x < 0x1p-300 ? 0x1p600 : x > 0x1p300 ? 0x1p-600 : 1; }

double cbrt(double x) {
  if (x == 0 || !isfinite(x)) return x;
  double factor = safe_factor(fabs(x)), a = fabs(x) * factor;
  // A float's bits are roughly its logarithm, so a third of them is within 6%.
  double root = to_double(double_bits(a) / 3 + double_bits(1) / 3 * 2);
  for (int i = 0; i < 2; i++) { // Halley's method triples the correct digits
    double cube = root * root * root;
    root *= (cube + 2 * a) / (2 * cube + a);
  }
  pair cube = multiply(exact_product(root, root), single(root));
  root += (a - cube.hi - cube.lo) / (3 * root * root); // Newton's doubles them
  return copysign(root * (factor > 1 ? 0x1p-200 : factor < 1 ? 0x1p200 : 1), x);
}

double hypot(double x, double y) {
  if (isinf(x) || isinf(y)) return INFINITY;
  double factor = safe_factor(MAX(fabs(x), fabs(y)));
  x *= factor, y *= factor;
  return rounded(square_root(add(exact_product(x, x), exact_product(y, y)))) / factor;
}

FLOAT_FORM(cbrt)
float hypotf(float x, float y) { return hypot(x, y); }
