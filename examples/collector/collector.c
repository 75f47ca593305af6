// A conservative mark-and-sweep collector of cells of one size, and a program that relies on it.
//
//   clang --target=wasm32-wasi -O2 -Xclang -disable-llvm-passes -S -emit-llvm collector.c
//   irwasm run --spill-pointers collector.ll
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct cell {
  struct cell *next;
  int value;
} cell;

enum { CELLS = 4096 };

// The heap lies beyond the data, so that scanning the data does not find it.
static cell *heap, *unused;
static char marked[CELLS];
static int collections;

// The linker defines these.
extern char __stack_high, __global_base, __data_end;

// Takes any word that points into a cell for a reference to it.
static void mark(uintptr_t word) {
  for (size_t i; (i = (word - (uintptr_t)heap) / sizeof(cell)) < CELLS && !marked[i]; word = (uintptr_t)heap[i].next)
    marked[i] = 1;
}

static void mark_all(const void *from, const void *to) {
  for (uintptr_t at = (uintptr_t)from; at + sizeof at <= (uintptr_t)to; at += sizeof at)
    mark(*(volatile uintptr_t *)at);
}

__attribute__((noinline)) static void collect(void) {
  mark_all(__builtin_frame_address(0), &__stack_high);
  mark_all(&__global_base, &__data_end);
  for (cell *c = heap; c < heap + CELLS; marked[c++ - heap] = 0)
    if (!marked[c - heap]) *c = (cell){unused, -1}, unused = c;
  collections++;
}

__attribute__((noinline)) static cell *cons(int value, cell *next) {
  if (!unused) collect();
  if (!unused) abort();
  cell *c = unused;
  unused = c->next;
  *c = (cell){next, value};
  return c;
}

int main(void) {
  heap = calloc(CELLS, sizeof(cell));
  cell *list = NULL; // only a wasm local would hold this
  for (int i = 0; i < 1000; i++) {
    list = cons(i, list);
    for (int garbage = 0; garbage < 1000; garbage++) cons(garbage, NULL);
  }
  int count = 0, sum = 0;
  for (; list && count < CELLS; list = list->next) count++, sum += list->value;
  printf("%d cells sum to %d after %d collections\n", count, sum, collections);
}
