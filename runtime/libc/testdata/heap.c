// Exercises the allocator. Each export returns zero, or the line of a failed check.
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define EXPORT(name) __attribute__((export_name(#name))) int name
#define CHECK(condition) if (!(condition)) return __LINE__

enum { SLOTS = 2000, PAGE = 65536 };

static struct slot {
  unsigned char *bytes, mark;
  size_t size;
} slots[SLOTS], foreign[16];
static int foreign_count;

static uint32_t below(uint32_t n) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 33) % n;
}

static int holds(const unsigned char *bytes, size_t n, unsigned char mark) {
  return !n || (bytes[0] == mark && !memcmp(bytes, bytes + 1, n - 1));
}

// Grows the memory behind the allocator's back.
EXPORT(intrude)(void) {
  unsigned char *page = (unsigned char *)(__builtin_wasm_memory_grow(0, 1) * PAGE);
  foreign[foreign_count++] = (struct slot){memset(page, 0xa5, PAGE), 0xa5, PAGE};
  return 0;
}

EXPORT(churn)(int operations) {
  while (operations--) {
    struct slot *slot = &slots[below(SLOTS)];
    CHECK(holds(slot->bytes, slot->size, slot->mark));
    size_t size = below(below(10) ? 300 : below(30) ? 3000 : 100000), alignment = 16;
    int operation = below(8);
    if (operation >= 2) free(slot->bytes);
    if (operation < 2) {
      slot->bytes = realloc(slot->bytes, size);
      CHECK(holds(slot->bytes, size < slot->size ? size : slot->size, slot->mark));
    } else if (operation == 2) {
      slot->bytes = calloc(size, 1);
      CHECK(holds(slot->bytes, size, 0));
    } else if (operation == 3) {
      CHECK(!posix_memalign((void **)&slot->bytes, alignment <<= below(9), size));
    } else {
      slot->bytes = malloc(size);
    }
    CHECK(slot->bytes && (uintptr_t)slot->bytes % alignment == 0 && malloc_usable_size(slot->bytes) >= size);
    memset(slot->bytes, slot->mark = below(256), slot->size = size);
  }
  for (int i = 0; i < foreign_count; i++) CHECK(holds(foreign[i].bytes, PAGE, foreign[i].mark));
  return 0;
}

// Fills the memory, which must be limited to the given size, with small blocks;
// once they are freed, nearly all of it must serve one large block.
EXPORT(merge)(size_t room) {
  void **chain = NULL, **block;
  size_t total = 0;
  for (size_t size; (block = malloc(size = 4 + below(400))); chain = block, total += size) *block = chain;
  CHECK(errno == ENOMEM && total > room * 0.9);
  for (; chain; chain = block) block = *chain, free(chain);
  CHECK(block = malloc(room - PAGE));
  free(block);
  return 0;
}

// A block at the end of the heap grows in place, so it can reach the limit.
EXPORT(extend)(size_t room) {
  char *block = NULL;
  for (size_t size = 1000; size < room - PAGE; size += 1000) CHECK(block = realloc(block, size));
  return 0;
}

EXPORT(refuse)(void) {
  char *block = strdup("kept");
  for (size_t size = SIZE_MAX; size > SIZE_MAX - 8 * PAGE; size -= 4093)
    CHECK(!malloc(size) && !realloc(block, size) && !aligned_alloc(4096, size));
  CHECK(!calloc(0x10000, 0x10001) && errno == ENOMEM);
  CHECK(posix_memalign((void **)&block, 24, 1) == EINVAL && !strcmp(block, "kept"));
  return 0;
}
