// Complex multiplication and division as C's Annex G has them: a number with
// an infinite part is an infinity, even if its other part is a NaN.
//
// The including file defines the types real and bits, FRACTION_BITS, and the
// names MULTIPLY and DIVIDE.
#include "ieee.h"

// Returned through a pointer, as a _Complex is.
typedef struct {
  real re, im;
} complex;

#define SIGN ((bits)1 << (8 * sizeof(bits) - 1))
#define BIAS ((int)(SIGN >> FRACTION_BITS) / 2 - 1)
#define INFINITE ((real)__builtin_inff())

INLINE bits size(real x) { return __builtin_bit_cast(bits, x) & ~SIGN; }
INLINE bool is_infinite(real x) { return size(x) == size(INFINITE); }
INLINE bool is_nan(real x) { return size(x) > size(INFINITE); }

INLINE real with_sign(real x, real sign) {
  return __builtin_bit_cast(real, size(x) | (__builtin_bit_cast(bits, sign) & SIGN));
}

static bool has_infinity(complex z) { return is_infinite(z.re) || is_infinite(z.im); }
static bool is_finite(complex z) { return MAX(size(z.re), size(z.im)) < size(INFINITE); }
static bool is_lost(complex z) { return is_nan(z.re) && is_nan(z.im); }
static complex times(complex z, real factor) { return (complex){z.re * factor, z.im * factor}; }
static complex conjugate(complex z) { return (complex){z.re, -z.im}; }
static complex product(complex z, complex w) { return (complex){z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re}; }

// A number without NaNs that points the same way as z.
static complex direction(complex z) {
  if (has_infinity(z)) return (complex){with_sign(is_infinite(z.re), z.re), with_sign(is_infinite(z.im), z.im)};
  return (complex){is_nan(z.re) ? with_sign(0, z.re) : z.re, is_nan(z.im) ? with_sign(0, z.im) : z.im};
}

// z * 2^n, in two steps because 2^n itself may be out of range.
static complex scale(complex z, int n) {
  z = times(z, __builtin_bit_cast(real, (bits)(BIAS + n / 2) << FRACTION_BITS));
  return times(z, __builtin_bit_cast(real, (bits)(BIAS + n - n / 2) << FRACTION_BITS));
}

static bool overflows(complex z, complex w) { return has_infinity(times(z, w.re)) || has_infinity(times(z, w.im)); }

complex MULTIPLY(real a, real b, real c, real d) {
  complex z = {a, b}, w = {c, d}, result = product(z, w);
  if (is_lost(result) && (has_infinity(z) || has_infinity(w) || overflows(z, w)))
    return times(product(direction(z), direction(w)), INFINITE);
  return result;
}

complex DIVIDE(real a, real b, real c, real d) {
  complex z = {a, b}, w = {c, d};
  // Bring the divisor near 1, so that its square stays in range.
  int n = is_finite(w) ? BIAS - (int)(MAX(size(c), size(d)) >> FRACTION_BITS) : 0;
  complex unit = scale(w, n), top = product(z, conjugate(unit));
  real norm = unit.re * unit.re + unit.im * unit.im;
  complex result = scale((complex){top.re / norm, top.im / norm}, n);
  if (!is_lost(result)) return result;
  if (!size(norm) && !is_lost(z)) return times(z, with_sign(INFINITE, c));
  if (has_infinity(z) && is_finite(w)) return times(product(direction(z), conjugate(unit)), INFINITE);
  if (has_infinity(w) && is_finite(z)) return times(product(z, conjugate(direction(w))), 0);
  return result;
}
