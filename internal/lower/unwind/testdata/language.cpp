// What the language says about exceptions, with no library but libc++abi's part. language.txt is what g++'s build prints.
#include <exception>
#include <new>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <typeinfo>

#define OPAQUE __attribute__((noinline))
template <class T> OPAQUE void toss(T x) { throw x; }
static volatile int one = 1;

struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) {}
  Noisy(const Noisy &other) : name(other.name) { printf("copy %s\n", name); }
  ~Noisy() { printf("~%s with %d uncaught\n", name, std::uncaught_exceptions()); }
};

struct A { int a = 1; virtual ~A() {} };
struct B { int b = 2; virtual ~B() {} };
struct AB : A, B { int field = 3; int method() { return 4; } };
struct Left : virtual A { int left = 5; };
struct Right : virtual A { int right = 6; };
struct Diamond : B, Left, Right {};
struct A1 : A {};
struct A2 : A {};
struct Twice : A1, A2 {};
struct Hidden : private A {};
struct HalfHidden : private virtual A, Left {};
enum Color { red, green };
static void quiet() noexcept {}
static void loud() {}

template <class Handler, class T> bool takes(T x) {
  try { toss<T>(x); } catch (Handler) { return true; } catch (...) {}
  return false;
}
#define TAKES(Handler, ...) printf("%s takes %s: %d\n", #Handler, #__VA_ARGS__, takes<Handler>(__VA_ARGS__))
template <class T> using Is = T;

static void matching() {
  int n = 0, *p = &n;
  const int *q = p;
  TAKES(int, 1); TAKES(long, 1); TAKES(unsigned, 1); TAKES(const double &, 1.0); TAKES(float, 1.0); TAKES(long long, 1LL);
  TAKES(Color, green); TAKES(int, green); TAKES(const char *, "text"); TAKES(char *, "text");
  TAKES(A &, AB()); TAKES(B, AB()); TAKES(AB &, A()); TAKES(A &, Diamond()); TAKES(A &, Twice()); TAKES(A2 &, Twice());
  TAKES(A &, Hidden()); TAKES(A &, HalfHidden()); TAKES(A *, A()); TAKES(A, (A *)0);
  TAKES(const int *, p); TAKES(int *, q); TAKES(void *, p); TAKES(void *, q); TAKES(const void *, q); TAKES(volatile int *, p);
  TAKES(const int **, &p); TAKES(const int *const *, &p); TAKES(int *const *, &p); TAKES(void **, &p); TAKES(void *, &p);
  TAKES(A *, (Diamond *)0); TAKES(A *, (Twice *)0); TAKES(A *, (Hidden *)0); TAKES(A *const *, (AB **)0);
  TAKES(A *, nullptr); TAKES(int AB::*, nullptr); TAKES(int, nullptr); TAKES(decltype(nullptr), nullptr);
  TAKES(void *, &loud); TAKES(Is<void (*)()>, &quiet); TAKES(Is<void (*)() noexcept>, &loud);
  TAKES(const int AB::*, &AB::field); TAKES(int A::*, &AB::field); TAKES(void *, &AB::field); TAKES(Is<int (AB::*)()>, &AB::method);
}

static void adjusting() {
  Diamond diamond;
  AB ab;
  try { toss(ab); } catch (B &b) { printf("b %d\n", b.b); }
  try { toss(ab); } catch (B b) { printf("b %d\n", b.b); }
  try { toss(diamond); } catch (A &a) { printf("a %d\n", a.a); }
  try { toss(diamond); } catch (Right &r) { printf("right %d %d\n", r.right, r.a); }
  try { toss(&diamond); } catch (A *a) { printf("same %d\n", a == &diamond); }
  try { toss(&ab); } catch (B *const &b) { printf("same %d\n", b == &ab); }
  try { toss<Diamond *>(0); } catch (Right *r) { printf("null %d\n", !r); }
  try { toss(nullptr); } catch (int AB::*m) { printf("null %d\n", !m); }
  try { toss(nullptr); } catch (int (AB::*m)()) { printf("null %d\n", !m); }
  try { toss(&AB::field); } catch (int AB::*m) { printf("field %d\n", ab.*m); }
  try { try { toss(ab); } catch (B &b) { b.b = 9; throw; } } catch (AB &whole) { printf("changed %d %d\n", whole.a, whole.b); }
  try { toss(2.5L); } catch (long double &x) { printf("aligned %d %d\n", (int)((size_t)&x % 16), (int)(2 * x)); }
}

