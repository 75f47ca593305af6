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

int __cxa_atexit(void (*run)(void *), void *argument, [[maybe_unused]] void *module) {
  if (newest->count == GROUP_SIZE) {
    struct group *group = malloc(sizeof *group);
    if (!group) return -1;
    group->older = newest, group->count = 0;
    newest = group;
  }
  newest->handlers[newest->count++] = (struct handler){run, argument};
  return 0;
}
ALIAS(__cxa_thread_atexit, __cxa_atexit);

// Wasm checks signatures, so a handler without a parameter cannot be given one.
static void run_plain(void *handler) { ((void (*)(void))handler)(); }

int atexit(void (*handler)(void)) { return __cxa_atexit(run_plain, (void *)handler, NULL); }

// A handler may register others, which run next.
void __libc_run_exit_handlers(void) {
  for (;;) {
    if (newest->count) {
      struct handler handler = newest->handlers[--newest->count];
      handler.run(handler.argument);
    } else if (newest->older) {
      newest = newest->older;
    } else {
      return;
    }
  }
}
