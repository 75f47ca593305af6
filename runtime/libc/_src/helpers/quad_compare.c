// Comparisons of binary128. The caller tests the result against zero with the
// operator in the function's name; a NaN gives a result that fails that test.
#include "ieee.h"

int __unordtf2(quad a, quad b) { return quad_nan(a) || quad_nan(b); }

// An integer that sorts as x does, with both zeros equal.
INLINE i128 rank(quad x) { return quad_negative(x) ? -quad_magnitude(x) : quad_magnitude(x); }

static NOINLINE int compare(quad a, quad b, int unordered) {
  return __unordtf2(a, b) ? unordered : rank(a) < rank(b) ? -1 : rank(a) != rank(b);
}

int __letf2(quad a, quad b) { return compare(a, b, 1); }
ALIAS(__lttf2, __letf2);
ALIAS(__eqtf2, __letf2);
ALIAS(__netf2, __letf2);
ALIAS(__cmptf2, __letf2);

int __getf2(quad a, quad b) { return compare(a, b, -1); }
ALIAS(__gttf2, __getf2);
