#include "stream.h"
#include <stdlib.h>

// Most lines fit the first allocation.
enum { FIRST_CAPACITY = 120 };

ssize_t getdelim(char **restrict line, size_t *restrict capacity, int delimiter, FILE *restrict stream) {
  LOCKED(stream->reading);
  if (!*line) *capacity = 0;
  size_t n = 0;
  for (int c = EOF; c != (u8)delimiter && (c = fgetc(stream)) != EOF;) {
    if (n + 2 > *capacity) {
      size_t wanted = n + n / 2 + FIRST_CAPACITY;
      char *larger = realloc(*line, wanted);
      if (!larger) {
        stream->failed = true;
        return -1;
      }
      *line = larger, *capacity = wanted;
    }
    (*line)[n++] = c;
    (*line)[n] = 0;
  }
  return n ? (ssize_t)n : -1;
}

ssize_t getline(char **restrict line, size_t *restrict capacity, FILE *restrict stream) {
  return getdelim(line, capacity, '\n', stream);
}
