// The core of scanf, and its forms that read a string.
#include "scan.h"
#include "format.h"
#include <ctype.h>
#include <string.h>
#include <wchar.h>

enum { ALLOCATES = 1 }; // the one flag, m

// The bytes that a text conversion accepts.
struct set {
  u64 bits[4];
};

INLINE bool contains(const struct set *set, int c) { return c != EOF && set->bits[c / 64] >> c % 64 & 1; }

// Parses what follows "%[". Returns the address of its "]", or NULL.
static const char *parse_set(const char *format, struct set *set) {
  bool inverted = *format == '^';
  const u8 *p = (const u8 *)format + inverted;
  *set = (struct set){};
  do {
    if (!*p) return NULL;
    unsigned first = *p, last = first;
    if (p[1] == '-' && p[2] != ']' && p[2] >= first) last = *(p += 2);
    for (unsigned c = first; c <= last; c++) set->bits[c / 64] |= 1ull << c % 64;
  } while (*++p != ']');
  for (size_t i = 0; inverted && i < COUNT(set->bits); i++) set->bits[i] = ~set->bits[i];
  return (const char *)p;
}

// Null unless something else has linked the allocator, as freeing the text does. A call of null traps.
__attribute__((weak)) void *realloc(void *, size_t);
__attribute__((weak)) void free(void *);

// Does %c, %s or %[. The target may be null. With %m it points to where a new block's address goes.
static bool scan_text(struct source *source, const struct conversion *conversion, const struct set *set, char *target) {
  bool wide = conversion->length == 'l', counted = conversion->letter == 'c';
  bool allocates = target && conversion->flags & ALLOCATES;
  size_t step = wide ? sizeof(wchar_t) : 1, n = 0, capacity = 0;
  char *text = allocates ? NULL : target;
  for (int c; contains(set, c = __libc_peek(source)); n++, __libc_advance(source)) {
    if (allocates && n + 2 > capacity) {
      char *larger = realloc(text, (capacity = 2 * n + 16) * step);
      if (!larger) return free(text), false;
      text = larger;
    }
    if (text) store_integer(text + n * step, wide ? 0 : 'H', c < 128 ? c : c | WIDE_BYTE);
  }
  bool matched = counted ? n == (size_t)conversion->width : n;
  if (text && matched && !counted) store_integer(text + n * step, wide ? 0 : 'H', 0);
  if (allocates && matched) *(char **)target = text;
  else if (allocates) free(text);
  return matched;
}

// A field matches only if all that it consumed is a number: a stream cannot
// take back the "e" of "1e".
static bool scan_number(struct source *source, const struct conversion *conversion, void *target) {
  char letter = conversion->letter, length = conversion->length;
  size_t size = integer_bits(length) / 8;
  u128 value;
  source->accepted = 0;
  if (is_float_letter(letter)) {
    size = length == 'L' ? sizeof(long double) : length == 'l' ? sizeof(double) : sizeof(float);
    value = __libc_scan_float(source, size);
  } else if (strchr("diouxXp", letter)) {
    unsigned base = letter == 'i' ? 0 : letter == 'o' ? 8 : letter == 'd' || letter == 'u' ? 10 : 16;
    value = __libc_scan_integer(source, base, 64, letter == 'd' || letter == 'i');
  } else {
    return false;
  }
  if (!source->accepted || source->accepted != source->taken) return false;
  if (target) memcpy(target, &value, size);
  return true;
}

static const char *parse_conversion(const char *format, struct conversion *conversion, struct set *set) {
  int width = __libc_parse_count(&format);
  u32 flags = *format == 'm' ? format++, ALLOCATES : 0;
  char length = __libc_parse_length(&format), letter = *format == 'C' || *format == 'S' ? *format | 32 : *format;
  *conversion = (struct conversion){flags, width ? width : letter == 'c', 0, length, letter};
  *set = (struct set){{-1, -1, -1, -1}};
  if (letter == 's') parse_set("^ \t-\r]", set);
  return letter == '[' ? parse_set(format + 1, set) : letter ? format : NULL;
}

int __libc_scan(struct source *source, const char *format, va_list arguments) {
  int assigned = 0;
  arguments = first_argument(arguments);
  for (; *format; format++) {
    source->limit = SIZE_MAX;
    if (isspace(*format)) {
      __libc_skip_spaces(source);
      continue;
    }
    if (*format != '%' || format[1] == '%') {
      if (*format == '%') format++, __libc_skip_spaces(source);
      int c = __libc_peek(source);
      if (c != (u8)*format) return c == EOF && !assigned ? EOF : assigned;
      __libc_advance(source);
      continue;
    }

    format++;
    int position = parse_position(&format);
    bool discard = *format == '*';
    struct conversion conversion;
    struct set set;
    if (!(format = parse_conversion(format + discard, &conversion, &set))) break;
    // A va_list is the address of the next argument, and all of these are pointers.
    void *target = discard ? NULL : position ? ((void **)arguments)[position - 1] : va_arg(arguments, void *);
    char letter = conversion.letter;
    if (letter == 'n') {
      if (target) store_integer(target, conversion.length, source->taken);
      continue;
    }

    if (letter != 'c' && letter != '[') __libc_skip_spaces(source);
    if (__libc_peek(source) == EOF) return assigned ? assigned : EOF;
    if (conversion.width) source->limit = source->taken + conversion.width;
    bool is_text = letter == 'c' || letter == 's' || letter == '[';
    if (!(is_text ? scan_text(source, &conversion, &set, target) : scan_number(source, &conversion, target))) break;
    assigned += !discard;
  }
  return assigned;
}

int vsscanf(const char *restrict text, const char *restrict format, va_list arguments) {
  struct source source = string_source(text);
  return __libc_scan(&source, format, arguments);
}

VARIADIC(sscanf(const char *restrict text, const char *restrict format, ...), vsscanf(text, format, arguments))

// The name in IR that was compiled against glibc's headers.
ALIAS(__isoc99_sscanf, sscanf);
