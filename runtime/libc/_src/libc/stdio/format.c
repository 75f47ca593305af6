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

NOINLINE int __libc_open_field(struct sink *sink, const struct conversion *conversion, const char *prefix,
                               size_t size) {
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

// Its texts would make every printf a third larger, so %m traps unless something else has linked it.
__attribute__((weak)) char *strerror(int);

// Formats %c, %s, their wide forms and %m. Returns an errno value.
static int format_text(struct sink *sink, struct conversion *conversion, va_list *arguments) {
  uintptr_t argument = conversion->letter == 'm' ? (uintptr_t)strerror(errno) : va_arg(*arguments, uintptr_t);
  if (WIDE && LONG_BITS == 32 && conversion->length == 'l') __builtin_trap(); // the wchar_t of Windows has 16 bits
  size_t step = conversion->length == 'l' ? sizeof(wchar_t) : 1, n = 0;
  bool single = (conversion->letter | 32) == 'c';
  const char *text = single ? (char *)&argument : argument ? (char *)argument : step == 1 ? "(null)" : (char *)L"";
  for (size_t limit = single ? 1 : (size_t)conversion->precision; n < limit; n++) {
    u32 c = step == 1 ? text[n] != 0 : ((u32 *)text)[n];
    if (c >> 7 && c >> 7 != (WIDE_BYTE | 128) >> 7) return EILSEQ;
    if (!c && !single) break;
  }
  conversion->flags &= ~FLAG('0');
  int padding = __libc_open_field(sink, conversion, "", n);
  for (size_t part = step == 1 ? n : 1; n; n -= part, text += step) __libc_emit(sink, text, part);
  __libc_emit_repeated(sink, ' ', padding);
  return 0;
}

// The arguments of one call, and how far its format has been read.
struct call {
  const char *next, *format;
  va_list arguments, first;
};

// Returns the size of the argument that the format numbers so. A width or a precision is an int.
static size_t argument_size(const char *format, int position) {
  while (*format) {
    if (*format++ != '%' || (*format == '%' && format++) || __libc_parse_count(&format) != position) continue;
    while (*format && *format < 'A') format++;
    char length = __libc_parse_length(&format);
    if (is_float_letter(*format)) return length == 'L' ? sizeof(long double) : sizeof(double);
    if (*format != 'n' && integer_bits(length) == 64) return sizeof(u64);
  }
  return sizeof(void *);
}

// Consumes an argument's number, if there is one, and makes that argument the next. Finding it
// anew each time needs no table. A va_list is the address of the next, aligned to its size.
static NOINLINE void seek(struct call *call, const char **format) {
  uintptr_t at = (uintptr_t)call->first;
  for (int wanted = parse_position(format), position = 1; position <= wanted; position++) {
    call->arguments = (va_list)at;
    size_t size = argument_size(call->format, position);
    at = (at + 2 * size - 1) & -size;
  }
}

// Consumes a width or precision.
static NOINLINE int parse_amount(struct call *call) {
  if (*call->next != '*') return __libc_parse_count(&call->next);
  call->next++;
  seek(call, &call->next);
  int amount = va_arg(call->arguments, int);
  return MAX(amount, -INT_MAX);
}

// Consumes what follows a percent sign, and makes its argument the next.
static struct conversion parse_conversion(struct call *call) {
  const char *position = call->next;
  seek(call, &call->next);
  u32 flags = 0;
  for (char c; (unsigned)((c = *call->next) - ' ') < 32 && FLAG(c) & ALL_FLAGS; call->next++) flags |= FLAG(c);
  int width = parse_amount(call), precision = -1;
  if (width < 0) flags |= FLAG('-'), width = -width;
  if (*call->next == '.') call->next++, precision = parse_amount(call);
  seek(call, &position); // again, past any numbered width
  char length = __libc_parse_length(&call->next);
  return (struct conversion){flags, width, precision, length, *call->next++};
}

// Returns an errno value.
static int convert(struct sink *sink, struct conversion *conversion, va_list *arguments, float_formatter *floats) {
  unsigned base;
  switch (conversion->letter) {
  case 'd': case 'i': case 'u': base = 10; break;
  case 'x': case 'X': case 'p': base = 16; break;
  case 'o': base = 8; break;
  case 'b': case 'B': base = 2; break;
  case 'c': case 's': case 'C': case 'S': case 'm': return format_text(sink, conversion, arguments);
  case 'n': store_integer(va_arg(*arguments, void *), conversion->length, sink->count); return 0;
  case '%': __libc_emit(sink, "%", 1); return 0;
  default:
    if (!is_float_letter(conversion->letter) || !floats) return EINVAL;
    floats(sink, conversion, arguments);
    return 0;
  }
  format_integer(sink, conversion, base, arguments);
  return 0;
}

int __libc_format(struct sink *sink, const char *format, va_list arguments, float_formatter *format_float) {
  struct call call = {format, format, first_argument(arguments), first_argument(arguments)};
  for (int error = 0;;) {
    const char *literal = call.next, *end = literal;
    while (*end && *end != '%') end++;
    __libc_emit(sink, literal, end - literal);
    if (sink->count > INT_MAX) {
      error = EOVERFLOW;
    } else if (!*end) {
      return sink->count;
    } else {
      call.next = end + 1;
      struct conversion conversion = parse_conversion(&call);
      error = convert(sink, &conversion, &call.arguments, format_float);
    }
    if (error) {
      errno = host_error(error);
      return -1;
    }
  }
}
