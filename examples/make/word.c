#include "word.h"

#include <ctype.h>

bool read_word(FILE *in, Word *word) {
  size_t length = 0;
  for (int c; (c = getc(in)) != EOF && (isalpha(c) || length == 0);) {
    if (isalpha(c) && length + 1 < sizeof word->text) word->text[length++] = (char)tolower(c);
  }
  word->text[length] = '\0';
  return length > 0;
}
