// Logarithms.
#include "log.h"

// c is 1 / (1 + j/128), rounded to a multiple of 2^-8.
const struct log_entry __libc_log_table[] = {
    {4096, 0, 0}, {4064, 0x1.010157588p-7, 0x1.bce251998b506p-44},
    {4032, 0x1.020565893p-6, 0x1.611d27c8e8417p-44}, {4000, 0x1.8492528c8p-6, 0x1.957d173697cf3p-43},
    {3968, 0x1.0415d89e7p-5, 0x1.1111c05cf1d75p-43}, {3936, 0x1.466aed42d8p-5, 0x1.8fa63229080b6p-43},
    {3920, 0x1.67c94f2d48p-5, 0x1.dac20827cca0cp-44}, {3888, 0x1.aaef2d0fbp-5, 0x1.0fc1a353bb42ep-45},
    {3856, 0x1.eea31c0068p-5, 0x1.c3dd83606d891p-44}, {3824, 0x1.1973bd1464p-4, 0x1.566d154f930b3p-44},
    {3792, 0x1.3bdf5a7d1cp-4, 0x1.73217a976d3b6p-43}, {3776, 0x1.4d3115d204p-4, 0x1.f562ed3e858f1p-43},
    {3744, 0x1.700d30aeacp-4, 0x1.c1e8da99ded32p-49}, {3712, 0x1.9335e5d594p-4, 0x1.3115c3abd47dap-45},
    {3696, 0x1.a4e7640b18p-4, 0x1.e1bd4946bbf83p-43}, {3664, 0x1.c885801bc4p-4, 0x1.646d1c65aacd3p-45},
    {3648, 0x1.da72763844p-4, 0x1.a89401fa71733p-46}, {3616, 0x1.fe89139dbcp-4, 0x1.56594d82f7a82p-44},
    {3584, 0x1.1178e8227ep-3, 0x1.1ef78ce2d07f2p-45}, {3568, 0x1.1aa2b7e23ep-3, 0x1.729e3910e264dp-43},
    {3536, 0x1.2d1610c868p-3, 0x1.39d6ccb81b4a1p-47}, {3520, 0x1.365fcb0158p-3, 0x1.0162fa8234b73p-43},
    {3488, 0x1.4913d8333ap-3, 0x1.560de553f6d9ep-43}, {3472, 0x1.527e5e4a1ap-3, 0x1.58cfa395a5f72p-43},
    {3456, 0x1.5bf406b542p-3, 0x1.db1fb8292ecfdp-43}, {3424, 0x1.6f0128b756p-3, 0x1.577390d31ef0fp-44},
    {3408, 0x1.7898d85444p-3, 0x1.8e67be3dbaf3fp-44}, {3376, 0x1.8beafeb38ep-3, 0x1.e8c2ab5516d33p-43},
    {3360, 0x1.95a5adcf7p-3, 0x1.7f22858a0ff6fp-47}, {3344, 0x1.9f6c407088p-3, 0x1.664135a19605ep-43},
    {3312, 0x1.b31d8575bcp-3, 0x1.c794e562a63cbp-44}, {3296, 0x1.bd087383bcp-3, 0x1.8ad0ee9aafb53p-43},
    {3280, 0x1.c6ffbc6fp-3, 0x1.ee138d3a69d43p-44}, {3264, 0x1.d1037f2654p-3, 0x1.e7b5818a49092p-43},
    {3232, 0x1.e530effe7p-3, 0x1.01212276041f4p-43}, {3216, 0x1.ef5ade4dcep-3, 0x1.fe5deea9a4472p-43},
    {3200, 0x1.f991c6cb3ap-3, 0x1.3797d99419be6p-43}, {3184, 0x1.01eae5626cp-2, 0x1.a43dcfade85aep-44},
    {3152, 0x1.0c42d67616p-2, 0x1.7188b163ceae9p-45}, {3136, 0x1.1178e8227ep-2, 0x1.1ef78ce2d07f2p-44},
    {3120, 0x1.16b5ccbacfp-2, 0x1.6e6b37de945ap-43}, {3104, 0x1.1bf99635a6p-2, 0x1.729bb5451ef6ep-43},
    {3088, 0x1.214456d0ebp-2, 0x1.1a87deba46bafp-43}, {3072, 0x1.269621134dp-2, 0x1.724f077d6eceep-43},
    {3056, 0x1.2bef07cdc9p-2, 0x1.a9cfa4a5004f4p-45}, {3024, 0x1.36b6776be1p-2, 0x1.16ecdb0f177c8p-46},
    {3008, 0x1.3c25277333p-2, 0x1.83b54b606bd5cp-46}, {2992, 0x1.419b423d5ep-2, 0x1.18e436ec90e0ap-43},
    {2976, 0x1.4718dc271cp-2, 0x1.06c18fb4c14c5p-44}, {2960, 0x1.4c9e09e172p-2, 0x1.877ddb93d49d7p-43},
    {2944, 0x1.522ae0738ap-2, 0x1.ebe708164c759p-45}, {2928, 0x1.57bf753c8dp-2, 0x1.fadedee5d40efp-46},
    {2912, 0x1.5d5bddf595p-2, 0x1.e5f4d5f75b9a2p-43}, {2896, 0x1.630030b3aap-2, 0x1.892770633948p-43},
    {2880, 0x1.68ac83e9c6p-2, 0x1.42834c9d5bae8p-43}, {2864, 0x1.6e60ee6af1p-2, 0x1.2e42caf8445b1p-43},
    {2848, 0x1.741d876c67p-2, 0x1.762c25277182dp-43}, {2832, 0x1.79e26687cfp-2, 0x1.67b1f4bbf45dep-43},
    {2816, 0x1.7fafa3bd81p-2, 0x1.46fb79bf6d4cbp-44}, {2800, 0x1.85855776dcp-2, 0x1.7f55bccccdde2p-43},
    {2784, 0x1.8b639a88b2p-2, 0x1.be94786863ee4p-43}, {2768, 0x1.914a8635bfp-2, 0x1.a2652b44673e1p-44},
    {2752, 0x1.973a343135p-2, 0x1.ab73b16bf4984p-44}, {2752, 0x1.973a343135p-2, 0x1.ab73b16bf4984p-44},
    {2736, 0x1.9d32bea15ep-2, 0x1.a76187bcbcfd4p-43}, {2720, 0x1.a33440224fp-2, 0x1.4f1915fe75e7dp-43},
    {2704, 0x1.a93ed3c8adp-2, 0x1.3c6de57d4ef4cp-43}, {2688, 0x1.af5295248cp-2, 0x1.ba0ceab622eeap-43},
    {2672, 0x1.b56fa04462p-2, 0x1.212a4a5b08333p-43}, {2656, 0x1.bb9611b80ep-2, 0x1.7d85bf40a666dp-45},
    {2640, 0x1.c1c60693fap-2, 0x1.cec807fe8e18p-45}, {2640, 0x1.c1c60693fap-2, 0x1.cec807fe8e18p-45},
    {2624, 0x1.c7ff9c7455p-2, 0x1.324911f56db29p-44}, {2608, 0x1.ce42f18064p-2, 0x1.d0d0798270b2ap-44},
    {2592, 0x1.d490246defp-2, 0x1.4d6ebfa69d9eap-43}, {2576, 0x1.dae75484c9p-2, 0x1.856f4a7c8e7a6p-44},
    {2576, 0x1.dae75484c9p-2, 0x1.856f4a7c8e7a6p-44}, {2560, 0x1.e148a1a272p-2, 0x1.b36537e3375b2p-44},
    {2544, 0x1.e7b42c3ddap-2, 0x1.ae6abeb2350bep-43}, {2528, 0x1.ee2a156b41p-2, 0x1.f27f45a470251p-45},
    {2528, 0x1.ee2a156b41p-2, 0x1.f27f45a470251p-45}, {2512, 0x1.f4aa7ee031p-2, 0x1.259bcade02951p-43},
    {2496, 0x1.fb358af7a4p-2, 0x1.1085fa3c16493p-43}, {2480, 0x1.00e5ae5b2p-1, 0x1.eac45c4e8d84ep-43},
    {2480, 0x1.00e5ae5b2p-1, 0x1.eac45c4e8d84ep-43}, {2464, 0x1.04360be76p-1, 0x1.d6774030d58c4p-44},
    {2448, 0x1.078bf0533cp-1, 0x1.5a048907b7d7fp-43}, {2432, 0x1.0ae76e2d05p-1, 0x1.3e90d710fcfc5p-43},
    {2432, 0x1.0ae76e2d05p-1, 0x1.3e90d710fcfc5p-43}, {2416, 0x1.0e4898611c8p-1, 0x1.3853300f002e8p-43},
    {2400, 0x1.11af823c758p-1, 0x1.53cdc223111a7p-44}, {2400, 0x1.11af823c758p-1, 0x1.53cdc223111a7p-44},
    {2384, 0x1.151c3f6f29p-1, 0x1.8489a175b146ep-43}, {2368, 0x1.188ee40f238p-1, 0x1.29989df1568cap-43},
    {2368, 0x1.188ee40f238p-1, 0x1.29989df1568cap-43}, {2352, 0x1.1c07849ae6p-1, 0x1.cacdeed70e667p-51},
    {2336, 0x1.1f8635fc61p-1, 0x1.9636f4d805f8bp-43}, {2336, 0x1.1f8635fc61p-1, 0x1.9636f4d805f8bp-43},
    {2320, 0x1.230b0d8beb8p-1, 0x1.25f80cdc90ccfp-43}, {2304, 0x1.269621134d8p-1, 0x1.c93c1df5bb3b6p-44},
    {2304, 0x1.269621134d8p-1, 0x1.c93c1df5bb3b6p-44}, {2288, 0x1.2a2786d0ecp-1, 0x1.06d2be797882dp-45},
    {2272, 0x1.2dbf557b0d8p-1, 0x1.d0b235f08c47ep-43}, {2272, 0x1.2dbf557b0d8p-1, 0x1.d0b235f08c47ep-43},
    {2256, 0x1.315da4434p-1, 0x1.a2c5b0e97c499p-43}, {2256, 0x1.315da4434p-1, 0x1.a2c5b0e97c499p-43},
    {2240, 0x1.35028ad9d88p-1, 0x1.21707f2a4fcd5p-43}, {2224, 0x1.38ae217197p-1, 0x1.b9d21512aa597p-43},
    {2224, 0x1.38ae217197p-1, 0x1.b9d21512aa597p-43}, {2208, 0x1.3c6080c36b8p-1, 0x1.ed48c98301ec4p-43},
    {2208, 0x1.3c6080c36b8p-1, 0x1.ed48c98301ec4p-43}, {2192, 0x1.4019c2125c8p-1, 0x1.498c367879c5ap-44},
    {2192, 0x1.4019c2125c8p-1, 0x1.498c367879c5ap-44}, {2176, 0x1.43d9ff2f92p-1, 0x1.e267b0b7efae1p-44},
    {2160, 0x1.47a1527e8ap-1, 0x1.69a4a83594fabp-44}, {2160, 0x1.47a1527e8ap-1, 0x1.69a4a83594fabp-44},
    {2144, 0x1.4b6fd6f9708p-1, 0x1.07dc457b5315p-43}, {2144, 0x1.4b6fd6f9708p-1, 0x1.07dc457b5315p-43},
    {2128, 0x1.4f45a835a48p-1, 0x1.864eba49b11c1p-43}, {2128, 0x1.4f45a835a48p-1, 0x1.864eba49b11c1p-43},
    {2112, 0x1.5322e268678p-1, 0x1.5ccc45d257531p-47}, {2112, 0x1.5322e268678p-1, 0x1.5ccc45d257531p-47},
    {2096, 0x1.5707a26bb88p-1, 0x1.19980bff3303ep-43}, {2096, 0x1.5707a26bb88p-1, 0x1.19980bff3303ep-43},
    {2080, 0x1.5af405c3648p-1, 0x1.dfa63ac10c9fbp-45}, {2080, 0x1.5af405c3648p-1, 0x1.dfa63ac10c9fbp-45},
    {2064, 0x1.5ee82aa2418p-1, 0x1.202380cda46bep-45}, {2064, 0x1.5ee82aa2418p-1, 0x1.202380cda46bep-45},
    {2048, 0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45},
};

