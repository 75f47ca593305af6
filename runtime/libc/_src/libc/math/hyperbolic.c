// Hyperbolic functions and their inverses, from e^x - 1 and ln(1 + x), which
// keep their precision near zero.
#include "pair.h"

// From here on, e^-x vanishes beside e^x.
#define FAR 25
// From here on, 1 vanishes beside x^2.
#define LARGE 0x1p32

// e^x / 2, which may be finite where e^x is not.
static double half_exp(double x) { return exp_of(x < INFINITY ? add(single(x), negate(LN_2)) : single(x)); }

// ln 2x.
static double log_twice(double x) { return x < INFINITY ? rounded(add(__libc_log(x), LN_2)) : x; }

double sinh(double x) {
  double size = fabs(x);
  if (size < TINY) return x;
  if (!(size < FAR)) return copysign(half_exp(size), x);
  pair e = __libc_expm1(size);
  return copysign(rounded(add(e, divide(e, add(e, single(1))))) / 2, x);
}

double cosh(double x) {
  double size = fabs(x);
  if (!(size < FAR)) return half_exp(size);
  pair e = add(__libc_expm1(size), single(1));
  return rounded(add(e, divide(single(1), e))) / 2;
}

double tanh(double x) {
  double size = fabs(x);
  if (!(size >= TINY)) return x;
  if (size >= FAR) return copysign(1, x);
  pair e = __libc_expm1(2 * size);
  return copysign(rounded(divide(e, add(e, single(2)))), x);
}

// ln(x + sqrt(x^2 + offset)).
static double log_with_root(double x, double offset) {
  if (x >= LARGE) return log_twice(x);
  pair root = square_root(add(exact_product(x, x), single(offset)));
  return rounded(__libc_log1p(add(add(root, single(-1)), single(x))));
}

double asinh(double x) { return fabs(x) >= TINY ? copysign(log_with_root(fabs(x), 1), x) : x; }
double acosh(double x) { return x >= 1 ? log_with_root(x, -1) : NAN; }

double atanh(double x) {
  double size = fabs(x);
  if (!(size >= TINY)) return x;
  if (size >= 1) return size == 1 ? x * INFINITY : NAN;
  return copysign(rounded(__libc_log1p(divide(single(2 * size), exact_sum(1, -size)))) / 2, x);
}

FLOAT_FORM(sinh)
FLOAT_FORM(cosh)
FLOAT_FORM(tanh)
FLOAT_FORM(asinh)
FLOAT_FORM(acosh)
FLOAT_FORM(atanh)
