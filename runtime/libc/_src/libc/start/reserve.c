#include "system.h"

// Holds the usual arguments and environment; longer ones get pages of their own.
enum { POOL_WORDS = 512 };

void *__libc_reserve(size_t size) {
  static u32 pool[POOL_WORDS];
  static size_t used;
  size_t words = size / sizeof *pool + 1;
  if (words <= POOL_WORDS - used) {
    used += words;
    return pool + used - words;
  }
  char *pages = grow_memory(size / WASM_PAGE + 1);
  if (!pages) __builtin_trap();
  return pages;
}
