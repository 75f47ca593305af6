// What SQLite needs of a system when its databases are in memory: the time, and seeds.
#include <time.h>
#include <unistd.h>
#include "sqlite3.h"

static int randomness(sqlite3_vfs *vfs, int size, char *out) { return getentropy(out, size) ? 0 : size; }

static int julian_day(sqlite3_vfs *vfs, double *day) {
  *day = 2440587.5 + time(NULL) / 86400.0;
  return SQLITE_OK;
}

static int no_file(sqlite3_vfs *vfs, const char *name, int size, char *path) { return SQLITE_CANTOPEN; }

int sqlite3_os_init(void) {
  static sqlite3_vfs system = {
      .iVersion = 1, .mxPathname = 64, .zName = "none",
      .xFullPathname = no_file, .xRandomness = randomness, .xCurrentTime = julian_day,
  };
  return sqlite3_vfs_register(&system, 1);
}

int sqlite3_os_end(void) { return SQLITE_OK; }
