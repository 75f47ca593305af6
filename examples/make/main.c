// Prints the three most frequent words of standard input.
#include "table.h"

int main(void) {
  Table table = {0};
  for (Word word; read_word(stdin, &word);) table_add(&table, word);
  table_sort(&table);
  for (size_t i = 0; i < table.length && i < 3; i++) {
    printf("%d %s\n", table.entries[i].count, table.entries[i].word.text);
  }
}
