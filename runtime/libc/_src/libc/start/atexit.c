#include "system.h"
#include <stdlib.h>

// C promises 32 handlers; those need no allocation.
enum { GROUP_SIZE = 32 };

struct handler {
  void (*run)(void *);
  void *argument;
};

static struct group {
  struct group *older;
  size_t count;
  struct handler handlers[GROUP_SIZE];
} first, *newest = &first;
DEFINE_LOCK(handlers);

int __cxa_atexit(void (*run)(void *), void *argument, [[maybe_unused]] void *module) {
  LOCKED(handlers);
  if (newest->count == GROUP_SIZE) {
    struct group *group = malloc(sizeof *group);
    if (!group) return -1;
    group->older = newest, group->count = 0;
    newest = group;
  }
  newest->handlers[newest->count++] = (struct handler){run, argument};
  return 0;
}

// The destructors of thread-local objects, which run before all other handlers.
static PER_THREAD struct thread_handler {
  struct thread_handler *older;
  struct handler handler;
} *thread_local_objects;

int __cxa_thread_atexit(void (*run)(void *), void *argument, [[maybe_unused]] void *module) {
  struct thread_handler *node = malloc(sizeof *node);
  if (!node) abort(); // compiled code does not look at the result
  *node = (struct thread_handler){thread_local_objects, {run, argument}};
  thread_local_objects = node;
  return 0;
}

// Wasm checks signatures, so a handler without a parameter cannot be given one.
static void run_plain(void *handler) { ((void (*)(void))handler)(); }

int atexit(void (*handler)(void)) { return __cxa_atexit(run_plain, (void *)handler, NULL); }

#ifdef THREADS
void __libc_run_thread_handlers(void) {
  for (struct thread_handler *node; (node = thread_local_objects); free(node)) {
    thread_local_objects = node->older;
    node->handler.run(node->handler.argument);
  }
}
#endif

// A handler may register others, which run next.
void __libc_run_exit_handlers(void) {
  for (struct handler *handler;; handler->run(handler->argument)) {
    LOCKED(handlers);
    while (!newest->count && newest->older) newest = newest->older;
    if (thread_local_objects) {
      handler = &thread_local_objects->handler;
      thread_local_objects = thread_local_objects->older;
    } else if (newest->count) {
      handler = &newest->handlers[--newest->count];
    } else {
      return;
    }
#ifdef THREADS
    static PER_THREAD struct handler copy;
    copy = *handler, handler = &copy; // once the lock is free, another thread may register one in its place
#endif
  }
}

OPTIONAL(__libc_flush)

// The linker calls this when a program's own _start returns.
void __wasm_call_dtors(void) {
  __libc_run_exit_handlers();
  __libc_flush();
}
