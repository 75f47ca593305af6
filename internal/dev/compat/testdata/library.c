#include "library.h"

#include <stdarg.h>

int started;

__attribute__((constructor)) static void start(void) { started++; }

Box grow(Box box, Box by) { return (Box){box.x + by.x, box.y + by.y, box.z + by.z}; }

double sum(int count, ...) {
  va_list args;
  va_start(args, count);
  double total = 0;
  while (count--) total += va_arg(args, int) * va_arg(args, double);
  va_end(args);
  return total;
}

unsigned __int128 widen(unsigned long long high, unsigned long long low) { return (unsigned __int128)high << 64 | low; }

signed char narrow(signed char a, unsigned short b) { return a + b; }

int apply(int (*f)(int), int x, int divisor) { return f(x) / divisor; }

__attribute__((weak)) int hook(void) { return 1; }

int call_hook(void) { return hook(); }
