#include "library.h"

int printf(const char *, ...);

static int twice(int x) { return 2 * x; }

int hook(void) { return 2; }

int main(int argc, char **argv) {
  printf("started %d\n", started);
  Box box = grow((Box){1, 2, 3}, (Box){10, 20, 30});
  printf("box %d %d %d\n", box.x, box.y, box.z);
  printf("sum %g\n", sum(2, 1, 0.5, 3, 2.0));
  unsigned __int128 wide = widen(3, 7);
  printf("wide %d %d\n", (int)(wide >> 64), (int)wide);
  printf("narrow %d\n", narrow(-1, 65535));
  printf("apply %d\n", apply(twice, 21, argc < 2));
  printf("hook %d\n", call_hook());
}
