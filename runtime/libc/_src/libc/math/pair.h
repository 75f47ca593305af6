// Double-double arithmetic, and the kernels built on it.
//
// Each function computes its result as an unevaluated sum of two doubles with
// several bits to spare, and rounds once. Most polynomials are Taylor series on
// ranges small enough for them, so their coefficients can be read off. The fitted
// ones save a term: they have the least worst error in the result. A float
// function rounds the double one. Wasm has no float exceptions, and like
// wasi-libc's these functions leave errno alone.
#pragma once

#include "ieee.h"
#include <math.h>

typedef struct {
  double hi, lo;
} pair;

// Constants, as the nearest double and the nearest double to what that misses.
#define PI_OVER_2 ((pair){0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54})
#define LN_2 ((pair){0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56})
#define LN_10 ((pair){0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53})
#define LOG2_E ((pair){0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56})
#define LOG10_E ((pair){0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57})

// Below this, x^2 is too small to change an odd function's result from x.
#define TINY 0x1p-27

// Each is one wasm instruction.
#define fabs __builtin_fabs
#define copysign __builtin_copysign
#define sqrt __builtin_sqrt
#define rint __builtin_rint
#define floor __builtin_floor
#define to_int __builtin_wasm_trunc_s_i32_f64

#define FLOAT_FORM(name) \
  float name##f(float x) { return name(x); }

INLINE pair single(double x) { return (pair){x, -0.0}; } // adding -0 changes nothing, so it costs nothing
INLINE pair negate(pair a) { return (pair){-a.hi, -a.lo}; }
INLINE pair scale(pair a, double power) { return (pair){a.hi * power, a.lo * power}; }
INLINE double rounded(pair a) { return a.hi + a.lo; }

// a + b exactly, given that a is zero or no smaller in exponent (Dekker).
INLINE pair ordered_sum(double a, double b) {
  double sum = a + b;
  return (pair){sum, a - sum + b};
}

// a + b exactly (Knuth).
INLINE pair exact_sum(double a, double b) {
  double sum = a + b, part = sum - a;
  return (pair){sum, a - (sum - part) + (b - part)};
}

// Keeps the top n bits of x's significand.
INLINE double top_bits(double x, int n) { return to_double(double_bits(x) & ~0ull << (53 - n)); }

// a * b to within 2^-103 of it, barring underflow: all but the last partial product are exact.
INLINE pair exact_product(double a, double b) {
  double a1 = top_bits(a, 26), a2 = a - a1, b1 = top_bits(b, 26), b2 = b - b1, product = a * b;
  return (pair){product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2};
}

INLINE pair add(pair a, pair b) {
  pair sum = exact_sum(a.hi, b.hi);
  return ordered_sum(sum.hi, sum.lo + (a.lo + b.lo));
}

INLINE pair multiply(pair a, pair b) {
  pair product = exact_product(a.hi, b.hi);
  return (pair){product.hi, product.lo + (a.hi * b.lo + a.lo * b.hi)};
}

// a * b in fewer steps, with a low part of up to 2^-24 of the high one. It errs by 2^-76 of the
// product and 2^-52 of what a's low part adds to it, so that part need not be tiny.
INLINE pair rough_product(pair a, pair b) {
  double a1 = top_bits(a.hi + a.lo, 26), b1 = top_bits(b.hi, 26);
  return (pair){a1 * b1, a1 * (b.hi - b1 + b.lo) + (a.hi - a1 + a.lo) * b.hi};
}

INLINE pair divide(pair a, pair b) {
  double quotient = a.hi / b.hi;
  pair back = exact_product(quotient, b.hi);
  return (pair){quotient, (a.hi - back.hi - back.lo + a.lo - quotient * b.lo) / b.hi};
}

INLINE pair square_root(pair a) {
  double root = sqrt(a.hi);
  if (root == 0) return single(root);
  pair back = exact_product(root, root);
  return (pair){root, (a.hi - back.hi - back.lo + a.lo) / (2 * root)};
}

// Evaluates c0 + c1 x + c2 x^2 + ...
#define POLYNOMIAL(x, ...) horner(x, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))

INLINE double horner(double x, const double *coefficients, int n) {
  double sum = coefficients[n - 1];
#pragma clang loop unroll(full)
  for (int i = n - 2; i >= 0; i--) sum = sum * x + coefficients[i];
  return sum;
}

// The same for an even number of coefficients, two at a time, which halves the wait for the result.
#define PAIRED_POLYNOMIAL(x, ...)                                        \
  ({                                                                     \
    static const double coefficients[] = {__VA_ARGS__};                  \
    paired(x, coefficients, COUNT(coefficients));                        \
  })

INLINE double paired(double x, const double *coefficients, int n) {
  __asm__("" : "+r"(coefficients)); // engines load a float faster than they make a constant of it
  double sum = coefficients[n - 2] + coefficients[n - 1] * x;
#pragma clang loop unroll(full)
  for (int i = n - 4; i >= 0; i -= 2) sum = sum * (x * x) + (coefficients[i] + coefficients[i + 1] * x);
  return sum;
}

// x * 2^n, rounded once.
double __libc_scale(double x, int n);

// e^x, for any x. Passing a pair itself would give each caller a frame.
double __libc_exp_of_sum(double hi, double lo);
INLINE double exp_of(pair x) { return __libc_exp_of_sum(x.hi, x.lo); }

// e^x - 1 to 2^-58 of it, for |x| below 700.
pair __libc_expm1(double x);

// ln x to 2^-66 of it, for positive finite x.
pair __libc_log(double x);

// ln(1 + x), for finite x above -1.
pair __libc_log1p(pair x);

// sin(pi x), for finite x.
pair __libc_sinpi(double x);
