// Dates as text, in the "C" locale.
#include "lock.h"
#include <string.h>
#include <time.h>

i64 __libc_seconds_of(const struct tm *date);

// Counts on when the room has run out.
struct text {
  char *start;
  size_t used, room;
};

static void put(struct text *out, char c) {
  if (out->used++ < out->room) out->start[out->used - 1] = c;
}

// A pad of '-' is none.
static void put_number(struct text *out, i64 n, int width, char pad) {
  char digits[20];
  int count = 0;
  for (u64 rest = n < 0 ? -(u64)n : (u64)n; !count || rest; rest /= 10) digits[count++] = '0' + rest % 10;
  if (n < 0) put(out, '-'), width--;
  for (; pad != '-' && width > count; width--) put(out, pad == '_' ? ' ' : '0');
  while (count) put(out, digits[--count]);
}

static void put_name(struct text *out, const char *names, unsigned index, unsigned count, size_t most) {
  if (index >= count) return put(out, '-');
  while (index) index -= *names++ == ' ';
  for (; most && *names > ' '; most--) put(out, *names++);
}

static int days_in(i64 year) { return 365 + (year % 4 == 0 && (year % 100 || year % 400 == 0)); }

// ISO 8601 gives a week to the year that its Thursday is in.
static int iso_week(const struct tm *date, i64 *year) {
  int thursday = date->tm_yday - (date->tm_wday + 6) % 7 + 3;
  if (thursday < 0) thursday += days_in(--*year);
  else if (thursday >= days_in(*year)) thursday -= days_in((*year)++);
  return thursday / 7 + 1;
}

static const char *expansion(char letter) {
  switch (letter) {
  case 'c': return "%a %b %e %T %Y";
  case 'D':
  case 'x': return "%m/%d/%y";
  case 'F': return "%Y-%m-%d";
  case 'n': return "\n";
  case 'r': return "%I:%M:%S %p";
  case 'R': return "%H:%M";
  case 't': return "\t";
  case 'T':
  case 'X': return "%H:%M:%S";
  case 'z': return "+0000";
  case 'Z': return "UTC";
  }
  return NULL;
}

// Returns false for a conversion that it does not know.
static bool convert(struct text *out, char letter, char pad, const struct tm *date) {
  static const char days[] = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
  static const char months[] = "January February March April May June July August September October November December";
  i64 n, year = date->tm_year + 1900ll, iso_year = year;
  int width = 2, week = iso_week(date, &iso_year);
  switch (letter) {
  case 'a':
  case 'A': return put_name(out, days, date->tm_wday, 7, letter == 'A' ? SIZE_MAX : 3), true;
  case 'b':
  case 'B':
  case 'h': return put_name(out, months, date->tm_mon, 12, letter == 'B' ? SIZE_MAX : 3), true;
  case 'p':
  case 'P': return put_name(out, "AM PM am pm", (date->tm_hour >= 12) + 2 * (letter == 'P'), 4, 2), true;
  case '%': return put(out, '%'), true;
  case 'C': n = year / 100; break;
  case 'd':
  case 'e': n = date->tm_mday; break;
  case 'g': n = (iso_year % 100 + 100) % 100; break;
  case 'G': n = iso_year, width = 4; break;
  case 'H':
  case 'k': n = date->tm_hour; break;
  case 'I':
  case 'l': n = (date->tm_hour + 11) % 12 + 1; break;
  case 'j': n = date->tm_yday + 1, width = 3; break;
  case 'm': n = date->tm_mon + 1; break;
  case 'M': n = date->tm_min; break;
  case 's': n = __libc_seconds_of(date), width = 1; break;
  case 'S': n = date->tm_sec; break;
  case 'u': n = date->tm_wday ?: 7, width = 1; break;
  case 'U': n = (date->tm_yday + 7 - date->tm_wday) / 7; break;
  case 'V': n = week; break;
  case 'w': n = date->tm_wday, width = 1; break;
  case 'W': n = (date->tm_yday + 7 - (date->tm_wday + 6) % 7) / 7; break;
  case 'y': n = (year % 100 + 100) % 100; break;
  case 'Y': n = year, width = 4; break;
  default: return false;
  }
  put_number(out, n, width, pad ?: strchr("ekl", letter) ? '_' : '0');
  return true;
}

static bool write_date(struct text *out, const char *format, const struct tm *date) {
  for (; *format; format++) {
    if (*format != '%') {
      put(out, *format);
      continue;
    }
    char pad = *++format && strchr("-_0", *format) ? *format++ : 0;
    format += *format == 'E' || *format == 'O';
    const char *other = expansion(*format);
    if (!(other ? write_date(out, other, date) : convert(out, *format, pad, date))) return false;
  }
  return true;
}

size_t strftime(char *restrict start, size_t room, const char *restrict format, const struct tm *restrict date) {
  struct text out = {start, 0, room};
  bool whole = write_date(&out, format, date) && out.used < room;
  if (room) start[MIN(out.used, room - 1)] = 0;
  return whole ? out.used : 0;
}

enum { ASCTIME_SIZE = 26 };
static PER_THREAD char shared[ASCTIME_SIZE];

char *asctime_r(const struct tm *restrict date, char *restrict text) {
  return date && strftime(text, ASCTIME_SIZE, "%a %b %e %T %-Y\n", date) ? text : NULL;
}

char *asctime(const struct tm *date) { return asctime_r(date, shared); }
char *ctime_r(const time_t *time, char *text) { return asctime_r(gmtime_r(time, (struct tm *)(i64[8]){}), text); }
char *ctime(const time_t *time) { return ctime_r(time, shared); }
