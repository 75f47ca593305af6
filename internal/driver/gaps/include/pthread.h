/* For a wasi-libc without this header: what a library needs to be safe for threads, in a program that has one.
   The rest stays undeclared, so that probes for threads fail. */
#ifdef __IRWASM_WANTS_THREADS /* -pthread: a program that would start one must not link. */
#define pthread_create __irwasm_start_thread
#endif

#if __has_include_next(<pthread.h>)
#include_next <pthread.h>
#elif !defined(_PTHREAD_H)
#define _PTHREAD_H

#include <errno.h>
#include <sched.h>
#include <sys/types.h>
#include <time.h>

#define PTHREAD_MUTEX_NORMAL 0
#define PTHREAD_MUTEX_DEFAULT 0
#define PTHREAD_MUTEX_RECURSIVE 1
#define PTHREAD_MUTEX_ERRORCHECK 2
#define PTHREAD_MUTEX_INITIALIZER {{{0}}}
#define PTHREAD_ONCE_INIT 0

#define __IRWASM_INLINE static __inline __attribute__((__unused__))
#define __IRWASM_TYPE __m->__u.__i[0]
#define __IRWASM_DEPTH __m->__u.__i[1]

__IRWASM_INLINE int pthread_mutexattr_init(pthread_mutexattr_t *__a) { return __a->__attr = 0; }
__IRWASM_INLINE int pthread_mutexattr_destroy(pthread_mutexattr_t *__a) { return 0; }
__IRWASM_INLINE int pthread_mutexattr_settype(pthread_mutexattr_t *__a, int __type) {
  return (unsigned)__type > PTHREAD_MUTEX_ERRORCHECK ? EINVAL : (__a->__attr = __type, 0);
}

__IRWASM_INLINE int pthread_mutex_init(pthread_mutex_t *__m, const pthread_mutexattr_t *__a) {
  __IRWASM_TYPE = __a ? __a->__attr : 0;
  return __IRWASM_DEPTH = 0;
}
__IRWASM_INLINE int pthread_mutex_destroy(pthread_mutex_t *__m) { return __IRWASM_DEPTH ? EBUSY : 0; }
__IRWASM_INLINE int pthread_mutex_trylock(pthread_mutex_t *__m) {
  return __IRWASM_DEPTH && __IRWASM_TYPE != PTHREAD_MUTEX_RECURSIVE ? EBUSY : (__IRWASM_DEPTH++, 0);
}
__IRWASM_INLINE int pthread_mutex_lock(pthread_mutex_t *__m) { return pthread_mutex_trylock(__m) ? EDEADLK : 0; }
__IRWASM_INLINE int pthread_mutex_unlock(pthread_mutex_t *__m) { return __IRWASM_DEPTH ? (__IRWASM_DEPTH--, 0) : EPERM; }

__IRWASM_INLINE int pthread_once(pthread_once_t *__done, void (*__run)(void)) {
  if (!*__done) __run();
  *__done = 1;
  return 0;
}

__IRWASM_INLINE pthread_t pthread_self(void) { return (pthread_t)1; }
__IRWASM_INLINE int pthread_equal(pthread_t __s, pthread_t __t) { return __s == __t; }
int pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *)
#ifdef __IRWASM_WANTS_THREADS
    __asm__("__irwasm_start_thread");
#else
    __asm__("__irwasm_refuse_thread"); /* a probe for the plain name must fail */
#endif
__IRWASM_INLINE int pthread_join(pthread_t __t, void **__result) { return __t == pthread_self() ? EDEADLK : ESRCH; }

#undef __IRWASM_INLINE
#undef __IRWASM_TYPE
#undef __IRWASM_DEPTH

#endif
