// Absolute values, quotients and bit positions.
#include "base.h"
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

int abs(int n) { return n < 0 ? -(u32)n : (u32)n; }
long labs(long n) { return abs(n); }
long long llabs(long long n) { return n < 0 ? -(u64)n : (u64)n; }
ALIAS(imaxabs, llabs);

div_t div(int a, int b) { return (div_t){a / b, a % b}; }
ldiv_t ldiv(long a, long b) { return (ldiv_t){a / b, a % b}; }
lldiv_t lldiv(long long a, long long b) { return (lldiv_t){a / b, a % b}; }
imaxdiv_t imaxdiv(intmax_t a, intmax_t b) { return (imaxdiv_t){a / b, a % b}; }

int ffsll(long long n) { return n ? __builtin_ctzll(n) + 1 : 0; }
int ffsl(long n) { return ffsll(n); }
int ffs(int n) { return ffsll(n); }
