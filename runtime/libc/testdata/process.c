// Small programs, chosen by the first argument.
#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

__attribute__((export_name("count"))) void count(int n) {
  for (int i = 0; i < n; i++) printf("\n%d", i);
}

static int overflow(volatile int *outer) {
  volatile int local[1000] = {*outer};
  return overflow(local) + local[1];
}

static void mix_streams(void) {
  count(10000);
  fputs("a", stderr), putchar('b'), write(1, "c", 1), fwrite("de", 1, 2, stdout);
  errno = ERANGE, perror("f");
}

static void converse(void) {
  int n;
  double x;
  char word[8], *line = NULL;
  size_t capacity;
  count(10000);
  printf("number? ");
  printf("%d ", scanf("%d %lf", &n, &x));
  printf("%d %g [%c]", n, x, ungetc(getchar() + 1, stdin));
  printf("[%s]", fgets(word, 4, stdin));
  printf("[%s]", fgets(word, sizeof word, stdin));
  printf("%zd ", getline(&line, &capacity, stdin));
  printf("%zu ", fread(word, 2, 4, stdin));
  printf("%d %d %d", getchar(), feof(stdin), ferror(stdin));
}

static int handled;
static void tally(void) { handled++; }
static void report(void) { printf("%d handlers", handled); }
static void register_late(void) { atexit(tally); }

static void leave(void) {
  atexit(report), atexit(register_late);
  for (int i = 0; i < 100; i++) atexit(tally);
  count(10000);
  exit(3);
}

static void tell_time(void) {
  struct timespec start, end;
  clock_t ticks = clock();
  clock_gettime(CLOCK_MONOTONIC, &start);
  printf("%d ", usleep(1000));
  clock_gettime(CLOCK_MONOTONIC, &end);
  printf("%lld %d %d", time(NULL), end.tv_nsec > start.tv_nsec, clock() > ticks);
}

// McIlroy's adversary decides values only as they are compared, to spoil each pivot.
enum { ITEMS = 20000, UNDECIDED = ITEMS };
static int values[ITEMS], decided, candidate, comparisons;

static int compare(const void *left, const void *right) {
  int a = 0, b = 0;
  memcpy(&a, left, 2), memcpy(&b, right, 2);
  if (values[a] == UNDECIDED && values[b] == UNDECIDED) values[a == candidate ? a : b] = decided++;
  candidate = values[a] == UNDECIDED ? a : values[b] == UNDECIDED ? b : candidate;
  comparisons++;
  return values[a] - values[b];
}

static void sort(void) {
  static struct __attribute__((packed)) { short index; int copy; } items[ITEMS];
  for (int distinct = 0; distinct < ITEMS; distinct = 10 * distinct + 1) {
    long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
      values[i] = distinct ? rand() % distinct : UNDECIDED;
      sum += items[i].index = items[i].copy = i;
    }
    comparisons = 0;
    qsort(items, ITEMS, sizeof *items, compare);
    assert(comparisons < ITEMS * 80);
    for (int i = 0; i < ITEMS; i++) {
      assert(items[i].index == items[i].copy && (!i || compare(&items[i - 1], &items[i]) <= 0));
      assert(!compare(bsearch(&items[i], items, ITEMS, sizeof *items, compare), &items[i]));
      sum -= items[i].copy;
    }
    assert(!sum);
  }
  puts("sorted");
}

int main(int argc, char **argv) {
#define CASE(name) if (!strcmp(argv[1], name))
  CASE("count") count(atoi(argv[2]));
  CASE("trap") count(atoi(argv[2])), __builtin_trap();
  CASE("overflow") count(atoi(argv[2])), overflow(&argc);
  CASE("assert") count(atoi(argv[2])), __assert_fail("x > 0", "a.c", 120, "f");
  CASE("environment") {
    printf("%d %zu %s %s", argc, strlen(argv[2]), getenv("KEY"), getenv("KE"));
    return argv[argc] ? 1 : 7;
  }
  CASE("mix") mix_streams();
  CASE("converse") converse();
  CASE("exit") leave();
  CASE("time") tell_time();
  CASE("sort") sort();
}
