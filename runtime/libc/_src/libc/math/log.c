// Logarithms. With x = 2^k * m and m in [0.75, 1.5), a table gives a c near
// 1/m, and ln x is k ln2 - ln c + ln(1 + r), where r = m c - 1 is below 0.011.
#include "pair.h"

enum { STEPS = 64, FIRST = 48, LAST = 96 };

// For j from FIRST to LAST: c is 64/j rounded to a float, and log is -ln c.
static const struct {
  double c;
  pair log;
} table[LAST - FIRST + 1] = {
    {0x1.555556p+0, {-0x1.269623134db8ap-2, -0x1.e0efb88485a95p-56}},
    {0x1.4e5e0ap+0, {-0x1.1178e6c27e478p-2, -0x1.6338a64271d5p-58}},
    {0x1.47ae14p+0, {-0x1.f991c3cb3b37p-3, -0x1.f664fd6f98079p-57}},
    {0x1.414142p+0, {-0x1.d10383e655e65p-3, 0x1.bf3a9408c740ep-58}},
    {0x1.3b13b2p+0, {-0x1.a93ed8c8ad9cap-3, -0x1.bcafd38941b76p-57}},
    {0x1.3521dp+0, {-0x1.823c18551a3bep-3, 0x1.1232cbc613cdfp-57}},
    {0x1.2f684cp+0, {-0x1.5bf407b543db1p-3, 0x1.1f5b3f6b8a29ap-61}},
    {0x1.29e412p+0, {-0x1.365fc6c159004p-3, -0x1.fa81ce5c7dc22p-59}},
    {0x1.24924ap+0, {-0x1.1178ee227e458p-3, 0x1.0e6315f01cba1p-58}},
    {0x1.1f7048p+0, {-0x1.da727838446ap-4, -0x1.401fa7c1ddac2p-58}},
    {0x1.1a7b96p+0, {-0x1.9335e4d594988p-4, -0x1.70eaf4f4bbbe8p-59}},
    {0x1.15b1e6p+0, {-0x1.4d31165207eacp-4, -0x1.ed3e85945daedp-59}},
    {0x1.111112p+0, {-0x1.08599959e39a5p-4, 0x1.dd6f24e581de9p-58}},
    {0x1.0c9714p+0, {-0x1.894a8349fb262p-5, -0x1.a8ba3266070cdp-60}},
    {0x1.08421p+0, {-0x1.0415c89e74404p-5, -0x1.c05c9c81fdecdp-59}},
    {0x1.041042p+0, {-0x1.0205a38935667p-6, 0x1.b0647ce7d4d29p-61}},
    {0x1p+0, {0, 0}},
    {0x1.f81f82p-1, {0x1.fc0a890fc03e4p-7, 0x1.f3db4e851a025p-64}},
    {0x1.f07c2p-1, {0x1.f82990e78338p-6, 0x1.33e345a474878p-60}},
    {0x1.e9131ap-1, {0x1.77459be32dd23p-5, 0x1.58d3f33863dffp-59}},
    {0x1.e1e1e2p-1, {0x1.f0a30a01162a7p-5, 0x1.85f3259b11022p-59}},
    {0x1.dae608p-1, {0x1.341d7461bd1ddp-4, 0x1.29980db65a305p-60}},
    {0x1.d41d42p-1, {0x1.6f0d272e56b4dp-4, -0x1.106d99604b992p-58}},
    {0x1.cd8568p-1, {0x1.a926d8a4ad57p-4, -0x1.af42b3ab91a14p-60}},
    {0x1.c71c72p-1, {0x1.e27074e2af2e8p-4, -0x1.615782ac8ac09p-60}},
    {0x1.c0e07p-1, {0x1.0d77e8cd08e5ap-3, 0x1.9a5dc63e58601p-57}},
    {0x1.bacf92p-1, {0x1.29552c41ff52ep-3, -0x1.1fd1335a9aebep-58}},
    {0x1.b4e81cp-1, {0x1.44d2b38cb7d29p-3, -0x1.0585316b9acbp-60}},
    {0x1.af286cp-1, {0x1.5ff3060a793d5p-3, -0x1.bc60f05a71a18p-58}},
    {0x1.a98ef6p-1, {0x1.7ab890410d909p-3, 0x1.fe36b2d74b0b3p-59}},
    {0x1.a41a42p-1, {0x1.9525a80f456b8p-3, -0x1.e6fb3ff47272bp-57}},
    {0x1.9ec8eap-1, {0x1.af3c91880bffep-3, 0x1.e672e728be6fdp-58}},
    {0x1.99999ap-1, {0x1.c8ff7a79a9a26p-3, -0x1.4f68a22edeab4p-57}},
    {0x1.948b1p-1, {0x1.e27075e2af2e7p-3, -0x1.61578157356b5p-59}},
    {0x1.8f9c18p-1, {0x1.fb918bd5e3e44p-3, -0x1.caaabca476ee8p-57}},
    {0x1.8acb9p-1, {0x1.0a3250a7390fp-2, -0x1.0460195491c17p-57}},
    {0x1.861862p-1, {0x1.1675c97aba611p-2, 0x1.1ce6397632e3p-57}},
    {0x1.818182p-1, {0x1.22941e6cf7969p-2, 0x1.442847cb75d73p-58}},
    {0x1.7d05f4p-1, {0x1.2e8e2bee11d31p-2, -0x1.0f4cdb90968a4p-56}},
    {0x1.78a4c8p-1, {0x1.3a64c596945eap-2, -0x1.8d0ca31369da2p-58}},
    {0x1.745d18p-1, {0x1.4618ba21c5ecap-2, 0x1.f42de234224b2p-56}},
    {0x1.702e06p-1, {0x1.51aad7c2df82ep-2, -0x1.0db0aebabfed6p-60}},
    {0x1.6c16c2p-1, {0x1.5d1bda55809dp-2, -0x1.9dc9cd7ae2aaep-56}},
    {0x1.681682p-1, {0x1.686c8039b14b4p-2, 0x1.d90af1d813902p-56}},
    {0x1.642c86p-1, {0x1.739d7e2bbd00ap-2, -0x1.0c76d14abf5a5p-56}},
    {0x1.605816p-1, {0x1.7eaf83c82afc3p-2, 0x1.9ace979ee7ea6p-56}},
    {0x1.5c9882p-1, {0x1.89a33a8c14264p-2, -0x1.0963913069b54p-56}},
    {0x1.58ed24p-1, {0x1.94793ee21170bp-2, 0x1.093354a29efd8p-56}},
    {0x1.555556p-1, {0x1.9f323ccbf9854p-2, -0x1.a92ea6876d2b1p-59}},
};

