// Images, codecs, tables and parsers.
#include "prelude.h"
#include <ctype.h>
#include <math.h>

K(grey) { for (u32 i = 0; i < n; i++) { u8 *p = (u8 *)(a + i); t[i] = (77 * p[0] + 150 * p[1] + 29 * p[2]) / 256; } return 0; }
K(blend) DO(int p = (u8)s[i], q = a[i] & 255, w = b[i] >> 24; t[i] = (p * w + q * (255 - w) + 127) / 255)
K(pack_565) DO(u32 v = a[i]; ((uint16_t *)out)[i] = (v >> 19 & 31) << 11 | (v >> 10 & 63) << 5 | v >> 3 & 31)
K(zigzag) SUM(((u32)x[i] << 1 ^ x[i] >> 31) >> 1 ^ -(((u32)x[i] << 1 ^ x[i] >> 31) & 1))
K(utf8_length) SUM(a[i] >> 14 < 0x80 ? 1 : a[i] >> 14 < 0x800 ? 2 : a[i] >> 14 < 0x10000 ? 3 : 4)
K(internet_checksum) { u32 r = 0; for (u32 i = 0; i + 1 < n; i += 2) r += (u8)s[i] << 8 | (u8)s[i + 1]; while (r >> 16) r = (r & 0xffff) + (r >> 16); return ~r; }
static void put32(u8 **p, u32 v) { for (int j = 24; j >= 0; j -= 8) *(*p)++ = v >> j; }
K(write_big_endian) { u8 *p = t; for (u32 i = 0; i < n / 4; i++) put32(&p, a[i]); return p - t; }
K(open_addressing) { u32 keys[512]; for (int j = 0; j < 512; j++) keys[j] = -1; u32 r = 0; EACH { u32 v = a[i] >> 24, h = v * 2654435761u % 512; while (keys[h] != -1 && keys[h] != v) h = (h + 1) % 512; r += keys[h] == v; keys[h] = v; } return r; }
K(clear_bit_range) { for (u32 i = k; i < n; i++) a[i / 32] &= ~(1u << i % 32); return 0; }
K(big_addition) { u64 c = 0; EACH c += (u64)a[i] + b[i], out[i] = c, c >>= 32; return c; }
K(parity) { u32 r = 0; EACH { u32 v = a[i], p = 0; while (v) p ^= 1, v &= v - 1; r += p; } return r; }
K(pad_with_spaces) { u32 i = 0; for (; i < k && s[i]; i++) t[i] = s[i]; while (i < n) t[i++] = ' '; return i; }
K(days_before) { static const u8 days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}; u32 r = 0; EACH for (u32 m = 0; m < a[i] >> 29; m++) r += days[m]; return r; }
K(identity_matrix) { float (*m)[32] = (void *)f; for (u32 i = 0; i < n / 32; i++) for (u32 j = 0; j < 32; j++) m[i][j] = i == j; return 0; }
K(distance_test) SUM(sqrtf(f[i] * f[i] + f[i + 1] * f[i + 1]) < 50)
K(lower_case) DO(t[i] = isupper(s[i]) ? tolower(s[i]) : s[i])
