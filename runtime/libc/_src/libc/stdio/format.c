// The core of printf: the format string, fields, integers and strings.
// It is written to be small, because an engine compiles it on every run.
#include "format.h"
#include <errno.h>
#include <limits.h>
#include <wchar.h>

#define ALL_FLAGS (FLAG(' ') | FLAG('#') | FLAG('\'') | FLAG('+') | FLAG('-') | FLAG('0'))

NOINLINE void __libc_emit(struct sink *sink, const char *text, size_t n) {
  sink->count += n;
  if (n) sink->write(sink, text, n);
}

NOINLINE void __libc_emit_repeated(struct sink *sink, char c, int n) {
  enum { RUN = 8 };
  for (; n > 0; n -= RUN) __libc_emit(sink, c == '0' ? "00000000" : "        ", MIN(n, RUN));
}

NOINLINE int __libc_open_field(struct sink *sink, const struct conversion *conversion, const char *prefix, size_t size) {
  size_t prefix_size = 0;
  while (prefix[prefix_size]) prefix_size++;
  size += prefix_size;
  int padding = size < (size_t)conversion->width ? conversion->width - size : 0;
  u32 style = conversion->flags & (FLAG('-') | FLAG('0'));
  if (!style) __libc_emit_repeated(sink, ' ', padding);
  __libc_emit(sink, prefix, prefix_size);
  if (style == FLAG('0')) __libc_emit_repeated(sink, '0', padding);
  return style & FLAG('-') ? padding : 0;
}

NOINLINE char *__libc_write_digits(char *end, u64 value, unsigned base, bool capitals) {
  while (value) {
    // Engines keep a division as it is, and it is slow; this is exact below 2^32.
    u64 rest = base == 10 && !(value >> 32) ? value * 0xcccccccd >> 35 : value / base;
    unsigned digit = value - rest * base;
    *--end = digit + (digit < 10 ? '0' : (capitals ? 'A' : 'a') - 10);
    value = rest;
  }
  return end;
}

static void emit_field(struct sink *sink, const struct conversion *conversion, const char *prefix, int zeros,
                       const char *text, size_t n) {
  int padding = __libc_open_field(sink, conversion, prefix, zeros + n);
  __libc_emit_repeated(sink, '0', zeros);
  __libc_emit(sink, text, n);
  __libc_emit_repeated(sink, ' ', padding);
}

static void format_integer(struct sink *sink, struct conversion *conversion, unsigned base, va_list *arguments) {
  char letter = conversion->letter, prefix[3] = {};
  int unused_bits = 64 - integer_bits(conversion->length);
  u64 value = (unused_bits ? va_arg(*arguments, u32) : va_arg(*arguments, u64)) << unused_bits;
  bool alternate = conversion->flags & FLAG('#');
  if (letter == 'd' || letter == 'i') {
    bool negative = (i64)value < 0;
    prefix[0] = sign_character(conversion, negative);
    if (negative) value = -value;
  } else if (value && (letter == 'p' || (alternate && (base == 16 || base == 2)))) {
    prefix[0] = '0', prefix[1] = letter == 'p' ? 'x' : letter;
  }

  char text[64], *end = text + sizeof text;
  char *digits = __libc_write_digits(end, value >> unused_bits, base, letter == 'X');
  int least = 1, n = end - digits;
  if (conversion->precision >= 0) least = conversion->precision, conversion->flags &= ~FLAG('0');
  emit_field(sink, conversion, prefix, MAX(least - n, alternate && base == 8), digits, n);
}

// Formats %c, %s and their wide forms. The locale is "C", so a wide character
// must be ASCII. Returns an errno value.
static int format_text(struct sink *sink, struct conversion *conversion, va_list *arguments) {
  u32 argument = va_arg(*arguments, u32);
  size_t step = conversion->length == 'l' ? sizeof(wchar_t) : 1, n = 0;
  bool single = conversion->letter == 'c';
  const char *text = single ? (char *)&argument : argument ? (char *)argument : step == 1 ? "(null)" : (char *)L"";
  for (size_t limit = single ? 1 : (size_t)conversion->precision; n < limit; n++) {
    u32 c = step == 1 ? text[n] != 0 : ((u32 *)text)[n];
    if (c > 127) return EILSEQ;
    if (!c && !single) break;
  }
  conversion->flags &= ~FLAG('0');
  int padding = __libc_open_field(sink, conversion, "", n);
  for (size_t part = step == 1 ? n : 1; n; n -= part, text += step) __libc_emit(sink, text, part);
  __libc_emit_repeated(sink, ' ', padding);
  return 0;
}

// Consumes a width or precision. One too large for an int becomes INT_MAX.
static NOINLINE int parse_amount(const char **format, va_list *arguments) {
  if (**format == '*') {
    ++*format;
    int amount = va_arg(*arguments, int);
    return MAX(amount, -INT_MAX);
  }
  u64 amount = 0;
  for (unsigned digit; (digit = **format - '0') < 10; ++*format) amount = MIN(amount * 10 + digit, INT_MAX);
  return amount;
}

// Parses what follows a percent sign, and returns its end.
static const char *parse_conversion(const char *format, struct conversion *conversion, va_list *arguments) {
  u32 flags = 0;
  for (; (unsigned)(*format - ' ') < 32 && FLAG(*format) & ALL_FLAGS; format++) flags |= FLAG(*format);
  int width = parse_amount(&format, arguments), precision = -1;
  if (width < 0) flags |= FLAG('-'), width = -width;
  if (*format == '.') format++, precision = parse_amount(&format, arguments);
  char length = parse_length(&format);
  *conversion = (struct conversion){flags, width, precision, length, *format};
  return format + 1;
}

// Returns an errno value.
static int convert(struct sink *sink, struct conversion *conversion, va_list *arguments, float_formatter *format_float) {
  unsigned base;
  switch (conversion->letter) {
  case 'd': case 'i': case 'u': base = 10; break;
  case 'x': case 'X': case 'p': base = 16; break;
  case 'o': base = 8; break;
  case 'b': case 'B': base = 2; break;
  case 'c': case 's': return format_text(sink, conversion, arguments);
  case 'n': store_integer(va_arg(*arguments, void *), conversion->length, sink->count); return 0;
  case '%': __libc_emit(sink, "%", 1); return 0;
  case 'a': case 'e': case 'f': case 'g': case 'A': case 'E': case 'F': case 'G':
    if (!format_float) return EINVAL;
    format_float(sink, conversion, arguments);
    return 0;
  default: return EINVAL;
  }
  format_integer(sink, conversion, base, arguments);
  return 0;
}

int __libc_format(struct sink *sink, const char *format, va_list arguments, float_formatter *format_float) {
  for (int error = 0;;) {
    const char *literal = format;
    while (*format && *format != '%') format++;
    __libc_emit(sink, literal, format - literal);
    if (sink->count > INT_MAX) {
      error = EOVERFLOW;
    } else if (!*format) {
      return sink->count;
    } else {
      struct conversion conversion;
      format = parse_conversion(format + 1, &conversion, &arguments);
      error = convert(sink, &conversion, &arguments, format_float);
    }
    if (error) {
      errno = error;
      return -1;
    }
  }
}
