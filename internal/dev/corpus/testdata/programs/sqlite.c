// Runs SQL on a database in memory: inserts, indexes, joins, grouping, sorting, windows, JSON, updates and deletes.
#include <stdio.h>
#include <string.h>
#include "sqlite3.h"

static const char script[] =
    "CREATE TABLE customers(id INTEGER PRIMARY KEY, name TEXT UNIQUE, region INT);"
    "CREATE TABLE orders(id INTEGER PRIMARY KEY, customer INT, amount REAL, note TEXT);"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
    "  INSERT INTO customers SELECT i, printf('name%x', i * 7919 % 10007), i % 17 FROM n;"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40000)"
    "  INSERT INTO orders SELECT i, i * 31 % 5000 + 1, i * 37 % 1000 / 4.0, hex(i * i % 9973) FROM n;"
    "CREATE INDEX by_customer ON orders(customer, amount);"
    "SELECT region, count(*), sum(amount) FROM orders JOIN customers ON customer = customers.id"
    "  GROUP BY region ORDER BY 3 DESC, 1 LIMIT 2;"
    "SELECT count(DISTINCT note), max(note) FROM orders WHERE note LIKE '%3_31%';"
    "SELECT sum(place * id % 7) FROM (SELECT id, rank() OVER (PARTITION BY region ORDER BY name) place FROM customers);"
    "SELECT sum(json_extract(json_object('id', id, 'name', name), '$.id')) FROM customers;"
    "UPDATE orders SET amount = amount * 2, note = lower(note) || id WHERE id % 3 = 0;"
    "DELETE FROM orders WHERE customer IN (SELECT id FROM customers WHERE region < 4);"
    "SELECT count(*), total(amount), sum(length(note)) FROM orders;"
    "PRAGMA integrity_check;";

// SQLite wants a file system even if it opens no file. This one has only its source of seeds.
static int zeros(sqlite3_vfs *vfs, int size, char *out) {
  memset(out, 0, size);
  return size;
}

int sqlite3_os_init(void) {
  static sqlite3_vfs none = {.iVersion = 1, .mxPathname = 64, .zName = "none", .xRandomness = zeros};
  return sqlite3_vfs_register(&none, 1);
}

int sqlite3_os_end(void) { return SQLITE_OK; }

static int print_row(void *unused, int count, char **values, char **names) {
  for (int i = 0; i < count; i++) printf("%s%c", values[i], i + 1 < count ? ' ' : '\n');
  return 0;
}

int main(void) {
  sqlite3 *db;
  if (sqlite3_open(":memory:", &db) || sqlite3_exec(db, script, print_row, NULL, NULL)) {
    puts(sqlite3_errmsg(db));
    return 1;
  }
  return sqlite3_close(db);
}