struct Peeks { ~Peeks() { try { throw; } catch (Noisy &n) { printf("peek %s\n", n.name); } } };
struct CatchesInside { ~CatchesInside() { Noisy n("local"); try { Noisy m("nested"); toss(7); } catch (int x) { printf("inside %d\n", x); } } };
struct Late { ~Late() noexcept(false) { toss('d'); } };
struct Partial { Noisy x{"x"}, y{"y"}; Partial() try { toss(1); } catch (int) { puts("function try"); } };
struct Counted { static inline int made; int id = made++; Counted() { if (id == 3) toss(id); } ~Counted() { printf("~%d\n", id); } };
static int initialize(int n) { static int value = (n ? toss(n) : void(), 40); return value; }

static void lifetimes() {
  try { Noisy a("a"); { Noisy b("b"); toss(1); } } catch (int) { puts("caught"); }
  try { throw Noisy("by value"); } catch (Noisy n) { puts("caught"); }
  try { try { throw Noisy("rethrown"); } catch (...) { Peeks(); throw; } } catch (Noisy &) { puts("caught"); }
  try { try { throw Noisy("first"); } catch (...) { throw Noisy("second"); } } catch (Noisy &n) { puts(n.name); }
  try { throw Noisy("outer"); } catch (...) {
    try { throw Noisy("inner"); } catch (...) {}
    try { throw; } catch (Noisy &n) { puts(n.name); }
    puts("still alive");
  }
  try { CatchesInside c; toss(8); } catch (int x) { printf("outside %d\n", x); }
  try { Late l; } catch (char c) { printf("destructor %c\n", c); }
  try { Partial p; } catch (int) { puts("rethrown by itself"); }
  try { delete[] new Counted[5]; } catch (int id) { printf("element %d\n", id); }
  try { initialize(1); } catch (int) { printf("retried %d\n", initialize(0)); }
}

static void builtIn() {
  A a, *volatile p = &a, *volatile none = 0;
  try { (void)dynamic_cast<AB &>(*p); } catch (std::bad_cast &e) { puts(e.what()); }
  try { puts(typeid(*none).name()); } catch (std::exception &e) { puts(e.what()); }
  try { toss(std::bad_array_new_length()); } catch (std::bad_alloc &e) { puts("bad length"); }
  struct Mine : B, std::exception { const char *what() const noexcept override { return "mine"; } };
  try { toss(Mine()); } catch (const std::exception &e) { puts(e.what()); }
}

struct Big { int words[40]; };
OPAQUE static Big byValue(Big big, int n) { big.words[39] += n; if (n % 3 == 0) toss(big.words[39]); return big; }
OPAQUE static __int128 wide(__int128 x, int n) { if (n % 4 == 0) toss(n); return x * 3; }
OPAQUE static int variadic(int n, ...) {
  va_list list;
  va_start(list, n);
  int x = va_arg(list, int);
  va_end(list);
  if (n % 5 == 0) toss(x);
  return x;
}
OPAQUE static void deep(int n) { volatile char frame[1000]; frame[0] = 0; n ? deep(n - 1) : toss(n); frame[1] = frame[0]; }

static void state() {
  Big big = {};
  __int128 product = 1;
  double sum = 0;
  for (int i = 1; i < 40; i++) {
    try {
      sum += 0.5;
      big = byValue(big, i);
      sum *= 1.25;
      product = wide(product, i);
      sum += variadic(i, 7 * i);
    } catch (int x) { sum -= x; }
  }
  printf("%d %lld %.2f\n", big.words[39], (long long)product, sum);
  int rounds = 0;
  for (int i = 0; i < 500; i++) { // these would overflow the stack if it leaked
    try { deep(5); } catch (int) { rounds++; }
    volatile char kept[4000 * one];
    kept[3999] = 1;
    try { try { deep(1); } catch (int) { deep(5); } } catch (...) { rounds += kept[3999]; }
  }
  printf("%d rounds\n", rounds);
}

OPAQUE static void promise() noexcept { toss(one); }
OPAQUE static void trusts() { promise(), toss(2); }

int main() {
  matching(), adjusting(), lifetimes(), builtIn(), state();
  std::set_terminate([] {
    try { throw; } catch (int x) { printf("terminated by %d\n", x); }
    exit(0);
  });
  try { trusts(); } catch (...) { puts("wrong"); }
  return 1;
}
