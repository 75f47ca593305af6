// Threads, by the convention of wasi-threads. Each has one block from malloc:
//
//   guard | stack | struct __pthread | thread-local data
#include "futex.h"
#include "system.h"
#include <pthread.h>
#include <stdlib.h>

// The build makes a hyphen of the underscore, which the assembler would not take.
__attribute__((import_module("wasi"), import_name("thread_spawn"))) int __libc_spawn(void *argument);
int WASI(sched_yield)(void);
void __wasm_init_tls(void *);
extern char __stack_low, __stack_high;

__asm__(".globaltype __stack_pointer, i32\n.globaltype __irwasm_stack_limit, i32");

enum : size_t {
  // A function that calls none may use 2 KiB below the stack pointer without moving it.
  GUARD = 4096,
  SMALLEST_STACK = 2048,
  LARGEST_STACK = 1u << 31,
};

enum { JOINABLE, DETACHED, ENDED };

struct __pthread {
  _Alignas(16) _Atomic int state;
  void *(*run)(void *);
  void *value; // the argument, and then the result
  char *block;
  pthread_t next_ended;
};

struct attributes {
  size_t stack_size; // 0 for that of the first thread
  int detached;
};

static _Thread_local pthread_t self;

// A detached thread cannot free the stack that it runs on. The next pthread_create does.
static _Atomic(pthread_t) ended;

OPTIONAL(__libc_run_thread_handlers)
OPTIONAL(__libc_run_key_destructors)

// It stands apart so that no address of thread-local data is computed before there is any.
static NOINLINE void live(pthread_t t) {
  self = t;
  t->value = t->run(t->value);
  __libc_run_thread_handlers();
  __libc_run_key_destructors();
}

// This function has no frame: at first it has no stack, and at last another thread may have freed that.
__attribute__((export_name("wasi_thread_start"))) void __libc_start_thread(int, pthread_t t) {
  __asm__ volatile("local.get %0\nglobal.set __irwasm_stack_limit\nlocal.get %1\nglobal.set __stack_pointer"
                   :
                   : "r"(t->block + GUARD), "r"(t));
  size_t align = __builtin_wasm_tls_align();
  __wasm_init_tls((void *)(((uintptr_t)(t + 1) + align - 1) & -align));
  live(t);
  if (swap(&t->state, ENDED) != DETACHED) return wake_all(&t->state);
  t->next_ended = ended;
  while (!__c11_atomic_compare_exchange_weak(&ended, &t->next_ended, t, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {}
}

int pthread_create(pthread_t *restrict result, const pthread_attr_t *restrict given, void *(*run)(void *),
                   void *restrict argument) {
  for (pthread_t t = __c11_atomic_exchange(&ended, NULL, __ATOMIC_SEQ_CST), next; t; t = next)
    next = t->next_ended, free(t->block);

  struct attributes a = given ? *(const struct attributes *)given : (struct attributes){};
  size_t below = GUARD + ((a.stack_size ?: (uintptr_t)&__stack_high - (uintptr_t)&__stack_low) + 15) / 16 * 16;
  size_t above = sizeof(struct __pthread) + __builtin_wasm_tls_align() + __builtin_wasm_tls_size();
  char *block = malloc(__builtin_elementwise_add_sat(below, above));
  if (!block) return EAGAIN;
  pthread_t t = *result = (pthread_t)(block + below);
  *t = (struct __pthread){.state = a.detached ? DETACHED : JOINABLE, .run = run, .value = argument, .block = block};
  if (__libc_spawn(t) >= 0) return 0;
  free(block);
  return EAGAIN;
}

int pthread_join(pthread_t t, void **result) {
  if (t == pthread_self()) return EDEADLK;
  if (t->state == DETACHED) return EINVAL;
  while (t->state != ENDED) __libc_wait(&t->state, JOINABLE, FOREVER);
  if (result) *result = t->value;
  free(t->block);
  return 0;
}

int pthread_detach(pthread_t t) { return swap_if(&t->state, JOINABLE, DETACHED) ? 0 : pthread_join(t, NULL); }

pthread_t pthread_self(void) {
  static struct __pthread first;
  return self ?: &first;
}

int pthread_equal(pthread_t a, pthread_t b) { return a == b; }

int sched_yield(void) { return posix_result(__libc_sched_yield()); }

// A host calls this on a thread that may not block, or on which it has work to do while the program waits.
__attribute__((export_name("__irwasm_never_block"))) void __libc_never_block(void) {
  __libc_instead_of_waiting = __libc_sched_yield;
}

int pthread_attr_init(pthread_attr_t *attributes) {
  *attributes = (pthread_attr_t){};
  return 0;
}

int pthread_attr_destroy(pthread_attr_t *) { return 0; }

int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size) {
  if (size < SMALLEST_STACK || size > LARGEST_STACK) return EINVAL;
  ((struct attributes *)attributes)->stack_size = size;
  return 0;
}

int pthread_attr_setdetachstate(pthread_attr_t *attributes, int state) {
  if ((unsigned)state > PTHREAD_CREATE_DETACHED) return EINVAL;
  ((struct attributes *)attributes)->detached = state;
  return 0;
}
