struct pair { short tag; double weight; struct pair *next; };
static struct pair ring = {1, 2.5, &ring};
_Thread_local int calls;
extern int report(const char *, ...) __attribute__((weak));

__attribute__((constructor(200))) static void start(void) { calls = report ? report("%d", ring) : 0; }

struct pair scaled(struct pair p, float by) {
  p.weight = __builtin_fabs(p.weight * by + 0.1f);
  return p;
}

int total(const int *numbers, int n) {
  int copy[n], sum = 0;
  __builtin_memcpy(copy, numbers, sizeof copy);
  __asm__ volatile("" : "+r"(sum) : "r"(copy) : "memory");
  for (int i = 0; i < n; i++) sum += copy[i] > 9 ? 9 : copy[i];
  return __atomic_add_fetch(&calls, sum, __ATOMIC_SEQ_CST);
}

int interpret(const unsigned char *code) {
  static void *const steps[] = {&&stop, &&add, &&twice};
  int value = 0;
  goto *steps[*code++];
add:
  value += __builtin_popcount(*code++);
  goto *steps[*code++];
twice:
  if (__builtin_mul_overflow(value, 2, &value)) __builtin_trap();
  goto *steps[*code++];
stop:
  return value;
}

double first(int n, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, n);
  double x = __builtin_va_arg(list, double);
  __builtin_va_end(list);
  return x;
}
