// Guards of static locals, for one thread. Compiled code tests the first byte itself.
#include "base.h"
#include <stdlib.h>

struct guard {
  bool done, running;
};

int __cxa_guard_acquire(struct guard *guard) {
  if (guard->done) return 0;
  if (guard->running) abort(); // the initializer needs its own result
  guard->running = true;
  return 1;
}

void __cxa_guard_release(struct guard *guard) { *guard = (struct guard){.done = true}; }
void __cxa_guard_abort(struct guard *guard) { guard->running = false; }
