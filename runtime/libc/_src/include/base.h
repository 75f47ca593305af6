// Types and attributes that every part of the library uses.
#pragma once

#include "host.h"
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int64_t i64;
typedef unsigned __int128 u128;
typedef __int128 i128;

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP_TO_INT(n) MAX(MIN(n, INT32_MAX), INT32_MIN)
#define COUNT(array) (sizeof(array) / sizeof *(array))

// Gives a function of this file a second name.
#define ALIAS(name, target) __typeof__(target) name __attribute__((alias(#target)))

// Marks a function that its neighbours must call rather than inline, because
// a program that replaces it expects them to follow.
#define REPLACEABLE __attribute__((weak))

// Defines a function that does nothing, unless the member with the real one is
// linked for some other reason.
#define OPTIONAL(name) __attribute__((weak)) void name(void) {}

enum { WASM_PAGE = 65536 };

// Adds pages to the memory and returns their start, or NULL.
INLINE char *grow_memory(size_t pages) {
  size_t old = add_pages(pages);
  return old == SIZE_MAX ? NULL : (char *)(old * WASM_PAGE);
}
