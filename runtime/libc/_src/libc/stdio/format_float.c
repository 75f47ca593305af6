// The float conversions of printf, exact for double and long double.
//
// A finite value is m * 2^e. For negative e that is m * 5^-e with the point
// moved -e places, so multiplication alone yields all its decimal digits.
// Rounding and layout then work on a string of digits, in either base.
#include "format.h"
#include <limits.h>

enum { LIMB = 1000000000, LIMB_DIGITS = 9 };

// The value is significand * 2^exponent, or not finite.
struct binary {
  u64 upper, lower; // the significand, with its point after bit 112
  int exponent;
  bool negative, finite;
};

// The value is text[0].text[1]... times the base to the power of exponent.
// Digits past count are zeros. There is room for one more digit before text.
struct digits {
  char *text;
  int count, exponent;
};

static struct binary take_argument(bool is_long, va_list *arguments) {
  u64 upper, lower;
  int field, all_ones;
  bool negative;
  if (is_long) {
    u128 bits = va_arg(*arguments, u128); // passed just as a long double is
    upper = bits >> 64, lower = bits;
    negative = upper >> 63, all_ones = 0x7fff, field = upper >> 48 & all_ones;
  } else {
    u64 bits = va_arg(*arguments, u64);
    upper = bits >> 4, lower = bits << 60;
    negative = bits >> 63, all_ones = 0x7ff, field = bits >> 52 & all_ones;
  }
  const u64 one = 1ull << 48;
  struct binary x = {upper % one, lower, 0, negative, field != all_ones};
  if (!x.finite || !(field || x.upper || x.lower)) return x;
  x.exponent = MAX(field, 1) - all_ones / 2;
  if (field) x.upper |= one;
  for (; x.upper < one; x.exponent--) x.upper = x.upper << 1 | x.lower >> 63, x.lower <<= 1;
  return x;
}

// Removes and returns the bits above the point, and moves the point n places.
INLINE u32 shift_out(struct binary *x, int n) {
  u32 whole = x->upper >> 48;
  x->upper = (x->upper & ((1ull << 48) - 1)) << n | x->lower >> (64 - n);
  x->lower <<= n;
  return whole;
}

// Sets the n limbs to limbs * factor + carry, and returns their new number.
static NOINLINE int multiply_add(u32 *limbs, int n, u32 factor, u64 carry) {
  int i = 0;
  for (; i < n || carry; i++) {
    if (i < n) carry += (u64)limbs[i] * factor;
    u64 next = carry / LIMB;
    limbs[i] = carry - next * LIMB;
    carry = next;
  }
  return i;
}

// Writes the digits so that they end at end.
static struct digits decimal_digits(struct binary x, u32 *limbs, char *end) {
  enum { STEP = 14 }; // as many bits as fit above the point
  int n = 0, twos = x.exponent + STEP;
  for (; x.upper || x.lower; twos -= STEP) n = multiply_add(limbs, n, 1 << STEP, shift_out(&x, STEP));

  u32 radix = twos < 0 ? 5 : 2;
  for (int left = twos < 0 ? -twos : twos; left;) {
    u32 factor = 1;
    for (; left && factor <= UINT32_MAX / 5; left--) factor *= radix;
    n = multiply_add(limbs, n, factor, 0);
  }

  char *text = end;
  for (int i = 0; i < n; i++) {
    while (text > end - i * LIMB_DIGITS) *--text = '0';
    text = __libc_write_digits(text, limbs[i], 10, false);
  }
  return (struct digits){text, end - text, n ? end - text - 1 + MIN(twos, 0) : 0};
}

static struct digits hexadecimal_digits(struct binary x, char *text, bool capitals) {
  int n = 0;
  while (x.upper || x.lower) {
    text[n++] = '0';
    __libc_write_digits(text + n, shift_out(&x, 4), 16, capitals);
  }
  return (struct digits){text, n, 0};
}

static NOINLINE void trim_zeros(struct digits *d) {
  while (d->count > 0 && d->text[d->count - 1] == '0') d->count--;
}

