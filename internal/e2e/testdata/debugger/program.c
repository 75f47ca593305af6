// A debugger stops on each line that ends with values, and must show those or, where optimized, nothing.
// One with "!" must be there at every level.
struct account { int cents; short holders; };
struct pair { int a, b; };
struct account vault = {11, 12};
volatile int sink;
void observe(struct account *);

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

int test(int five, int three) {
  struct account own = {700, 2};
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
  sum((struct pair){five, net}, three);
  return countdown(five - three, five - 5) + last;
}