// ln(1 + r), for small r.
INLINE pair series(pair r) {
  pair square = exact_product(r.hi, r.hi);
  pair sum = ordered_sum(r.hi, -0.5 * square.hi);
  double rest = POLYNOMIAL(r.hi, 1. / 3, -1. / 4, 1. / 5, -1. / 6, 1. / 7, -1. / 8, 1. / 9, -1. / 10);
  return (pair){sum.hi, sum.lo + (r.lo - r.hi * r.lo - 0.5 * square.lo) + square.hi * r.hi * rest};
}

// Unlike quick_log, it keeps r^2 / 2 exact too.
pair __libc_log(double x) {
  struct log_parts p = reduce_log(normal_bits(x));
  double r = p.r, top = top_bits(r, 26);
  pair linear = ordered_sum(p.head, r), sum = ordered_sum(linear.hi, -0.5 * top * top);
  double rest = r * r * r * POLYNOMIAL(r, 1. / 3, -1. / 4, 1. / 5, -1. / 6, 1. / 7, -1. / 8, 1. / 9);
  return ordered_sum(sum.hi, (linear.lo + p.tail) + (sum.lo + 0.5 * (top - r) * (top + r)) + rest);
}

pair __libc_log1p(pair x) {
  if (fabs(x.hi) < 0x1p-7) return series(x);
  pair sum = add(single(1), x);
  return add(__libc_log(sum.hi), single(sum.lo / sum.hi));
}

INLINE bool in_domain(double x) { return x > 0 && x < INFINITY; }
static NOINLINE double at_edge(double x) { return x == 0 ? -INFINITY : x < 0 ? NAN : x; }

// Defines a logarithm by an expression of ln, the natural one.
#define LOGARITHM(name, result)              \
  double name(double x) {                    \
    u64 bits = double_bits(x);               \
    if (!is_positive_normal(x)) {            \
      if (!in_domain(x)) return at_edge(x);  \
      bits = normal_bits(x);                 \
    }                                        \
    pair ln = quick_log(bits);               \
    return rounded(result);                  \
  }

LOGARITHM(log, ln)
LOGARITHM(log2, rough_product(ln, LOG2_E))
LOGARITHM(log10, rough_product(ln, LOG10_E))

double log1p(double x) {
  if (x == 0) return x;
  return in_domain(1 + x) ? rounded(__libc_log1p(single(x))) : at_edge(1 + x);
}

FLOAT_FORM(log)
FLOAT_FORM(log2)
FLOAT_FORM(log10)
FLOAT_FORM(log1p)