// Rounds to keep digits, ties to even. top is the base's last digit.
static void round_digits(struct digits *d, i64 keep, char top) {
  trim_zeros(d);
  if (keep >= d->count) return;
  if (keep < 0) {
    d->count = 0;
    return;
  }
  d->text[-1] = '0';
  char *last = d->text + keep - 1, half = top == '9' ? '5' : '8';
  bool odd = (*last ^ (*last > '9')) & 1; // 'a' is odd in ASCII, but stands for ten
  if (last[1] > half || (last[1] == half && (odd || d->count > keep + 1))) {
    while (*last == top) last--;
    *last = *last == '9' ? top - 5 : *last + 1;
    if (last < d->text) d->text--, d->exponent++;
  }
  d->count = last + 1 - d->text;
  trim_zeros(d);
}

// Emits n digits from index first on. Those outside the text are zeros.
static NOINLINE void emit_digits(struct sink *sink, const struct digits *d, int first, int n) {
  int before = first < 0 ? MIN(-first, n) : 0;
  first += before, n -= before;
  int present = MAX(MIN(d->count - first, n), 0);
  __libc_emit_repeated(sink, '0', before);
  __libc_emit(sink, d->text + first, present);
  __libc_emit_repeated(sink, '0', n - present);
}

// Writes a suffix such as "e+05" so that it ends at end, and returns its start.
static char *write_exponent(char *end, int exponent, char letter, int least_digits) {
  char *text = __libc_write_digits(end, exponent < 0 ? -exponent : exponent, 10, false);
  while (end - text < least_digits) *--text = '0';
  *--text = exponent < 0 ? '-' : '+';
  *--text = letter;
  return text;
}

// Rounds d for the conversion, whose letter in lower case is *style, and
// returns the number of digits after the point. %g becomes %e or %f.
static int choose_layout(struct digits *d, const struct conversion *conversion, char *style) {
  bool hexadecimal = *style == 'a';
  int places = conversion->precision;
  if (places < 0) places = hexadecimal ? MAX(d->count - 1, 0) : 6;
  if (*style == 'g' && places) places--;
  round_digits(d, (i64)places + 1 + (*style == 'f' ? d->exponent : 0), hexadecimal ? conversion->letter + 5 : '9');
  if (*style != 'g') return places;

  bool fixed = d->exponent >= -4 && d->exponent <= places;
  *style = fixed ? 'f' : 'e';
  if (!(conversion->flags & FLAG('#'))) places = d->count - 1;
  return MAX(MIN(places, INT_MAX - 4) - (fixed ? d->exponent : 0), 0);
}

void __libc_format_float(struct sink *sink, const struct conversion *conversion, va_list *arguments) {
  struct binary x = take_argument(conversion->length == 'L', arguments);
  char style = conversion->letter | 32;
  bool capitals = style != conversion->letter;
  char prefix[4] = {sign_character(conversion, x.negative)};

  // Each power of 2 or 5 adds under 0.7 digits, and the significand under 113.
  int capacity = (x.finite ? __builtin_abs(x.exponent) : 0) / 12 + 16;
  u32 limbs[capacity];
  char text[capacity * LIMB_DIGITS], suffix_text[8], *end = suffix_text + sizeof suffix_text, *suffix = end;
  struct conversion field = *conversion;
  struct digits d;
  int whole = 1, first = 0, places = 0; // whole digits, from index first, precede the point
  if (x.finite) {
    d = style == 'a' ? hexadecimal_digits(x, text + 1, capitals) : decimal_digits(x, limbs, text + sizeof text);
    places = choose_layout(&d, conversion, &style);
    if (style == 'f') {
      whole = MAX(d.exponent, 0) + 1, first = MIN(d.exponent, 0);
    } else {
      bool hexadecimal = style == 'a';
      char *radix = prefix + !!prefix[0], to_case = capitals ? 32 : 0;
      if (hexadecimal) radix[0] = '0', radix[1] = 'x' - to_case;
      int exponent = hexadecimal ? x.exponent : d.exponent;
      suffix = write_exponent(end, exponent, (hexadecimal ? 'p' : 'e') - to_case, 2 - hexadecimal);
    }
  } else {
    d = (struct digits){&"infnanINFNAN"[(x.upper || x.lower ? 3 : 0) + (capitals ? 6 : 0)], whole = 3, 0};
    field.flags &= ~(FLAG('0') | FLAG('#'));
  }

  bool point = places || field.flags & FLAG('#');
  int padding = __libc_open_field(sink, &field, prefix, (size_t)places + whole + point + (end - suffix));
  emit_digits(sink, &d, first, whole);
  __libc_emit(sink, ".", point);
  emit_digits(sink, &d, first + whole, places);
  __libc_emit(sink, suffix, end - suffix);
  __libc_emit_repeated(sink, ' ', padding);
}
