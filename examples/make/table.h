#pragma once

#include "word.h"

typedef struct {
  Word word;
  int count;
} Entry;

typedef struct {
  Entry *entries;
  size_t length;
} Table;

// Counts one more occurrence of a word.
void table_add(Table *table, Word word);

// Puts the most frequent words first.
void table_sort(Table *table);
