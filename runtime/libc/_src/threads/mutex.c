// Mutexes and conditions. Their types are wasi-libc's, and all zeros is a new one.
#include "futex.h"
#include "system.h"
#include <pthread.h>

struct mutex {
  int type;
  struct lock lock;
};

enum { DYING = 1 << 30 }; // added to the waiters of a condition

struct condition {
  _Atomic int signals, waiters;
  clockid_t clock; // null for the time of day
};

static_assert(sizeof(struct mutex) <= sizeof(pthread_mutex_t) && sizeof(struct condition) <= sizeof(pthread_cond_t));

int pthread_mutexattr_init(pthread_mutexattr_t *attributes) { return attributes->__attr = 0; }
int pthread_mutexattr_destroy(pthread_mutexattr_t *) { return 0; }

int pthread_mutexattr_settype(pthread_mutexattr_t *attributes, int type) {
  if ((unsigned)type > PTHREAD_MUTEX_ERRORCHECK) return EINVAL;
  attributes->__attr = type;
  return 0;
}

int pthread_mutex_init(pthread_mutex_t *restrict mutex, const pthread_mutexattr_t *restrict attributes) {
  *(struct mutex *)mutex = (struct mutex){.type = attributes ? attributes->__attr : 0};
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t *) { return 0; }

INLINE bool would_deadlock(struct mutex *m) { return m->type != PTHREAD_MUTEX_RECURSIVE && owns(&m->lock); }

int pthread_mutex_lock(pthread_mutex_t *mutex) {
  struct mutex *m = (struct mutex *)mutex;
  if (would_deadlock(m)) {
    if (m->type == PTHREAD_MUTEX_ERRORCHECK) return EDEADLK;
    __builtin_trap(); // few callers look at the result, and a backtrace tells more than a hang
  }
  __libc_lock(&m->lock);
  return 0;
}

int pthread_mutex_trylock(pthread_mutex_t *mutex) {
  struct mutex *m = (struct mutex *)mutex;
  return !would_deadlock(m) && __libc_try_lock(&m->lock, false, 0) ? 0 : EBUSY;
}

INLINE bool may_unlock(struct mutex *m) { return m->type == PTHREAD_MUTEX_NORMAL || owns(&m->lock); }

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  struct mutex *m = (struct mutex *)mutex;
  if (!may_unlock(m)) return EPERM;
  if (m->lock.depth) __libc_unlock(&m->lock);
  return 0;
}

INLINE bool is_valid(const struct timespec *time) { return (unsigned long)time->tv_nsec < BILLION; }

// Returns the nanoseconds that are left, or as many as one wait can take.
static i64 until(const struct timespec *end, clockid_t clock) {
  struct timespec now;
  clock_gettime(clock ?: CLOCK_REALTIME, &now);
  if (end->tv_sec < now.tv_sec) return 0;
  return MAX(MIN(end->tv_sec - now.tv_sec, INT32_MAX) * BILLION + end->tv_nsec - now.tv_nsec, 0);
}

int pthread_mutex_timedlock(pthread_mutex_t *restrict mutex, const struct timespec *restrict end) {
  struct mutex *m = (struct mutex *)mutex;
  if (would_deadlock(m)) return EDEADLK;
  if (__libc_try_lock(&m->lock, false, 0)) return 0;
  if (!is_valid(end)) return EINVAL;
  for (i64 left; (left = until(end, NULL));)
    if (__libc_try_lock(&m->lock, true, left)) return 0;
  return ETIMEDOUT;
}

int pthread_condattr_init(pthread_condattr_t *attributes) { return attributes->__attr = 0; }
int pthread_condattr_destroy(pthread_condattr_t *) { return 0; }

int pthread_condattr_setclock(pthread_condattr_t *attributes, clockid_t clock) {
  attributes->__attr = (uintptr_t)clock;
  return 0;
}

int pthread_cond_init(pthread_cond_t *restrict condition, const pthread_condattr_t *restrict attributes) {
  *(struct condition *)condition = (struct condition){.clock = attributes ? (clockid_t)attributes->__attr : NULL};
  return 0;
}

INLINE void await(struct condition *c, pthread_mutex_t *mutex, i64 nanoseconds) {
  c->waiters++;
  int seen = c->signals;
  pthread_mutex_unlock(mutex);
  __libc_wait(&c->signals, seen, nanoseconds);
  if (--c->waiters == DYING) wake_all(&c->waiters); // from here on the condition may be gone
  pthread_mutex_lock(mutex);
}

int pthread_cond_wait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex) {
  if (!may_unlock((struct mutex *)mutex)) return EPERM;
  await((struct condition *)condition, mutex, FOREVER);
  return 0;
}

int pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                           const struct timespec *restrict end) {
  if (!may_unlock((struct mutex *)mutex)) return EPERM;
  if (!is_valid(end)) return EINVAL;
  struct condition *c = (struct condition *)condition;
  clockid_t clock = c->clock;
  await(c, mutex, until(end, clock));
  return until(end, clock) ? 0 : ETIMEDOUT;
}

INLINE int rouse(pthread_cond_t *condition, u32 threads) {
  struct condition *c = (struct condition *)condition;
  if (c->waiters) c->signals++, wake(&c->signals, threads);
  return 0;
}

int pthread_cond_signal(pthread_cond_t *condition) { return rouse(condition, 1); }
int pthread_cond_broadcast(pthread_cond_t *condition) { return rouse(condition, UINT32_MAX); }

// A thread that has been signalled may not even have begun to wait. If the memory were used again
// before it has looked, it could find the count that it had seen there, and sleep for ever.
int pthread_cond_destroy(pthread_cond_t *condition) {
  struct condition *c = (struct condition *)condition;
  for (int waiters; (waiters = c->waiters |= DYING) != DYING;) {
    pthread_cond_broadcast(condition); // as at an exit, some may never have been signalled
    __libc_wait(&c->waiters, waiters, BILLION / 1000);
  }
  return 0;
}
