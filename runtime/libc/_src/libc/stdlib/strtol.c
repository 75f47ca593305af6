// Parsing integers.
#include "scan.h"
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

u64 __libc_scan_integer(struct source *source, unsigned base, int bits, bool is_signed) {
  bool negative = __libc_take_sign(source);
  if ((base == 0 || base == 16) && __libc_take(source, '0')) {
    source->accepted = source->taken;
    base = __libc_take(source, 'x') ? 16 : base ? base : 8;
  }
  if (!base) base = 10;

  u64 value = 0;
  bool overflow = false;
  for (unsigned digit; (digit = digit_value(__libc_peek(source))) < base; source->accepted = source->taken) {
    // Below 2^58 another digit always fits, which spares the division.
    overflow |= value >> 58 && value > (UINT64_MAX - digit) / base;
    value = value * base + digit;
    __libc_advance(source);
  }

  u64 limit = (UINT64_MAX >> (64 - bits + is_signed)) + (is_signed && negative);
  if (overflow || value > limit) {
    errno = host_error(ERANGE);
    return is_signed && negative ? -limit : limit;
  }
  return negative ? -value : value;
}

static NOINLINE u64 parse(const char *text, char **end, unsigned base, int bits, bool is_signed) {
  struct source source = string_source(text);
  u64 value = 0;
  if (base == 1 || base > 36) {
    errno = host_error(EINVAL);
  } else {
    __libc_skip_spaces(&source);
    value = __libc_scan_integer(&source, base, bits, is_signed);
  }
  report_end(&source, text, end);
  return value;
}

long strtol(const char *restrict text, char **restrict end, int base) {
  return parse(text, end, base, LONG_BITS, true);
}
long long strtoll(const char *restrict text, char **restrict end, int base) { return parse(text, end, base, 64, true); }

unsigned long strtoul(const char *restrict text, char **restrict end, int base) {
  return parse(text, end, base, LONG_BITS, false);
}

unsigned long long strtoull(const char *restrict text, char **restrict end, int base) {
  return parse(text, end, base, 64, false);
}

ALIAS(strtoimax, strtoll);
ALIAS(strtoumax, strtoull);

// These report no errors, so they can be much smaller and faster.
long long atoll(const char *text) {
  while (isspace(*text)) text++;
  bool negative = *text == '-';
  u64 value = 0;
  for (text += negative || *text == '+'; isdigit(*text); text++) value = value * 10 + (*text - '0');
  return negative ? -value : value;
}

long atol(const char *text) { return atoll(text); }
int atoi(const char *text) { return atoll(text); }
