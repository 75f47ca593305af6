// The error and gamma functions. They are seldom hot, so they sum plain series
// in double-double arithmetic and need no tables.
#include "pair.h"

#define TWO_OVER_ROOT_PI ((pair){0x1.20dd750429b6dp+0, 0x1.1ae3a914fed8p-56})
#define ONE_MINUS_EULER ((pair){0x1.b0ee6072093cep-2, 0x1.6cb90701fbfabp-58})
#define LN_ROOT_TWO_PI ((pair){0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55})

// From here on erfc's continued fraction converges quickly. Before it, erfc is
// above 2^-16, so that 1 - erf keeps enough bits.
#define ERF_TAIL 3
// From here on erfc underflows.
#define ERF_END 28
// From here on Stirling's series, as far as we take it, errs by under 2^-75.
#define STIRLING_START 24

static NOINLINE pair plus(pair a, pair b) { return add(a, b); }
static NOINLINE pair times(pair a, pair b) { return multiply(a, b); }
static NOINLINE pair over(pair a, pair b) { return divide(a, b); }
static pair log_of(pair x) { return plus(__libc_log(x.hi), single(x.lo / x.hi)); }

// erf x = 2/sqrt(pi) * the sum of (-x^2)^n x / (n! (2n + 1)).
static pair erf_series(double x) {
  pair ratio = negate(exact_product(x, x)), term = single(1), sum = term;
  for (int n = 1; fabs(term.hi) > 0x1p-80; n++) {
    term = over(times(term, ratio), single(n));
    sum = plus(sum, over(term, single(2 * n + 1)));
  }
  return times(times(sum, TWO_OVER_ROOT_PI), single(x));
}

// erfc x = e^(-x^2) / sqrt(pi) / (x + (1/2) / (x + (2/2) / (x + (3/2) / ...))).
static double erfc_tail(double x) {
  enum { TERMS = 48 }; // what x = ERF_TAIL needs for 60 bits
  if (x >= ERF_END) return 0;
  pair fraction = single(x);
  for (int n = TERMS; n; n--) fraction = plus(single(x), over(single(n * 0.5), fraction));
  return exp_of(plus(log_of(over(scale(TWO_OVER_ROOT_PI, 0.5), fraction)), negate(exact_product(x, x))));
}

double erf(double x) {
  if (isnan(x)) return x;
  // The scaling keeps the low parts of a tiny product from underflowing.
  if (fabs(x) < 0x1p-500) return copysign(rounded(times(TWO_OVER_ROOT_PI, single(x * 0x1p200))) * 0x1p-200, x);
  return fabs(x) < ERF_TAIL ? rounded(erf_series(x)) : copysign(1 - erfc_tail(fabs(x)), x);
}

double erfc(double x) {
  if (isnan(x)) return x;
  if (fabs(x) < ERF_TAIL) return plus(single(1), negate(erf_series(x))).hi;
  return x > 0 ? erfc_tail(x) : 2 - erfc_tail(-x);
}

// ln gamma x, for positive x whose result is far from overflow.
static pair log_gamma_positive(pair x) {
  pair first = single(0), skipped = single(1); // gamma(x) = gamma(x + 1) / x
  if (x.hi < 1) first = log_of(x), x = plus(x, single(1));
  for (; x.hi < STIRLING_START; x = plus(x, single(1))) skipped = times(skipped, x);

  // The coefficients are B(2n) / (2n (2n - 1)), with B the Bernoulli numbers.
  double z = 1 / (x.hi * x.hi);
  double rest = z / x.hi * POLYNOMIAL(z, -1. / 360, 1. / 1260, -1. / 1680, 1. / 1188,
                                      -691. / 360360, 1. / 156, -3617. / 122400);
  pair sum = plus(times(plus(x, single(-0.5)), log_of(x)), negate(x));
  sum = plus(plus(sum, LN_ROOT_TWO_PI), plus(over(single(1), times(x, single(12))), single(rest)));
  return plus(sum, negate(plus(first, log_of(skipped))));
}

// ln gamma(2 + t) for small t, by its Taylor series, whose coefficients from the
// second on are (-1)^k (zeta(k) - 1) / k.
static pair log_gamma_near_two(double t) {
  double rest = t * t * POLYNOMIAL(t, 0x1.4a34cc4a60fa6p-2, -0x1.13e001a557607p-4, 0x1.51322ac7d8483p-6,
                                   -0x1.e404fc218f5f2p-8, 0x1.7add6eadb6c3p-9, -0x1.38ac5c2bf8e08p-10);
  return plus(times(ONE_MINUS_EULER, single(t)), single(rest));
}

// ln |gamma x|, by gamma(x) gamma(1 - x) = pi / sin(pi x) if x is negative.
static pair log_gamma(double x) {
  if (fabs(x) < 0x1p-70) return negate(__libc_log(fabs(x)));
  // The result is zero at 1 and 2, where Stirling's large terms would cancel.
  if (fabs(x - 2) < 0x1p-9) return log_gamma_near_two(x - 2);
  if (fabs(x - 1) < 0x1p-9) return plus(log_gamma_near_two(x - 1), negate(__libc_log(x)));
  if (x > 0) return log_gamma_positive(single(x));
  pair sine = __libc_sinpi(x);
  pair quotient = over(scale(PI_OVER_2, 2), sine.hi < 0 ? negate(sine) : sine);
  return plus(log_of(quotient), negate(log_gamma_positive(exact_sum(1, -x))));
}

INLINE bool is_pole(double x) { return x <= 0 && floor(x) == x; }
INLINE int gamma_sign(double x) { return signbit(x) && (x > -1 || floor(x / 2) != floor(x) / 2) ? -1 : 1; }

double tgamma(double x) {
  enum { OVERFLOWS = 172 };
  if (x == 0) return 1 / x;
  if (isnan(x) || is_pole(x)) return NAN;
  return x >= OVERFLOWS ? INFINITY : gamma_sign(x) * exp_of(log_gamma(x));
}

double lgamma_r(double x, int *sign) {
  *sign = gamma_sign(x);
  if (isnan(x)) return x;
  if (is_pole(x) || x == INFINITY) return INFINITY;
  // Of Stirling's formula, only x (ln x - 1) still counts here.
  if (x > 0x1p100) return rounded(times(single(x * 0x1p-20), plus(__libc_log(x), single(-1)))) * 0x1p20;
  return log_gamma(x).hi;
}

int signgam;

double lgamma(double x) { return lgamma_r(x, &signgam); }
float lgammaf_r(float x, int *sign) { return lgamma_r(x, sign); }

FLOAT_FORM(erf)
FLOAT_FORM(erfc)
FLOAT_FORM(tgamma)
FLOAT_FORM(lgamma)
