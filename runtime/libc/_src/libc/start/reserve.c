#include "system.h"

// Holds the usual arguments and environment.
enum { POOL_WORDS = 512 };

// Null unless something else has linked it.
__attribute__((weak)) void *malloc(size_t);

void *__libc_reserve(size_t size) {
  static size_t pool[POOL_WORDS];
  static size_t used;
  DEFINE_LOCK(taking);
  LOCKED(taking);
  size_t words = size / sizeof *pool + 1;
  if (words <= POOL_WORDS - used) {
    used += words;
    return pool + used - words;
  }
  // A program's own malloc may take all pages for its own.
  void *block = malloc ? malloc(size) : grow_memory(size / WASM_PAGE + 1);
  if (!block) __builtin_trap();
  return block;
}
