// The allocator: blocks with boundary tags, free ones binned by size.
//
// A block is named by its payload, which is 16-byte aligned. The word before
// the payload is the header: the distance to the next block, and two flags.
// A free block holds its list links, and its size again in its last word.
// No two free blocks are adjacent. A used block of size zero ends each stretch
// of memory, so pages that others add between stretches are never touched.
//
// Two shortcuts serve small requests, with blocks that count as used: freed
// ones wait unmerged in a cache, and new ones are cut from a reserve. Both are
// given back before the memory grows. Each operation takes amortized constant time.
//
// If a program replaces malloc, this heap never starts. That tells the functions
// which it has not replaced that a block has no header of ours.
#include "lock.h"
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum : size_t {
  GRAIN = 4 * sizeof(size_t),
  HEADER = sizeof(size_t),
  FREE = 1,
  AFTER_FREE = 2,
  BINS = 128,
  // Nodes, short strings and small objects: nearly all requests.
  LARGEST_CACHED = 256,
  // Makes refills rare, yet hides little memory from large requests.
  RESERVE_SIZE = 8192,
  // How many blocks of nearly the right size to try before splitting a larger one.
  FIT_TRIES = 8,
  // Growing may copy the whole memory, so grow by at least this fraction of it.
  GROWTH_DIVISOR = 8,
  // Keeps sums of sizes from wrapping.
  LARGEST_REQUEST = UINT32_MAX - 4 * WASM_PAGE,
};

typedef struct block {
  struct block *next, *previous;
} block;

extern char __heap_base;

static block *bins[BINS];
static u64 occupied[BINS / 64];
static block *cache[LARGEST_CACHED / GRAIN + 1];
static block *reserve;
static block *heap_end; // the block that ends the newest stretch; 4 GiB wraps to null
static bool started;
DEFINE_LOCK(heap);

INLINE size_t *header(block *b) { return (size_t *)b - 1; }
INLINE size_t *footer_before(block *b) { return (size_t *)b - 2; }
INLINE size_t size_of(block *b) { return *header(b) & -GRAIN; }
INLINE block *offset(block *b, size_t bytes) { return (block *)((uintptr_t)b + bytes); }
INLINE size_t size_for(size_t request) { return (request + HEADER + GRAIN - 1) & -GRAIN; }
INLINE size_t free_before(block *b) { return *header(b) & AFTER_FREE ? *footer_before(b) : 0; }

// Four bins for each power of two; the smallest sizes have one each.
INLINE unsigned bin_of(size_t size) {
  size_t grains = size / GRAIN;
  unsigned shift = 29 - __builtin_clz(grains | 4);
  return 4 * shift + (grains >> shift);
}

// Takes a free block out of its bin and marks it used.
static void claim(block *b) {
  size_t size = size_of(b);
  if (b->next) b->next->previous = b->previous;
  if (b->previous) {
    b->previous->next = b->next;
  } else {
    unsigned bin = bin_of(size);
    if (!(bins[bin] = b->next)) occupied[bin / 64] &= ~(1ull << bin % 64);
  }
  *header(b) = size;
  *header(offset(b, size)) &= ~AFTER_FREE;
}

// Merges a used block with its free neighbours and bins the result.
static void release(block *b) {
  size_t before = free_before(b), size = size_of(b);
  block *after = offset(b, size);
  if (*header(after) & FREE) claim(after), size += size_of(after);
  if (before) claim(b = offset(b, -before)), size += before;

  after = offset(b, size);
  *header(b) = size | FREE;
  *footer_before(after) = size;
  *header(after) |= AFTER_FREE;
  unsigned bin = bin_of(size);
  *b = (block){bins[bin], NULL};
  if (b->next) b->next->previous = b;
  bins[bin] = b;
  occupied[bin / 64] |= 1ull << bin % 64;
}

// Cuts a used block after size bytes and returns the rest, also used, if any.
INLINE block *split(block *b, size_t size) {
  if (size_of(b) <= size) return NULL;
  size_t spare = size_of(b) - size;
  *header(b) -= spare;
  *header(offset(b, size)) = spare;
  return offset(b, size);
}

static block *trim(block *b, size_t size) {
  block *rest = split(b, size);
  if (rest) release(rest);
  return b;
}

static block *find_free(size_t size, size_t tries) {
  unsigned bin = bin_of(size);
  for (block *b = bins[bin]; b && tries--; b = b->next)
    if (size_of(b) >= size) return b;
  for (bin++; bin < BINS; bin = (bin | 63) + 1) {
    u64 larger = occupied[bin / 64] >> bin % 64;
    if (larger) return bins[bin + __builtin_ctzll(larger)];
  }
  return NULL;
}

static void give_back_shortcuts(void) {
  if (reserve) release(reserve);
  reserve = NULL;
  for (block **list = cache; list < cache + COUNT(cache); list++)
    for (block *b; (b = *list); release(b)) *list = b->next;
}

// Adds aligned memory to the heap.
static void add_stretch(block *start, size_t size) {
  if (start == heap_end) {
    *header(start) += size;
  } else {
    start = offset(start, GRAIN); // room for the header
    *header(start) = size -= GRAIN;
  }
  heap_end = offset(start, size);
  *header(heap_end) = 0;
  release(start);
}

