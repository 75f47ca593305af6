// Rounding to whole numbers, and the functions that are single instructions.
#include "ieee.h"
#include <fenv.h>
#include <math.h>

#define INSTRUCTION(name)                                \
  double name(double x) { return __builtin_##name(x); }  \
  float name##f(float x) { return __builtin_##name##f(x); }

INSTRUCTION(fabs)
INSTRUCTION(sqrt)
INSTRUCTION(floor)
INSTRUCTION(ceil)
INSTRUCTION(trunc)
INSTRUCTION(rint)
ALIAS(nearbyint, rint);
ALIAS(nearbyintf, rintf);
ALIAS(roundeven, rint);
ALIAS(roundevenf, rintf);

double copysign(double x, double sign) { return __builtin_copysign(x, sign); }
float copysignf(float x, float sign) { return __builtin_copysignf(x, sign); }

// Adding just under a half carries exactly when the fraction is a half or more.
double round(double x) { return trunc(x + copysign(0.5 - 0x1p-54, x)); }
float roundf(float x) { return round(x); }

long lround(double x) { return round(x); }
long lroundf(float x) { return round(x); }
long long llround(double x) { return round(x); }
long long llroundf(float x) { return round(x); }
long lrint(double x) { return rint(x); }
long lrintf(float x) { return rint(x); }
long long llrint(double x) { return rint(x); }
long long llrintf(float x) { return rint(x); }

double modf(double x, double *whole) {
  *whole = trunc(x);
  return copysign(isinf(x) ? 0 : x - *whole, x);
}

float modff(float x, float *whole) {
  *whole = truncf(x);
  return copysignf(isinf(x) ? 0 : x - *whole, x);
}

// Wasm always rounds to nearest.
int fegetround(void) { return FE_TONEAREST; }
int fesetround(int mode) { return mode == FE_TONEAREST ? 0 : -1; }
