#pragma once

#include <stdbool.h>
#include <stdio.h>

// A word in lower case. A longer one is cut short.
typedef struct {
  char text[32];
} Word;

// Reads the next run of letters, and returns false if there is none.
bool read_word(FILE *in, Word *word);
