// Stepping to a float's neighbours.
#include "ieee.h"
#include <math.h>

// A goal of a wider type may differ from x by less than a step, so the comparisons are in that type.
#define NEXT(name, real, goal_type)                                               \
  real name(real x, goal_type goal) {                                             \
    if (!(x < goal || x > goal)) return isnan(x) ? x : goal;                      \
    if (x == 0) return goal > 0 ? to_##real(1) : -to_##real(1);                   \
    return to_##real(real##_bits(x) + ((x < goal) == (x > 0) ? 1 : -1));          \
  }

NEXT(nextafterf, float, float)
NEXT(nextafter, double, double)
NEXT(nextafterl, quad, quad)
NEXT(nexttowardf, float, quad)
NEXT(nexttoward, double, quad)
ALIAS(nexttowardl, nextafterl);
