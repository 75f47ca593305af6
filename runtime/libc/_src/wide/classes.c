// The tables that the macros of glibc's ctype.h index, from -128 to 255.
#include "base.h"

int isupper(int), islower(int), isalpha(int), isdigit(int), isxdigit(int), isspace(int), isprint(int), isgraph(int);
int isblank(int), iscntrl(int), ispunct(int), isalnum(int), tolower(int), toupper(int);

enum { FIRST = -128, END = 256 };

static uint16_t classes[END - FIRST];
static int32_t lower[END - FIRST], upper[END - FIRST];

__attribute__((constructor(10))) static void fill_tables(void) {
  for (int c = FIRST; c < END; c++) {
    classes[c - FIRST] = isblank(c) | iscntrl(c) << 1 | ispunct(c) << 2 | isalnum(c) << 3 | isupper(c) << 8 |
                         islower(c) << 9 | isalpha(c) << 10 | isdigit(c) << 11 | isxdigit(c) << 12 | isspace(c) << 13 |
                         isprint(c) << 14 | isgraph(c) << 15;
    int byte = c < -1 ? c + END : c; // a negative char stands for its byte, unless it is EOF
    lower[c - FIRST] = tolower(byte), upper[c - FIRST] = toupper(byte);
  }
}

#define LOCATION(name, table)                          \
  __typeof__(&*table) *name(void) {                    \
    static __typeof__(&*table) middle = table - FIRST; \
    return &middle;                                    \
  }

LOCATION(__ctype_b_loc, classes)
LOCATION(__ctype_tolower_loc, lower)
LOCATION(__ctype_toupper_loc, upper)
