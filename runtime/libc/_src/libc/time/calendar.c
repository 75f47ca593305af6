// Dates. WASI tells no time zone, so local time is UTC.
#include "system.h"
#include <limits.h>
#include <string.h>
#include <time.h>

enum { DAY = 86400, ERA = 146097 }; // seconds in a day, and days in 400 years

INLINE i64 floor_divide(i64 a, int b) { return a / b - (a % b < 0); }

// Returns the days from 1970 to the start of a month, which counts from 0 and may be out of range.
static i64 days_before(i64 year, i64 month) {
  // In a year that starts in March, the leap day comes last.
  i64 carry = floor_divide(month - 2, 12);
  year += carry, month -= 2 + 12 * carry;
  i64 leap_days = floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
  return 365 * year + leap_days + (153 * month + 2) / 5 - 719468;
}

static struct tm *split(i64 time, struct tm *date) {
  i64 days = floor_divide(time, DAY), year = 1971 + floor_divide(days * 400, ERA);
  while (days_before(year, 0) > days) year--;
  if (year - 1900 < INT_MIN || year - 1900 > INT_MAX) return posix_result(EOVERFLOW), NULL;
  int seconds = time - days * DAY, month = 11;
  while (days_before(year, month) > days) month--;
  struct tm fields = {.tm_sec = seconds % 60,
                      .tm_min = seconds / 60 % 60,
                      .tm_hour = seconds / 3600,
                      .tm_mday = days - days_before(year, month) + 1,
                      .tm_mon = month,
                      .tm_year = year - 1900,
                      .tm_wday = (days % 7 + 11) % 7,
                      .tm_yday = days - days_before(year, 0),
                      .tm_zone = "UTC"};
  // After the nine standard members, Linux and macOS have a long offset and the zone. Windows has nothing.
  memcpy(date, &fields, WIDE ? 9 * sizeof(int) : sizeof fields);
  if (WIDE && LONG_BITS == 64) ((long *)date)[5] = 0, ((const char **)date)[6] = fields.tm_zone;
  return date;
}

static PER_THREAD i64 shared[8]; // room for any host's struct tm

struct tm *gmtime_r(const time_t *restrict time, struct tm *restrict date) { return split(*time, date); }
struct tm *gmtime(const time_t *time) { return split(*time, (struct tm *)shared); }
ALIAS(localtime_r, gmtime_r);
ALIAS(localtime, gmtime);

i64 __libc_seconds_of(const struct tm *date) {
  i64 days = days_before(date->tm_year + 1900ll, date->tm_mon) + date->tm_mday - 1;
  return days * DAY + date->tm_hour * 3600ll + date->tm_min * 60ll + date->tm_sec;
}

time_t mktime(struct tm *date) {
  i64 time = __libc_seconds_of(date);
  return split(time, date) ? time : -1;
}
ALIAS(timegm, mktime);

void tzset(void) {}
