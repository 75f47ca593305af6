// Clocks and sleeping.
#include "system.h"
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

struct __clockid {
  u32 id;
};

// Hosts seldom have clocks of CPU time; with one thread, elapsed time is close.
const struct __clockid _CLOCK_REALTIME = {__WASI_CLOCKID_REALTIME};
const struct __clockid _CLOCK_MONOTONIC = {__WASI_CLOCKID_MONOTONIC};
const struct __clockid _CLOCK_PROCESS_CPUTIME_ID = {__WASI_CLOCKID_MONOTONIC};
const struct __clockid _CLOCK_THREAD_CPUTIME_ID = {__WASI_CLOCKID_MONOTONIC};

// A 64-bit host numbers its clocks, and gives 0 to the one of the calendar.
INLINE u32 wasi_clock(clockid_t clock) { return WIDE ? clock != 0 : clock->id; }
#define CALENDAR (WIDE ? 0 : CLOCK_REALTIME)

int clock_gettime(clockid_t clock, struct timespec *now) {
  u64 nanoseconds;
  if (posix_result(__libc_clock_time_get(wasi_clock(clock), 1, &nanoseconds))) return -1;
  *now = to_timespec(nanoseconds);
  return 0;
}

int clock_getres(clockid_t clock, struct timespec *resolution) {
  u64 nanoseconds;
  if (posix_result(__libc_clock_res_get(wasi_clock(clock), &nanoseconds))) return -1;
  if (resolution) *resolution = to_timespec(nanoseconds);
  return 0;
}

int timespec_get(struct timespec *now, int base) {
  return base == TIME_UTC && !clock_gettime(CALENDAR, now) ? base : 0;
}

time_t time(time_t *result) {
  struct timespec now = {-1, 0};
  clock_gettime(CALENDAR, &now);
  if (result) *result = now.tv_sec;
  return now.tv_sec;
}

int gettimeofday(struct timeval *restrict result, void *restrict) {
  struct timespec now;
  if (clock_gettime(CALENDAR, &now)) return -1;
  if (result) *result = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
  return 0;
}

double difftime(time_t end, time_t start) { return end - start; }

OPTIONAL(__libc_flush)

static int wait_for(u64 nanoseconds) {
  __libc_flush();
  __wasi_subscription_t timer = {
      .u = {__WASI_EVENTTYPE_CLOCK, {.clock = {.id = __WASI_CLOCKID_MONOTONIC, .timeout = nanoseconds}}}};
  __wasi_event_t event;
  u32 count;
  return posix_result(__libc_poll_oneoff(&timer, &event, 1, &count) ?: event.error);
}

// Nothing interrupts a sleep, so no time is ever left over.
int nanosleep(const struct timespec *span, struct timespec *) {
  if (span->tv_sec < 0 || (unsigned long)span->tv_nsec >= BILLION) return posix_result(EINVAL);
  return wait_for(MIN(span->tv_sec, UINT32_MAX) * BILLION + span->tv_nsec);
}

int usleep(useconds_t microseconds) { return wait_for(microseconds * 1000ull); }
unsigned sleep(unsigned seconds) { return wait_for((u64)seconds * BILLION) ? seconds : 0; }