// ln(1 + r), for small r.
INLINE pair series(pair r) {
  pair square = exact_product(r.hi, r.hi);
  pair sum = ordered_sum(r.hi, -0.5 * square.hi);
  double rest = square.hi * r.hi * POLYNOMIAL(r.hi, 1. / 3, -1. / 4, 1. / 5, -1. / 6, 1. / 7, -1. / 8, 1. / 9, -1. / 10);
  return (pair){sum.hi, sum.lo + (r.lo - r.hi * r.lo - 0.5 * square.lo) + rest};
}

pair __libc_log(double x) {
  int k = 0;
  if (x < 0x1p-1022) x *= 0x1p52, k = -52;
  i64 twos = (i64)(double_bits(x) - double_bits(0.75)) >> 52;
  double m = to_double(double_bits(x) - ((u64)twos << 52));
  k += twos;

  int j = to_int(m * STEPS + 0.5) - FIRST;
  double c = table[j].c, head = top_bits(m, 29); // c has 24 bits, so both products are exact
  pair near_one = series(exact_sum(head * c - 1, (m - head) * c));

  double ln2_head = top_bits(LN_2.hi, 42), ln2_tail = LN_2.hi - ln2_head + LN_2.lo; // k has 11 bits
  pair coarse = ordered_sum(k * ln2_head, table[j].log.hi);
  return add((pair){coarse.hi, coarse.lo + (k * ln2_tail + table[j].log.lo)}, near_one);
}

pair __libc_log1p(pair x) {
  if (fabs(x.hi) < 0.5 / STEPS) return series(x);
  pair sum = add(single(1), x);
  return add(__libc_log(sum.hi), single(sum.lo / sum.hi));
}

INLINE bool in_domain(double x) { return x > 0 && x < INFINITY; }
INLINE double at_edge(double x) { return x == 0 ? -INFINITY : x < 0 ? NAN : x; }

double log(double x) { return in_domain(x) ? __libc_log(x).hi : at_edge(x); }
double log2(double x) { return in_domain(x) ? rounded(multiply(__libc_log(x), LOG2_E)) : at_edge(x); }
double log10(double x) { return in_domain(x) ? rounded(multiply(__libc_log(x), LOG10_E)) : at_edge(x); }

double log1p(double x) {
  if (x == 0) return x;
  return in_domain(1 + x) ? rounded(__libc_log1p(single(x))) : at_edge(1 + x);
}

FLOAT_FORM(log)
FLOAT_FORM(log2)
FLOAT_FORM(log10)
FLOAT_FORM(log1p)
