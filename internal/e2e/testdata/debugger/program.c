// A debugger stops on each line that ends with values, and must show those or, where optimized, nothing.
// One with "!" must be there at every level.
struct account { int cents; short holders; };
struct pair { int a, b; };
struct account vault = {11, 12};
volatile int sink;
void observe(struct account *);

// The linker rewrites a function that has a select of floats.
#ifdef SELECTS
volatile float level;
#define SELECT(c) level = (c) ? 1.5f : 2.5f
#else
#define SELECT(c)
#endif

static int scaled(int amount, int factor) {
  int product = amount * factor;
  sink = product;
  sink = product + amount; // amount=5 factor=3 product=15!
  return product;
}

__attribute__((noinline)) int sum(struct pair p, int fee) {
  sink = p.a;
  sink = p.b;
  sink = fee; // p.a=5 p.b=15 fee=3
  return fee;
}

int countdown(int n, int total) {
  sink = n; // n=2,1,0 total=0,2,3
  return n ? countdown(n - 1, total + n) : total;
}

int cells[4] = {21, 22, 23, 24};
static int one(int *p) { return *p; }
__attribute__((noinline)) int unrolled(int *a) {
  int total = 0;
  a[1] = 7;
  for (int i = 0; i < 2; i++) {
    int v = a[i];
    sink = 1; // v=21,7 i=0,1 total=0,21
    total = total * 31 + v - total * 30;
    sink = v; // v=21,7
  }
  return total * a[0];
}
__attribute__((noinline)) int carried(int *a, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    int here = a[i], next = a[i + 1];
    sink = here; // here=21,7,23 next=7,23,24
    total += here * next;
    sink = next; // here=21,7,23 next=7,23,24
  }
  return total;
}
__attribute__((noinline)) int chosen(int *a, int *b, int c) {
  int r;
  if (c > 4) { int x = *a; r = x; } else { int y = *b; r = y; }
  int p = *a, q = *b, z = c < 4 ? p : q;
  sink = z; // p=21 q=23 z=23 r=21
  sink = r + z; // p=21 q=23 z=23 r=21
  return z;
}
__attribute__((noinline)) static int wide(int a) { sink = 0; return a * 1000 + 1; }
__attribute__((noinline)) static int low(int a, int k) {
  sink = a & 15; // a=1285,1283 k=2,2
  sink = k; // a=1285,1283 k=2,2
  return a & 15;
}
__attribute__((noinline)) int tail(int n, int acc) {
  if (!n) return acc;
  int h = one(cells + n);
  sink = h; // h=23,7 n=2,1 acc=0,23
  int r = tail(n - 1, acc + h);
  return r + 1;
}
__attribute__((noinline)) int stores(int five) {
  SELECT(five);
  struct account t = {1, 2};
  observe(&t);
  t.cents = five;
  sink = 3; // t.cents=5
  t.cents = 9;
  observe(&t);
  if (five > 2) t.cents = 11; else t.cents = 12;
  sink = 4; // t.cents=11
  struct account u = t;
  u.holders = 8;
  sink = 5; // u.cents=11 t.holders=2 u.holders=8
  observe(&u);
  int first = one(cells), second = one(cells + 2);
  sink = first; // first=21 second=23
  int w = wide(five), w2 = wide(five + 1);
  sink = (char)w; // w=5001 w2=6001
  sink = (char)w2 + (char)w; // w=5001 w2=6001
  short n = five * 20000;
  unsigned char m = five + 254;
  sink = m + n; // m=3
  return second;
}
int test(int five, int three) {
  struct account own = {700, 2};
  SELECT(three);
  int net = scaled(five, three), last = 1;
  observe(&own), observe(&vault);
  sink = net; // own.cents=700! own.holders=2! five=5! vault.holders=12! net=15! last=1
  for (int i = 0; i < three; i++) {
    int next = sink + 1;
    sink = next; // i=0,1,2 next=16,17,18 last=1,16,17
    last = next;
  }
  if (five > three) last = 4; else last = 9;
  sink = five; // last=4
  unrolled(cells), carried(cells, three), chosen(cells, cells + 2, five), low(five + 1280, 2), low(three + 1280, 2), tail(five - three, five - 5), stores(five);
  sum((struct pair){five, net}, three);
  return countdown(five - three, five - 5) + last;
}
