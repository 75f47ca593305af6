// Parsing floats, correctly rounded in every format.
//
// The digits become a big integer. Since 10^n is 5^n * 2^n, scaling it takes
// only multiplications or divisions by small powers of five, and repeated short
// divisions give the same floor as one long one. Its top bits, and whether
// anything was left over, then decide the rounding.
#include "ieee.h"
#include "scan.h"
#include <errno.h>
#include <stdlib.h>

struct big {
  u32 *limbs; // least significant first; the last is not zero
  int count;
};

// The value is digits * radix^scale, plus a little if inexact.
struct number {
  struct big digits;
  int length; // of digits, in the radix
  i64 scale;
  bool inexact;
};

// What matters to a format, in decimal digits.
struct limits {
  int length; // no midpoint between neighbours has more significant digits
  int range;  // beyond this power of ten lie only zero and infinity
};

// Any exponent this large overflows or underflows, whatever the digits are.
#define HUGE_EXPONENT (1ll << 40)

static void multiply_add(struct big *x, u32 factor, u64 carry) {
  for (int i = 0; i < x->count; i++, carry >>= 32) x->limbs[i] = carry += (u64)x->limbs[i] * factor;
  if (carry) x->limbs[x->count++] = carry;
}

// Returns whether there is a remainder.
static bool divide(struct big *x, u32 divisor) {
  u64 rest = 0;
  for (int i = x->count; i--;) {
    rest = rest << 32 | x->limbs[i];
    x->limbs[i] = rest / divisor;
    rest -= (u64)x->limbs[i] * divisor;
  }
  x->count -= !x->limbs[x->count - 1];
  return rest;
}

static void prepend_zeros(struct big *x, int n) {
  x->count += n;
  for (int i = x->count; i--;) x->limbs[i] = i < n ? 0 : x->limbs[i - n];
}

// Reads digits with at most one point among them.
static void scan_digits(struct source *source, struct number *x, unsigned radix, int longest) {
  bool after_point = false;
  for (;; __libc_advance(source)) {
    int c = __libc_peek(source);
    unsigned digit = digit_value(c);
    if (c == '.' && !after_point) {
      after_point = true;
      source->accepted += source->accepted == source->taken && x->length >= 0;
      continue;
    }
    if (digit >= radix) return;
    source->accepted = source->taken + 1;
    x->scale -= after_point;
    if (x->length < longest) {
      multiply_add(&x->digits, radix, digit);
      x->length = MAX(x->length, 0) + (x->digits.count != 0);
    } else {
      x->scale++;
      x->inexact |= digit != 0;
    }
  }
}

static i64 scan_exponent(struct source *source, char letter) {
  if (!__libc_take(source, letter)) return 0;
  bool negative = __libc_take_sign(source);
  i64 n = 0;
  for (unsigned digit; (digit = digit_value(__libc_peek(source))) < 10; source->accepted = source->taken) {
    n = MIN(n * 10 + digit, HUGE_EXPONENT);
    __libc_advance(source);
  }
  return negative ? -n : n;
}

// Rewrites digits * 10^scale as digits * 2^result.
static int decimal_to_binary(struct number *x, struct limits limits) {
  enum { QUOTIENT_LIMBS = 5 }; // at least 128 bits
  int scale = MAX(MIN(x->scale, limits.range), -limits.range - x->length), twos = scale;
  if (scale < 0) {
    int zeros = MAX(-scale * 3 / 41 + 1 + QUOTIENT_LIMBS - x->digits.count, 0); // 5^41 fits 3 limbs
    prepend_zeros(&x->digits, zeros);
    twos -= 32 * zeros;
  }
  for (int left = __builtin_abs(scale); left;) {
    u32 factor = 1;
    for (; left && factor <= UINT32_MAX / 5; left--) factor *= 5;
    if (scale > 0) multiply_add(&x->digits, factor, 0);
    else x->inexact |= divide(&x->digits, factor);
  }
  return twos;
}

// Returns the top 128 bits of the digits, with a sticky lowest bit.
static normalized top_bits(struct number *x, int exponent) {
  int zeros = __builtin_clz(x->digits.limbs[x->digits.count - 1]);
  multiply_add(&x->digits, 1u << zeros, 0);
  u128 significand = 0;
  int i = x->digits.count;
  for (int taken = 0; taken < 4; taken++) significand = significand << 32 | (--i >= 0 ? x->digits.limbs[i] : 0);
  exponent += 32 * i - zeros;
  while (--i >= 0) x->inexact |= x->digits.limbs[i] != 0;
  return (normalized){significand | x->inexact, exponent};
}

