// What the formats of printf and scanf have in common.
#include "format.h"
#include <limits.h>

char __libc_parse_length(const char **format) {
  // By letter from 'h' to 'z'.
  static const char lengths[] = {'h', ['j' - 'h'] = 'q', ['l' - 'h'] = 'l', ['t' - 'h'] = 'l', ['z' - 'h'] = 'l'};
  const char *next = *format;
  int c = *next, length = c == 'L' ? c : (unsigned)(c - 'h') < sizeof lengths ? lengths[c - 'h'] : 0;
  if (WIDE && (c == 't' || c == 'z' || c == 'p')) return *format += c != 'p', 'q';
  if (c == 'L' && LONG_DOUBLE_SIZE == sizeof(double)) return ++*format, 'l';
  if (!length) return (c | 16) == 'S' ? 'l' : 0; // C and S stand for "lc" and "ls", and are left as the letter
  if (*++next == c) next++, length = c == 'h' ? 'H' : 'q';
  *format = next;
  return length;
}

int __libc_parse_count(const char **format) {
  u64 count = 0;
  for (unsigned digit; (digit = **format - '0') < 10; ++*format) count = MIN(count * 10 + digit, INT_MAX);
  return count;
}
