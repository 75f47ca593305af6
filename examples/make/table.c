#include "table.h"

#include <stdlib.h>
#include <string.h>

void table_add(Table *table, Word word) {
  for (size_t i = 0; i < table->length; i++) {
    if (strcmp(table->entries[i].word.text, word.text) == 0) {
      table->entries[i].count++;
      return;
    }
  }
  table->entries = realloc(table->entries, (table->length + 1) * sizeof(Entry));
  if (!table->entries) abort();
  table->entries[table->length++] = (Entry){word, 1};
}

static int by_count(const void *left, const void *right) {
  const Entry *a = left, *b = right;
  return a->count != b->count ? b->count - a->count : strcmp(a->word.text, b->word.text);
}

void table_sort(Table *table) {
  if (table->length > 0) qsort(table->entries, table->length, sizeof(Entry), by_count);
}
