// Sorting in place, and binary search. Quicksort turns to heapsort when it goes
// too deep, which bounds the time by n log n and the recursion by log n.
#include "word.h"
#include <stdlib.h>

// Up to this length, insertion makes fewer calls than partitioning.
enum { SHORT_RUN = 8 };

struct sorter {
  size_t size;
  int (*plain)(const void *, const void *);
  int (*with_context)(const void *, const void *, void *);
  void *context;
};

INLINE bool less(const struct sorter *s, const char *a, const char *b) {
  return (s->plain ? s->plain(a, b) : s->with_context(a, b, s->context)) < 0;
}

static void swap(char *a, char *b, size_t size) {
  for (; size >= 4; size -= 4, a += 4, b += 4) {
    u32 saved = HALF_WORD(a);
    HALF_WORD(a) = HALF_WORD(b), HALF_WORD(b) = saved;
  }
  for (; size; size--, a++, b++) {
    char saved = *a;
    *a = *b, *b = saved;
  }
}

static void insertion_sort(const struct sorter *s, char *first, size_t n) {
  size_t size = s->size;
  for (size_t i = 1; i < n; i++)
    for (char *p = first + i * size; p > first && less(s, p, p - size); p -= size) swap(p, p - size, size);
}

static void sift_down(const struct sorter *s, char *heap, size_t parent, size_t n) {
  size_t size = s->size;
  for (size_t child; parent < n / 2; parent = child) {
    child = 2 * parent + 1;
    child += child + 1 < n && less(s, heap + child * size, heap + (child + 1) * size);
    if (!less(s, heap + parent * size, heap + child * size)) return;
    swap(heap + parent * size, heap + child * size, size);
  }
}

static void heap_sort(const struct sorter *s, char *first, size_t n) {
  for (size_t i = n / 2; i--;) sift_down(s, first, i, n);
  while (--n) {
    swap(first, first + n * s->size, s->size);
    sift_down(s, first, 0, n);
  }
}

// Partitions around a median of three and returns its index. Both scans stop at
// equal items, to split them evenly, and check their bounds, so that an
// inconsistent comparison cannot lead them out of the array.
static size_t partition(const struct sorter *s, char *first, size_t n) {
  size_t size = s->size;
  char *a = first + n / 4 * size, *b = first + n / 2 * size, *c = b + n / 4 * size;
  bool rising = less(s, a, b);
  swap(first, rising == less(s, b, c) ? b : rising == less(s, a, c) ? c : a, size);

  char *left = first + size, *right = first + (n - 1) * size;
  for (;; left += size, right -= size) {
    while (left <= right && less(s, left, first)) left += size;
    while (left <= right && less(s, first, right)) right -= size;
    if (left >= right) break;
    swap(left, right, size);
  }
  swap(first, right, size);
  return (right - first) / size;
}

static void sort(const struct sorter *s, char *first, size_t n, int depth_left) {
  while (n > SHORT_RUN) {
    if (!depth_left--) return heap_sort(s, first, n);
    size_t pivot = partition(s, first, n);
    sort(s, first + (pivot + 1) * s->size, n - pivot - 1, depth_left);
    n = pivot;
  }
  insertion_sort(s, first, n);
}

static void start(const struct sorter *s, void *items, size_t n) {
  if (n > 1 && s->size) sort(s, items, n, 2 * (32 - __builtin_clz(n)));
}

void qsort(void *items, size_t n, size_t size, int (*compare)(const void *, const void *)) {
  start(&(struct sorter){.size = size, .plain = compare}, items, n);
}

void qsort_r(void *items, size_t n, size_t size, int (*compare)(const void *, const void *, void *), void *context) {
  start(&(struct sorter){.size = size, .with_context = compare, .context = context}, items, n);
}

void *bsearch(const void *key, const void *items, size_t n, size_t size, int (*compare)(const void *, const void *)) {
  for (size_t low = 0, high = n; low < high;) {
    size_t middle = low + (high - low) / 2;
    char *item = (char *)items + middle * size;
    int order = compare(key, item);
    if (!order) return item;
    if (order < 0) high = middle;
    else low = middle + 1;
  }
  return NULL;
}
