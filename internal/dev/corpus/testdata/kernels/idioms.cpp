// Fills, bit loops, switches and library calls, each of which LLVM replaces as a whole.
#include "prelude.h"
#include <math.h>
#include <stdio.h>
#include <vector>

static volatile u32 word = 0x7b5d3e9;
static const char *volatile name = "seven";
static u32 row[ROOM];

EXPORT(set_bits) { u32 sum = 0; EACH { u32 x = word; int c = 0; while (x) x &= x - 1, c++; sum += c; } return sum; }
EXPORT(bit_length) { u32 sum = 0; EACH { u32 x = word; int c = 0; while (x) x >>= 1, c++; sum += c; } return sum; }
EXPORT(crc) { u32 c = ~0u; EACH { c ^= i & 255; for (int k = 0; k < 8; k++) c = c & 1 ? c >> 1 ^ 0xedb88320 : c >> 1; } return c; }
EXPORT(print_string) { char to[16]; u32 sum = 0; for (u32 i = 0; i < n / 8; i++) sum += sprintf(to, "%s", name) + to[i & 3]; return sum; }
EXPORT(power_of_two) { double sum = 0; for (int i = 0; i < (int)n; i++) sum += pow(2.0, i & 7); return sum; }
EXPORT(score) {
  u32 total = 0, x = 1;
  while (n--) switch ((x = x * 1664525 + 1013904223) >> 29) {
    case 0: total += 3; break;
    case 1: total += 17; break;
    case 2: total += 5; break;
    case 3: total += 99; break;
    case 4: total += 41; break;
    case 5: total += 8; break;
    default: total += 1;
  }
  return total;
}
EXPORT(resize_bytes) { std::vector<char> v; v.resize(4 * n); sink = v.data(); return v[n]; }
EXPORT(construct_ints) { std::vector<int> v(n); sink = v.data(); return v[n / 2]; }
EXPORT(slide) { sink = row; row[n] = n; EACH row[i] = row[i + 1]; return row[n - 1]; }
