// setjmp beside C++. jumps.txt is what g++'s build prints.
#include <stdio.h>
#include <stdlib.h>
#ifdef __wasm__
typedef long long jmp_buf[16], sigjmp_buf[16];
extern "C" {
int setjmp(jmp_buf) __attribute__((returns_twice)), _setjmp(jmp_buf), sigsetjmp(sigjmp_buf, int);
[[noreturn]] void longjmp(jmp_buf, int) noexcept, _longjmp(jmp_buf, int), siglongjmp(sigjmp_buf, int);
}
#else
#include <setjmp.h>
#endif

#define OPAQUE __attribute__((noinline))
static volatile int one = 1;
static jmp_buf home;
static void (*volatile leave)(int) = [](int value) { value < 0 ? throw value : longjmp(home, value); };

static void catchesAll(int value) { try { leave(value); } catch (...) { puts("exception"); } }
OPAQUE static void promises() noexcept { leave(4); }
static int compare(const void *, const void *) { longjmp(home, 5); }

static void passes() {
  int pair[2] = {};
  switch (int value = setjmp(home)) {
    case 0: catchesAll(-1), catchesAll(0);
    case 1: printf("at %d\n", value), catchesAll(2);
    case 2: printf("at %d\n", value); try { leave(3); } catch (...) { puts("wrong"); }
    case 3: printf("at %d\n", value), promises();
    case 4: printf("at %d\n", value), qsort(pair, 2, sizeof *pair, compare);
    case 5: printf("at %d\n", value), leave(-6);
  }
}

// Each call has the same setjmp; only the frame tells them apart.
OPAQUE static int recurse(int depth, jmp_buf *target) {
  jmp_buf mine;
  if (_setjmp(mine)) return 100 * depth;
  if (depth == 6) _longjmp(*target, 1);
  return 1 + recurse(depth + 1, depth == 2 ? &mine : target);
}

// A value that is defined on only one path to the call that jumps.
OPAQUE static int conditional(int arm, int x) {
  sigjmp_buf first, second;
  if (arm) {
    int kept = x * one + 5;
    if (sigsetjmp(first, 0)) return kept;
  }
  if (int value = sigsetjmp(second, 1)) {
    if (arm) siglongjmp(first, 1);
    return value;
  }
  siglongjmp(second, 9);
}

// These would overflow the stack if it leaked.
static int growing() {
  volatile int rounds = 0;
  volatile char kept[16 * one];
  kept[0] = 7;
  if (setjmp(home), ++rounds < 1000) {
    volatile char *more = (char *)__builtin_alloca(4000 * one);
    more[0] = 0;
    leave(1);
  }
  printf("%d rounds\n", rounds);
  return kept[0];
}

int main() {
  try { passes(); } catch (int x) { printf("caught %d\n", x); }
  printf("%d\n", recurse(0, nullptr));
  printf("%d %d\n", conditional(one, 10), conditional(one - 1, 10));
  printf("%d\n", growing());
}
