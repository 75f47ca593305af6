// Absolute values, quotients and bit positions.
#include "base.h"
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

int abs(int n) { return n < 0 ? -(u32)n : (u32)n; }
long labs(long n) { return n < 0 ? -(unsigned long)n : (unsigned long)n; }
long long llabs(long long n) { return n < 0 ? -(u64)n : (u64)n; }
ALIAS(imaxabs, llabs);

#ifdef __LP64__
// Such hosts return a small struct in a register.
u64 packed_div(int a, int b) __asm__("div");
u64 packed_div(int a, int b) { return (u32)(a / b) | (u64)(a % b) << 32; }
#else
div_t div(int a, int b) { return (div_t){a / b, a % b}; }
#endif
ldiv_t ldiv(long a, long b) { return (ldiv_t){a / b, a % b}; }
lldiv_t lldiv(long long a, long long b) { return (lldiv_t){a / b, a % b}; }
imaxdiv_t imaxdiv(intmax_t a, intmax_t b) { return (imaxdiv_t){a / b, a % b}; }

int ffsll(long long n) { return n ? __builtin_ctzll(n) + 1 : 0; }
int ffsl(long n) { return ffsll(n); }
int ffs(int n) { return ffsll(n); }
