// What the parts of printf share.
#pragma once

#include "base.h"
#include <stdarg.h>

// Where formatted text goes.
struct sink {
  void (*write)(struct sink *, const char *text, size_t n);
  void *target;
  size_t room; // of a target that is an array
  u64 count;   // of the bytes formatted so far
};

// A flag's bit is its character's distance from the space.
#define FLAG(c) (1u << ((c) - ' '))

// In the "C" locale, the bytes from 128 on are the wide characters that have these bits too.
enum { WIDE_BYTE = 0xdf00 };

// One parsed conversion, such as %-8.3f.
struct conversion {
  u32 flags;
  int width;
  int precision; // negative if absent
  char length;   // see __libc_parse_length
  char letter;
};

typedef void float_formatter(struct sink *, const struct conversion *, va_list *);
float_formatter __libc_format_float;

// Does the work of printf. With no float formatter it links none.
int __libc_format(struct sink *sink, const char *format, va_list arguments, float_formatter *format_float);

void __libc_emit(struct sink *sink, const char *text, size_t n);

// Emits c n times, if n is positive.
void __libc_emit_repeated(struct sink *sink, char c, int n);

// Emits what precedes a body of the given size: the padding, and the prefix,
// such as "-0x". Returns the number of spaces that must follow the body.
int __libc_open_field(struct sink *sink, const struct conversion *conversion, const char *prefix, size_t size);

// Writes the digits of value so that they end at end, and returns their start.
// Zero has no digits.
char *__libc_write_digits(char *end, u64 value, unsigned base, bool capitals);

INLINE char sign_character(const struct conversion *conversion, bool negative) {
  return negative ? '-' : conversion->flags & FLAG('+') ? '+' : conversion->flags & FLAG(' ') ? ' ' : 0;
}

// Defines a variadic function, whose last parameter is format, by a call that uses arguments.
#define VARIADIC(signature, call)         \
  int signature {                         \
    va_list own;                          \
    va_start(own, format);                \
    va_list arguments = host_list(own);   \
    int result = call;                    \
    va_end(own);                          \
    return result;                        \
  }

// Consumes a length modifier of printf or scanf. Returns it as 'H' for hh,
// 'h', 'l', 'q' for 64 bits, 'L', or 0 for none.
char __libc_parse_length(const char **format);

// Consumes digits. A number too large for an int becomes INT_MAX.
int __libc_parse_count(const char **format);

// Consumes the "2$" that names an argument, and returns its number, or 0 if there is none.
INLINE int parse_position(const char **format) {
  enum { LAST = 4096 }; // bounds the search for it
  const char *start = *format;
  int n = __libc_parse_count(format);
  if (**format == '$' && n > 0 && n <= LAST) return ++*format, n;
  *format = start;
  return 0;
}

INLINE bool is_float_letter(char c) { return (c |= 32) == 'a' || (c >= 'e' && c <= 'g'); }

INLINE int integer_bits(char length) {
  return length == 'H' ? 8 : length == 'h' ? 16 : length == 'q' || length == 'L' ? 64 :
         length == 'l' ? LONG_BITS : 32;
}

INLINE void store_integer(void *to, char length, u64 value) {
  u8 *byte = to;
  for (int bits = integer_bits(length); bits; bits -= 8, value >>= 8) *byte++ = value;
}
