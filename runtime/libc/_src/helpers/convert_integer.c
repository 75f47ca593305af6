// Conversions between integers and floats where either has 128 bits.
// A float out of range saturates, and a NaN gives zero, as in wasm's trunc_sat.
#include "ieee.h"

// Truncates x to an unsigned integer of 128 bits less the spare ones, ignoring its sign.
static NOINLINE u128 truncate(quad x, int spare_bits) {
  int power = quad_field(x) - QUAD_BIAS;
  if (power < 0 || quad_nan(x)) return 0;
  int shift = 127 - power;
  bool fits = shift >= spare_bits;
  return shift_right(fits ? quad_significand(x) << (127 - QUAD_FRACTION_BITS) : ~(u128)0, fits ? shift : spare_bits);
}

INLINE u128 to_unsigned(quad x, int bits) { return quad_negative(x) ? 0 : truncate(x, 128 - bits); }

#define TO_SIGNED(x, bits, unsigned_type)                                         \
  ({                                                                              \
    unsigned_type size = truncate(x, 128 - bits);                                 \
    unsigned_type limit = ((unsigned_type)1 << (bits - 1)) - !quad_negative(x);   \
    quad_negative(x) ? -MIN(size, limit) : MIN(size, limit);                      \
  })

u32 __fixunstfsi(quad x) { return to_unsigned(x, 32); }
u64 __fixunstfdi(quad x) { return to_unsigned(x, 64); }
u128 __fixunstfti(quad x) { return to_unsigned(x, 128); }
u128 __fixunsdfti(double x) { return __fixunstfti(x); }
u128 __fixunssfti(float x) { return __fixunstfti(x); }
int __fixtfsi(quad x) { return TO_SIGNED(x, 32, u32); }
i64 __fixtfdi(quad x) { return TO_SIGNED(x, 64, u64); }
i128 __fixtfti(quad x) { return TO_SIGNED(x, 128, u128); }
i128 __fixdfti(double x) { return __fixtfti(x); }
i128 __fixsfti(float x) { return __fixtfti(x); }

quad __floatunsitf(u32 n) { return __libc_round_quad(false, n, 0); }
quad __floatunditf(u64 n) { return __libc_round_quad(false, n, 0); }
quad __floatuntitf(u128 n) { return __libc_round_quad(false, n, 0); }
quad __floatsitf(int n) { return __libc_round_quad(n < 0, n < 0 ? -(u32)n : (u32)n, 0); }
quad __floatditf(i64 n) { return __libc_round_quad(n < 0, n < 0 ? -(u64)n : (u64)n, 0); }
quad __floattitf(i128 n) { return __libc_round_quad(n < 0, magnitude(n), 0); }

double __floatuntidf(u128 n) { return to_double(__libc_round_wide_to_narrow(false, n, 0, DOUBLE)); }
float __floatuntisf(u128 n) { return to_float(__libc_round_wide_to_narrow(false, n, 0, SINGLE)); }
double __floattidf(i128 n) { return to_double(__libc_round_wide_to_narrow(n < 0, magnitude(n), 0, DOUBLE)); }
float __floattisf(i128 n) { return to_float(__libc_round_wide_to_narrow(n < 0, magnitude(n), 0, SINGLE)); }
