#include "futex.h"
#include <errno.h>
#include <pthread.h>

// The least that POSIX allows.
enum { KEYS = 128, DESTRUCTOR_ROUNDS = 4 };

// A key's age is odd while it exists. A value counts only if it is as old, so a new key starts null in every thread.
static struct {
  _Atomic int age;
  void (*_Atomic destroy)(void *);
} keys[KEYS];

static _Thread_local struct {
  int age;
  void *pointer;
} values[KEYS];

int pthread_key_create(pthread_key_t *key, void (*destroy)(void *)) {
  for (u32 i = 0; i < KEYS; i++) {
    int age = keys[i].age & ~1;
    if (!swap_if(&keys[i].age, age, age + 1)) continue;
    keys[i].destroy = destroy, *key = i;
    return 0;
  }
  return EAGAIN;
}

INLINE bool exists(pthread_key_t key) { return key < KEYS && keys[key].age & 1; }

int pthread_key_delete(pthread_key_t key) { return exists(key) ? keys[key].age++, 0 : EINVAL; }

void *pthread_getspecific(pthread_key_t key) {
  return key < KEYS && values[key].age == keys[key].age ? values[key].pointer : NULL;
}

int pthread_setspecific(pthread_key_t key, const void *pointer) {
  if (!exists(key)) return EINVAL;
  values[key].age = keys[key].age, values[key].pointer = (void *)pointer;
  return 0;
}

void __libc_run_key_destructors(void) {
  for (u32 i = 0; i < DESTRUCTOR_ROUNDS * KEYS; i++) {
    void (*destroy)(void *) = keys[i % KEYS].destroy;
    void *pointer = pthread_getspecific(i % KEYS);
    if (pointer && destroy) values[i % KEYS].pointer = NULL, destroy(pointer);
  }
}