static u128 infinity_of(size_t size) {
  return size == 4 ? narrow_infinity(SINGLE) : size == 8 ? narrow_infinity(DOUBLE) : QUAD_INFINITY;
}

static u128 round_to(size_t size, normalized x) {
  u128 bits = size == 4   ? __libc_round_wide_to_narrow(false, x.significand, x.exponent, SINGLE)
              : size == 8 ? __libc_round_wide_to_narrow(false, x.significand, x.exponent, DOUBLE)
                          : quad_bits(__libc_round_quad(false, x.significand, x.exponent));
  u128 field = bits & infinity_of(size);
  if (!field || field == infinity_of(size)) errno = host_error(ERANGE);
  return bits;
}

// Most input is an exact double times or over an exact power of ten, where one
// operation rounds correctly.
static bool convert_short(const struct number *x, u128 *bits) {
  enum { EXACT_DIGITS = 15, EXACT_POWER = 22 };
  if (x->length > EXACT_DIGITS || x->scale < -EXACT_POWER || x->scale > EXACT_POWER) return false;
  double digits = (i64)((x->digits.count > 1 ? (u64)x->digits.limbs[1] << 32 : 0) | x->digits.limbs[0]), power = 1;
  for (int n = __builtin_abs((int)x->scale); n; n--) power *= 10;
  *bits = double_bits(x->scale < 0 ? digits / power : digits * power);
  return true;
}

static u128 scan_finite(struct source *source, size_t size) {
  struct limits limits = size == 16 ? (struct limits){11600, 4970} : (struct limits){780, 330};
  u32 limbs[(limits.length + limits.range) / 8 + 8];        // a limb holds 8 digits of either radix
  struct number x = {.digits = {limbs, 0}, .length = -1}; // negative until there is a digit
  bool hexadecimal = false;
  if (__libc_take(source, '0')) {
    source->accepted = source->taken;
    hexadecimal = __libc_take(source, 'x');
    if (!hexadecimal) x.length = 0;
  }
  scan_digits(source, &x, hexadecimal ? 16 : 10, limits.length);
  if (x.length < 0) return 0;
  x.scale = x.scale * (hexadecimal ? 4 : 1) + scan_exponent(source, hexadecimal ? 'p' : 'e');
  if (!x.digits.count) return 0;

  u128 bits;
  if (size == 8 && !hexadecimal && convert_short(&x, &bits)) return bits;
  int exponent = hexadecimal ? MAX(MIN(x.scale, INT32_MAX / 2), INT32_MIN / 2) : decimal_to_binary(&x, limits);
  return round_to(size, top_bits(&x, exponent));
}

static bool take_word(struct source *source, const char *word) {
  for (; *word; word++)
    if (!__libc_take(source, *word)) return false;
  source->accepted = source->taken;
  return true;
}

static u128 scan_magnitude(struct source *source, size_t size) {
  u128 infinity = infinity_of(size);
  switch (__libc_peek(source) | 32) {
  case 'i':
    if (!take_word(source, "inf")) return 0;
    take_word(source, "inity");
    return infinity;
  case 'n':
    if (!take_word(source, "nan")) return 0;
    if (__libc_take(source, '(')) {
      for (int c; (c = __libc_peek(source)) == '_' || digit_value(c) < 36;) __libc_advance(source);
      take_word(source, ")");
    }
    return infinity | infinity >> 1;
  }
  return scan_finite(source, size);
}

u128 __libc_scan_float(struct source *source, size_t size) {
  bool negative = __libc_take_sign(source);
  u128 bits = scan_magnitude(source, size);
  return bits | shift_left(negative && source->accepted, 8 * size - 1);
}

static NOINLINE u128 parse(const char *text, char **end, size_t size) {
  struct source source = string_source(text);
  __libc_skip_spaces(&source);
  u128 bits = __libc_scan_float(&source, size);
  report_end(&source, text, end);
  return bits;
}

float strtof(const char *restrict text, char **restrict end) { return to_float(parse(text, end, sizeof(float))); }
double strtod(const char *restrict text, char **restrict end) { return to_double(parse(text, end, sizeof(double))); }
quad strtold(const char *restrict text, char **restrict end) { return to_quad(parse(text, end, sizeof(quad))); }
double atof(const char *text) { return strtod(text, NULL); }
