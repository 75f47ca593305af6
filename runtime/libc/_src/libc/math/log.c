// Logarithms.
#include "log.h"

// c is 1 / (1 + j/128), rounded to a multiple of 2^-8.
const struct log_entry __libc_log_table[] = {
    {256. / 256, 0, 0}, {254. / 256, 0x1.010157588p-7, 0x1.bce251998b506p-44},
    {252. / 256, 0x1.020565893p-6, 0x1.611d27c8e8417p-44}, {250. / 256, 0x1.8492528c9p-6, -0x1.aa0ba325a0c34p-45},
    {248. / 256, 0x1.0415d89e78p-5, -0x1.dddc7f461c516p-44}, {246. / 256, 0x1.466aed42ep-5, -0x1.c167375bdfd28p-45},
    {245. / 256, 0x1.67c94f2d48p-5, 0x1.dac20827cca0cp-44}, {243. / 256, 0x1.aaef2d0fbp-5, 0x1.0fc1a353bb42ep-45},
    {241. / 256, 0x1.eea31c0068p-5, 0x1.c3dd83606d891p-44}, {239. / 256, 0x1.1973bd1464p-4, 0x1.566d154f930b3p-44},
    {237. / 256, 0x1.3bdf5a7d2p-4, -0x1.19bd0ad125895p-44}, {236. / 256, 0x1.4d3115d208p-4, -0x1.53a2582f4e1efp-48},
    {234. / 256, 0x1.700d30aeacp-4, 0x1.c1e8da99ded32p-49}, {232. / 256, 0x1.9335e5d594p-4, 0x1.3115c3abd47dap-45},
    {231. / 256, 0x1.a4e7640b1cp-4, -0x1.e42b6b94407c8p-47}, {229. / 256, 0x1.c885801bc4p-4, 0x1.646d1c65aacd3p-45},
    {228. / 256, 0x1.da72763844p-4, 0x1.a89401fa71733p-46}, {226. / 256, 0x1.fe89139dbcp-4, 0x1.56594d82f7a82p-44},
    {224. / 256, 0x1.1178e8227ep-3, 0x1.1ef78ce2d07f2p-45}, {223. / 256, 0x1.1aa2b7e24p-3, -0x1.1ac38dde3b366p-44},
    {221. / 256, 0x1.2d1610c868p-3, 0x1.39d6ccb81b4a1p-47}, {220. / 256, 0x1.365fcb015ap-3, -0x1.fd3a0afb9691bp-44},
    {218. / 256, 0x1.4913d8333cp-3, -0x1.53e43558124c4p-44}, {217. / 256, 0x1.527e5e4a1cp-3, -0x1.4e60b8d4b411dp-44},
    {216. / 256, 0x1.5bf406b544p-3, -0x1.27023eb68981cp-46}, {214. / 256, 0x1.6f0128b756p-3, 0x1.577390d31ef0fp-44},
    {213. / 256, 0x1.7898d85444p-3, 0x1.8e67be3dbaf3fp-44}, {211. / 256, 0x1.8beafeb39p-3, -0x1.73d54aae92cd1p-47},
    {210. / 256, 0x1.95a5adcf7p-3, 0x1.7f22858a0ff6fp-47}, {209. / 256, 0x1.9f6c40708ap-3, -0x1.337d94bcd3f43p-44},
    {207. / 256, 0x1.b31d8575bcp-3, 0x1.c794e562a63cbp-44}, {206. / 256, 0x1.bd087383bep-3, -0x1.d4bc4595412b6p-45},
    {205. / 256, 0x1.c6ffbc6fp-3, 0x1.ee138d3a69d43p-44}, {204. / 256, 0x1.d1037f2656p-3, -0x1.84a7e75b6f6e4p-47},
    {202. / 256, 0x1.e530effe72p-3, -0x1.fdbdbb13f7c18p-44}, {201. / 256, 0x1.ef5ade4ddp-3, -0x1.a211565bb8e11p-51},
    {200. / 256, 0x1.f991c6cb3cp-3, -0x1.90d04cd7cc834p-44}, {199. / 256, 0x1.01eae5626cp-2, 0x1.a43dcfade85aep-44},
    {197. / 256, 0x1.0c42d67616p-2, 0x1.7188b163ceae9p-45}, {196. / 256, 0x1.1178e8227ep-2, 0x1.1ef78ce2d07f2p-44},
    {195. / 256, 0x1.16b5ccbadp-2, -0x1.23299042d74bfp-44}, {194. / 256, 0x1.1bf99635a7p-2, -0x1.1ac89575c2125p-44},
    {193. / 256, 0x1.214456d0ecp-2, -0x1.caf0428b728a3p-44}, {192. / 256, 0x1.269621134ep-2, -0x1.1b61f10522625p-44},
    {191. / 256, 0x1.2bef07cdc9p-2, 0x1.a9cfa4a5004f4p-45}, {189. / 256, 0x1.36b6776be1p-2, 0x1.16ecdb0f177c8p-46},
    {188. / 256, 0x1.3c25277333p-2, 0x1.83b54b606bd5cp-46}, {187. / 256, 0x1.419b423d5fp-2, -0x1.ce379226de3ecp-44},
    {186. / 256, 0x1.4718dc271cp-2, 0x1.06c18fb4c14c5p-44}, {185. / 256, 0x1.4c9e09e173p-2, -0x1.e20891b0ad8a4p-45},
    {184. / 256, 0x1.522ae0738ap-2, 0x1.ebe708164c759p-45}, {183. / 256, 0x1.57bf753c8dp-2, 0x1.fadedee5d40efp-46},
    {182. / 256, 0x1.5d5bddf596p-2, -0x1.a0b2a08a465dcp-47}, {181. / 256, 0x1.630030b3abp-2, -0x1.db623e731aep-45},
    {180. / 256, 0x1.68ac83e9c7p-2, -0x1.7af966c548a3p-44}, {179. / 256, 0x1.6e60ee6af2p-2, -0x1.a37a6a0f7749ep-44},
    {178. / 256, 0x1.741d876c68p-2, -0x1.13a7b5b11cfa7p-44}, {177. / 256, 0x1.79e26687dp-2, -0x1.309c168817444p-44},
    {176. / 256, 0x1.7fafa3bd81p-2, 0x1.46fb79bf6d4cbp-44}, {175. / 256, 0x1.85855776ddp-2, -0x1.015486666443bp-44},
    {174. / 256, 0x1.8b639a88b3p-2, -0x1.05ae1e5e7047p-45}, {173. / 256, 0x1.914a8635bfp-2, 0x1.a2652b44673e1p-44},
    {172. / 256, 0x1.973a343135p-2, 0x1.ab73b16bf4984p-44}, {172. / 256, 0x1.973a343135p-2, 0x1.ab73b16bf4984p-44},
    {171. / 256, 0x1.9d32bea15fp-2, -0x1.6279e10d0c0bp-45}, {170. / 256, 0x1.a33440225p-2, -0x1.61cdd40314305p-44},
    {169. / 256, 0x1.a93ed3c8aep-2, -0x1.8724350562169p-44}, {168. / 256, 0x1.af5295248dp-2, -0x1.17cc552774458p-45},
    {167. / 256, 0x1.b56fa04463p-2, -0x1.bdab6b49ef99bp-44}, {166. / 256, 0x1.bb9611b80ep-2, 0x1.7d85bf40a666dp-45},
    {165. / 256, 0x1.c1c60693fap-2, 0x1.cec807fe8e18p-45}, {165. / 256, 0x1.c1c60693fap-2, 0x1.cec807fe8e18p-45},
    {164. / 256, 0x1.c7ff9c7455p-2, 0x1.324911f56db29p-44}, {163. / 256, 0x1.ce42f18064p-2, 0x1.d0d0798270b2ap-44},
    {162. / 256, 0x1.d490246dfp-2, -0x1.652280b2c4c2cp-44}, {161. / 256, 0x1.dae75484c9p-2, 0x1.856f4a7c8e7a6p-44},
    {161. / 256, 0x1.dae75484c9p-2, 0x1.856f4a7c8e7a6p-44}, {160. / 256, 0x1.e148a1a272p-2, 0x1.b36537e3375b2p-44},
    {159. / 256, 0x1.e7b42c3ddbp-2, -0x1.465505372bd08p-45}, {158. / 256, 0x1.ee2a156b41p-2, 0x1.f27f45a470251p-45},
    {158. / 256, 0x1.ee2a156b41p-2, 0x1.f27f45a470251p-45}, {157. / 256, 0x1.f4aa7ee032p-2, -0x1.b4c86a43fad5dp-44},
    {156. / 256, 0x1.fb358af7a5p-2, -0x1.def40b87d36d9p-44}, {155. / 256, 0x1.00e5ae5b208p-1, -0x1.53ba3b1727b1cp-47},
    {155. / 256, 0x1.00e5ae5b208p-1, -0x1.53ba3b1727b1cp-47}, {154. / 256, 0x1.04360be76p-1, 0x1.d6774030d58c4p-44},
    {153. / 256, 0x1.078bf0533c8p-1, -0x1.4bf6edf090501p-44}, {152. / 256, 0x1.0ae76e2d058p-1, -0x1.82de51de06076p-44},
    {152. / 256, 0x1.0ae76e2d058p-1, -0x1.82de51de06076p-44}, {151. / 256, 0x1.0e4898611dp-1, -0x1.8f599fe1ffa3p-44},
    {150. / 256, 0x1.11af823c758p-1, 0x1.53cdc223111a7p-44}, {150. / 256, 0x1.11af823c758p-1, 0x1.53cdc223111a7p-44},
    {149. / 256, 0x1.151c3f6f298p-1, -0x1.edd97a293ae49p-45}, {148. / 256, 0x1.188ee40f24p-1, -0x1.accec41d52e6cp-44},
    {148. / 256, 0x1.188ee40f24p-1, -0x1.accec41d52e6cp-44}, {147. / 256, 0x1.1c07849ae6p-1, 0x1.cacdeed70e667p-51},
    {146. / 256, 0x1.1f8635fc618p-1, -0x1.a7242c9fe81d3p-45}, {146. / 256, 0x1.1f8635fc618p-1, -0x1.a7242c9fe81d3p-45},
    {145. / 256, 0x1.230b0d8becp-1, -0x1.b40fe646de661p-44}, {144. / 256, 0x1.269621134d8p-1, 0x1.c93c1df5bb3b6p-44},
    {144. / 256, 0x1.269621134d8p-1, 0x1.c93c1df5bb3b6p-44}, {143. / 256, 0x1.2a2786d0ecp-1, 0x1.06d2be797882dp-45},
    {142. / 256, 0x1.2dbf557b0ep-1, -0x1.7a6e507b9dc11p-46}, {142. / 256, 0x1.2dbf557b0ep-1, -0x1.7a6e507b9dc11p-46},
    {141. / 256, 0x1.315da443408p-1, -0x1.74e93c5a0ed9cp-45}, {141. / 256, 0x1.315da443408p-1, -0x1.74e93c5a0ed9cp-45},
    {140. / 256, 0x1.35028ad9d9p-1, -0x1.bd1f01ab60655p-44}, {139. / 256, 0x1.38ae2171978p-1, -0x1.18b7abb5569a4p-45},
    {139. / 256, 0x1.38ae2171978p-1, -0x1.18b7abb5569a4p-45}, {138. / 256, 0x1.3c6080c36cp-1, -0x1.2b7367cfe13c2p-47},
    {138. / 256, 0x1.3c6080c36cp-1, -0x1.2b7367cfe13c2p-47}, {137. / 256, 0x1.4019c2125c8p-1, 0x1.498c367879c5ap-44},
    {137. / 256, 0x1.4019c2125c8p-1, 0x1.498c367879c5ap-44}, {136. / 256, 0x1.43d9ff2f92p-1, 0x1.e267b0b7efae1p-44},
    {135. / 256, 0x1.47a1527e8ap-1, 0x1.69a4a83594fabp-44}, {135. / 256, 0x1.47a1527e8ap-1, 0x1.69a4a83594fabp-44},
    {134. / 256, 0x1.4b6fd6f971p-1, -0x1.f047750959d5fp-44}, {134. / 256, 0x1.4b6fd6f971p-1, -0x1.f047750959d5fp-44},
    {133. / 256, 0x1.4f45a835a5p-1, -0x1.e6c516d93b8fbp-45}, {133. / 256, 0x1.4f45a835a5p-1, -0x1.e6c516d93b8fbp-45},
    {132. / 256, 0x1.5322e268678p-1, 0x1.5ccc45d257531p-47}, {132. / 256, 0x1.5322e268678p-1, 0x1.5ccc45d257531p-47},
    {131. / 256, 0x1.5707a26bb9p-1, -0x1.cccfe80199f84p-44}, {131. / 256, 0x1.5707a26bb9p-1, -0x1.cccfe80199f84p-44},
    {130. / 256, 0x1.5af405c3648p-1, 0x1.dfa63ac10c9fbp-45}, {130. / 256, 0x1.5af405c3648p-1, 0x1.dfa63ac10c9fbp-45},
    {129. / 256, 0x1.5ee82aa2418p-1, 0x1.202380cda46bep-45}, {129. / 256, 0x1.5ee82aa2418p-1, 0x1.202380cda46bep-45},
};

// ln(1 + r), for small r.
INLINE pair series(pair r) {
  pair square = exact_product(r.hi, r.hi);
  pair sum = ordered_sum(r.hi, -0.5 * square.hi);
  double rest = POLYNOMIAL(r.hi, 1. / 3, -1. / 4, 1. / 5, -1. / 6, 1. / 7, -1. / 8, 1. / 9, -1. / 10);
  return (pair){sum.hi, sum.lo + (r.lo - r.hi * r.lo - 0.5 * square.lo) + square.hi * r.hi * rest};
}

pair __libc_log(double x) {
  pair y = precise_log(normal_bits(x));
  return ordered_sum(y.hi, y.lo);
}

pair __libc_log1p(pair x) {
  if (fabs(x.hi) < 0x1p-7) return series(x);
  pair sum = add(single(1), x);
  return add(__libc_log(sum.hi), single(sum.lo / sum.hi));
}

INLINE bool in_domain(double x) { return x > 0 && x < INFINITY; }
INLINE double at_edge(double x) { return x == 0 ? -INFINITY : x < 0 ? NAN : x; }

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
