// Sine, cosine and tangent. With x = n pi/2 + r and |r| <= pi/4, each is a
// series in r, chosen by n mod 4.
#include "pair.h"

struct reduced {
  u32 quadrant;
  pair r;
};

// The binary fraction of 2/pi, after 64 zeros that stand for its whole part.
static const u64 two_over_pi[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041,
    0xfe5163abdebbc561, 0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e,
    0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

// The 64 bits of 2/pi that follow the first n of the fraction; n >= -64.
static u64 bits_after(int n) {
  unsigned position = n + 64;
  return high(shift_left(join(two_over_pi[position / 64], two_over_pi[position / 64 + 1]), position % 64));
}

// Reduces any finite x of size 1/2 or more (Payne and Hanek). With x = m 2^e,
// earlier bits of 2/pi only add multiples of 4 to x 2/pi, and 192 bits suffice,
// because no double lies within 2^-62 of a multiple of pi/2.
static NOINLINE struct reduced reduce_exactly(double x) {
  u64 size = double_bits(fabs(x)), m = narrow_significand(size, DOUBLE);
  int first = narrow_exponent(size, DOUBLE) - 2;
  u128 turns = multiply_64(m, bits_after(first + 64)) + high(multiply_64(m, bits_after(first + 128))) +
               join(m * bits_after(first), 0);
  i128 fraction = turns << 2; // in units of 2^-128, in [-1/2, 1/2)
  u32 quadrant = (high(turns) >> 62) + (fraction < 0);

  int zeros = leading_zeros(magnitude(fraction));
  u128 bits = shift_left(magnitude(fraction), zeros);
  pair quarter_turns = {(i64)(high(bits) >> 11), (i64)((u64)(bits >> 22) & ((1ull << 53) - 1)) * 0x1p-53};
  pair r = multiply(scale(quarter_turns, power_of_two(-53 - zeros)), PI_OVER_2);
  r = ordered_sum(r.hi, r.lo);
  return (struct reduced){x < 0 ? -quadrant : quadrant, (fraction < 0) != (x < 0) ? negate(r) : r};
}

// x is finite.
INLINE struct reduced reduce(double x) {
  if (fabs(x) <= PI_OVER_2.hi / 2) return (struct reduced){0, single(x)};
  if (fabs(x) < 0x1p20) {
    // n has 20 bits, so its product with 33 bits of pi/2 is exact. The rest errs by n 2^-85.
    double n = rint(x * (1 / PI_OVER_2.hi));
    double head = top_bits(PI_OVER_2.hi, 33), tail = PI_OVER_2.hi - head + PI_OVER_2.lo;
    pair r = exact_sum(x - n * head, -n * tail);
    if (fabs(r.hi) > fabs(n) * 0x1p-26) return (struct reduced){to_int(n), r};
  }
  return reduce_exactly(x);
}

// Most of the cubic term is exact: three factors of 12 bits and one of 17 fit a double.
INLINE pair sine(pair r) {
  double z = r.hi * r.hi, head = top_bits(r.hi, 12), cube = head * head * head, sixth = top_bits(1. / 6, 17);
  double cubic_rest = (cube * (1 - 6 * sixth) + (r.hi - head) * (z + head * (r.hi + head))) * (1. / 6);
  double rest = z * z * r.hi * POLYNOMIAL(z, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800,
                                          -1. / 1307674368000, 1. / 355687428096000);
  pair sum = ordered_sum(r.hi, -cube * sixth);
  return ordered_sum(sum.hi, sum.lo + (rest - cubic_rest + r.lo * (1 - z / 2)));
}

INLINE pair cosine(pair r) {
  pair square = exact_product(r.hi, r.hi);
  double z = square.hi;
  double rest = z * z * POLYNOMIAL(z, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200,
                                   1. / 20922789888000, -1. / 6402373705728000);
  pair sum = ordered_sum(1, -0.5 * z);
  return ordered_sum(sum.hi, sum.lo + (rest - (0.5 * square.lo + r.hi * r.lo)));
}

// sin(quadrant pi/2 + hi + lo).
static NOINLINE pair shifted_sine(u32 quadrant, double hi, double lo) {
  pair r = {hi, lo}, y = quadrant & 1 ? cosine(r) : sine(r);
  return quadrant & 2 ? negate(y) : y;
}

// sin(x + quarter_turns pi/2).
static NOINLINE double turned_sine(double x, u32 quarter_turns) {
  if (!isfinite(x)) return x - x;
  struct reduced a = reduce(x);
  return shifted_sine(a.quadrant + quarter_turns, a.r.hi, a.r.lo).hi;
}

double sin(double x) { return fabs(x) < TINY ? x : turned_sine(x, 0); }
double cos(double x) { return turned_sine(x, 1); }

double tan(double x) {
  if (fabs(x) < TINY) return x;
  if (!isfinite(x)) return x - x;
  struct reduced a = reduce(x);
  return rounded(divide(shifted_sine(a.quadrant, a.r.hi, a.r.lo), shifted_sine(a.quadrant + 1, a.r.hi, a.r.lo)));
}

void sincos(double x, double *sine, double *cosine) { *sine = sin(x), *cosine = cos(x); }
void sincosf(float x, float *sine, float *cosine) { *sine = sin(x), *cosine = cos(x); }

pair __libc_sinpi(double x) {
  double turn = x - 2 * rint(x / 2), n = rint(2 * turn);
  pair r = multiply(single(2 * turn - n), PI_OVER_2);
  return shifted_sine(to_int(n), r.hi, r.lo);
}

FLOAT_FORM(sin)
FLOAT_FORM(cos)
FLOAT_FORM(tan)
