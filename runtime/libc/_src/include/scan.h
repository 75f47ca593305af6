// Number parsing, shared by the strto functions and scanf.
#pragma once

#include "base.h"
#include <stdarg.h>
#include <stdio.h>

// A string or a stream, read with one byte of lookahead.
struct source {
  const u8 *next; // in a string
  FILE *stream;   // or else this, through peek_stream
  int (*peek_stream)(FILE *, bool consume);
  size_t taken;    // bytes consumed so far
  size_t limit;    // the input seems to end when taken gets here
  size_t accepted; // what taken was at the end of the longest whole number
};

INLINE struct source string_source(const char *text) {
  return (struct source){.next = (const u8 *)text, .limit = SIZE_MAX};
}

// Returns the next byte, or EOF.
int __libc_peek(struct source *source);

// Consumes the byte just peeked at.
void __libc_advance(struct source *source);

// Consumes the next byte if it is c, or the capital of the letter c.
bool __libc_take(struct source *source, char c);

// Consumes an optional sign, and returns whether it is a minus.
bool __libc_take_sign(struct source *source);

void __libc_skip_spaces(struct source *source);

// The value of a digit in any base up to 36; larger for other characters.
INLINE unsigned digit_value(int c) {
  unsigned decimal = c - '0', letter = (c | 32) - 'a';
  return decimal < 10 ? decimal : letter < 26 ? letter + 10 : 36;
}

// Parses an integer for a type of the given width. Out of range, it sets errno
// and returns the nearest limit.
u64 __libc_scan_integer(struct source *source, unsigned base, int bits, bool is_signed);

// Parses a float of the given size in bytes, and returns its bits.
u128 __libc_scan_float(struct source *source, size_t size);

// Does the work of scanf.
int __libc_scan(struct source *source, const char *format, va_list arguments);

INLINE void report_end(const struct source *source, const char *text, char **end) {
  if (end) *end = (char *)text + source->accepted;
}
