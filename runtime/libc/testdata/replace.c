// Defines names that share an archive member with others that it uses.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char arena[64] = "dirty";
void *malloc(size_t size) { return size <= sizeof arena ? arena : NULL; }
int strncmp(const char *a, const char *b, size_t n) { return a - b + n; }

int main(void) {
  char *volatile block = calloc(2, 4);
  printf("%d %d %d", block == arena && !*block, strncmp(arena, arena, 42), strcmp("a", "a"));
}
