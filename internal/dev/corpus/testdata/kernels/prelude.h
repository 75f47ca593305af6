// What the kernels in C and C++ work on. Each array has n elements and some to spare, and comes
// through a volatile pointer, so that a kernel knows as little of it as a library's function would.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char u8;
typedef unsigned u32;
typedef unsigned long long u64;

enum { ROOM = (1 << 18) + 256 };
static u32 words[3][ROOM];
static int numbers[ROOM];
static float reals[ROOM];
static char bytes[2][ROOM];
static void *volatile arrays[] = {words[0], words[1], words[2], numbers, reals, bytes[0], bytes[1]};
static const void *volatile sink;
static volatile u32 seven = 7;

#ifdef __cplusplus
#define EXPORT(name) extern "C" __attribute__((export_name(#name))) u32 export_##name(u32 n)
#else
#define EXPORT(name) __attribute__((export_name(#name))) u32 export_##name(u32 n)
#endif

// a and b are random, x lies within ±1,000 and f within ±125, s is text, and k is 7. out and t are for results.
#define PARAMETERS u32 *a, u32 *b, u32 *out, int *x, float *f, char *s, u8 *t, u32 k, u32 n
#define K(name) \
  static u32 kernel_##name(PARAMETERS); \
  EXPORT(name) { \
    return kernel_##name((u32 *)arrays[0], (u32 *)arrays[1], (u32 *)arrays[2], (int *)arrays[3], \
                         (float *)arrays[4], (char *)arrays[5], (u8 *)arrays[6], seven, n); \
  } \
  static u32 kernel_##name(PARAMETERS)
#define EACH for (u32 i = 0; i < n; i++)
#define SUM(...) { u32 r = 0; EACH r += (__VA_ARGS__); return r; }
#define DO(...) { EACH { __VA_ARGS__; } return 0; }

EXPORT(init) {
  u32 r = 1;
  for (u32 i = 0; i < n + 256; i++) {
    words[0][i] = r = r * 1664525 + 1013904223;
    words[1][i] = r = (r ^ r >> 15) * 1664525 + 1013904223;
    reals[i] = (numbers[i] = (int)(r >> 8) % 2001 - 1000) / 8.0f;
    bytes[0][i] = "etaoinshrdlu  \n,ETAOQZ0123456789"[r >> 27];
    words[2][i] = bytes[1][i] = 0;
  }
  return bytes[0][n] = 0;
}

EXPORT(digest) {
  u32 r = 0, bits;
  for (u32 i = 0; i < n + 256; i++) {
    memcpy(&bits, &reals[i], 4);
    r = r * 31 + words[0][i] + 3 * words[1][i] + 5 * words[2][i] + 7u * numbers[i] + bits + bytes[0][i] + 9 * bytes[1][i];
  }
  return r;
}