// The rest of the page that holds __heap_base is ours. Later pages may be
// someone else's, even on the first call.
static void add_first_stretch(void) {
  uintptr_t start = ((uintptr_t)&__heap_base + GRAIN - 1) & -GRAIN;
  size_t size = -start % WASM_PAGE;
  if (size > GRAIN) add_stretch((block *)start, size);
  started = true;
}

// Grows the memory so that it ends with a free block of at least size bytes.
static bool grow(size_t size) {
  size_t current = memory_pages();
  bool adjoins = heap_end && (uintptr_t)heap_end == current * WASM_PAGE;
  size_t missing = adjoins ? size - MIN(size - 1, free_before(heap_end)) : size + GRAIN;
  size_t needed = (missing + WASM_PAGE - 1) / WASM_PAGE;
  for (size_t pages = MAX(needed, current / GROWTH_DIVISOR);; pages = MAX(needed, pages / 2)) {
    char *start = grow_memory(pages);
    if (start) add_stretch((block *)start, pages * WASM_PAGE);
    if (start || pages == needed) return start;
  }
}

static NOINLINE void *allocate(size_t request) {
  if (!started) add_first_stretch();
  size_t size = size_for(request);
  block *b = NULL;
  if (request <= LARGEST_REQUEST && !(b = find_free(size, FIT_TRIES))) {
    give_back_shortcuts();
    if (!(b = find_free(size, FIT_TRIES))) grow(size), b = find_free(size, SIZE_MAX);
  }
  if (!b) {
    errno = host_error(ENOMEM);
    return NULL;
  }
  claim(b);
  if (size > LARGEST_CACHED) return trim(b, size);
  block *old = reserve;
  reserve = split(trim(b, RESERVE_SIZE), size);
  if (old) release(old);
  return b;
}

REPLACEABLE void *malloc(size_t request) {
  LOCKED(heap);
  if (request <= LARGEST_CACHED - HEADER) {
    size_t size = size_for(request);
    block *b = cache[size / GRAIN];
    if (b) {
      cache[size / GRAIN] = b->next;
      return b;
    }
    if ((b = reserve) && size_of(b) >= size) {
      reserve = split(b, size);
      return b;
    }
  }
  return allocate(request);
}

REPLACEABLE void free(void *pointer) {
  LOCKED(heap);
  block *b = pointer;
  if (!b || !started) return;
  size_t size = size_of(b);
  // A block beside free space merges at once. The cache would hand it out again
  // and again, and it would divide that space for good.
  if (size > LARGEST_CACHED || *header(b) & AFTER_FREE || *header(offset(b, size)) & FREE) return release(b);
  b->next = cache[size / GRAIN];
  cache[size / GRAIN] = b;
}

// Makes a used block hold size bytes without moving it, if that can be done.
static bool resize(block *b, size_t size) {
  LOCKED(heap);
  size_t own = size_of(b);
  if (size > own) {
    block *after = offset(b, own);
    size_t spare = *header(after) & FREE ? size_of(after) : 0;
    if (own + spare < size) {
      // The last block grows with the memory, unless it fits in a hole.
      if (offset(after, spare) != heap_end) return false;
      give_back_shortcuts();
      if (find_free(size, FIT_TRIES) || !grow(size - own)) return false;
      if (!(*header(after) & FREE) || own + size_of(after) < size) return false;
    }
    claim(after);
    *header(b) += size_of(after);
  }
  trim(b, size);
  return true;
}

void *realloc(void *old, size_t request) {
  if (old && started && request <= LARGEST_REQUEST && resize(old, size_for(request))) return old;
  void *moved = malloc(request);
  if (moved && old) {
    // Another allocator's block has no known end. Reading past it is harmless, as far as the memory goes.
    size_t readable = started ? size_of(old) - HEADER : memory_pages() * WASM_PAGE - (uintptr_t)old;
    memmove(moved, old, MIN(request, readable));
    free(old);
  }
  return moved;
}

// The backtrace names the cause, and a message would link the output code.
[[noreturn]] static NOINLINE void must_be_replaced_along_with_malloc(void) { abort(); }

void *aligned_alloc(size_t alignment, size_t request) {
  LOCKED(heap);
  if (alignment & (alignment - 1)) {
    errno = host_error(EINVAL);
    return NULL;
  }
  if (alignment <= GRAIN) return malloc(request); // the alignment of max_align_t, which any malloc must give
  block *b = malloc(__builtin_elementwise_add_sat(request, alignment));
  if (!b) return NULL;
  if (!started) must_be_replaced_along_with_malloc();
  size_t skipped = -(uintptr_t)b & (alignment - 1);
  if (skipped) {
    block *aligned = split(b, skipped);
    release(b);
    b = aligned;
  }
  return trim(b, size_for(request));
}

size_t malloc_usable_size(void *pointer) {
  if (pointer && !started) must_be_replaced_along_with_malloc();
  return pointer ? size_of(pointer) - HEADER : 0;
}
