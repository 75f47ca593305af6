// The allocation functions that are built on others. They stand apart so that
// they follow a program's own malloc.
#include "base.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A product that overflows becomes a size that no allocator grants.
INLINE size_t array_size(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? SIZE_MAX : size;
}

void *calloc(size_t count, size_t size) {
  void *array = malloc(array_size(count, size));
  return array ? memset(array, 0, count * size) : NULL;
}

void *reallocarray(void *old, size_t count, size_t size) { return realloc(old, array_size(count, size)); }

void *memalign(size_t alignment, size_t size) { return aligned_alloc(alignment, size); }

int posix_memalign(void **result, size_t alignment, size_t size) {
  if (alignment < sizeof(void *) || alignment & (alignment - 1)) return host_error(EINVAL);
  void *block = aligned_alloc(alignment, size);
  if (!block) return host_error(ENOMEM);
  *result = block;
  return 0;
}
