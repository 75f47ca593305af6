// Loops over arrays, text and bits.
#include "prelude.h"
#include <ctype.h>

K(sum) SUM(a[i])
K(dot) SUM(a[i] * b[i])
K(sum_of_indices) SUM(i)
K(sum_of_squares) SUM(i * i)
K(sum_of_invariant) SUM(k * 3)
K(count_down) { u32 r = 0; while (n--) r += k; return r; }
K(last_value) { u32 r = 0; EACH r = a[i]; return r; }
K(steps_of_three) { u32 c = 0; for (int i = 0; i < (int)n; i += 3) c++; return c; }
K(triangle) { u32 r = 0; for (u32 i = 0; i < n / 64; i++) for (u32 j = 0; j < i % 128; j++) r++; return r; }
K(pointer_walk) { u32 *p = a; while (p != a + n) p++; return p - a; }
K(fill_zero) DO(out[i] = 0)
K(fill_ones) DO(out[i] = ~0u)
K(fill_byte) DO(t[i] = k)
K(fill_backward) { for (int i = n - 1; i >= 0; i--) out[i] = 0; return 0; }
K(fill_two) DO(words[2][i] = 0; bytes[1][i] = 1)
K(fill_pairs) { struct { int x, y; } *p = (void *)out; for (u32 i = 0; i < n / 2; i++) p[i].x = p[i].y = 0; return 0; }
K(fill_rows) { u32 (*m)[16] = (void *)out; for (u32 i = 0; i < n / 16; i++) for (int j = 0; j < 16; j++) m[i][j] = 0; return 0; }
K(fill_pointer) { for (u8 *p = t, *e = t + n; p < e;) *p++ = ' '; return 0; }
static void copy_bytes(u8 *restrict to, const char *restrict from, u32 n) { while (n--) *to++ = *from++; }
K(copy_restrict) { copy_bytes(t, s, n); return 0; }
K(copy_globals) DO(words[2][i] = words[0][i])
K(copy_to_new) { u32 *p = malloc(4 * n); EACH p[i] = a[i]; sink = p; u32 r = p[k]; free(p); return r; }
K(shift_up) { for (u32 i = n; i > 0; i--) a[i] = a[i - 1]; return 0; }
K(shift_down) DO(a[i] = a[i + 1])
K(reverse) { for (u32 i = 0, j = n - 1; i < j; i++, j--) { u32 v = a[i]; a[i] = a[j]; a[j] = v; } return 0; }
K(prefix_sum) DO(a[i + 1] += a[i])
K(stencil) DO(words[2][i] = words[0][i] + words[0][i + 1] + words[0][i + 2])
K(fibonacci_table) { out[0] = out[1] = 1; EACH out[i + 2] = out[i + 1] + out[i]; return 0; }
K(accumulate_in_memory) DO(words[2][0] += words[0][i])
K(conditional_global) { static u32 c; c = 0; EACH if (x[i] > 0 && f[i] > 3) c++; sink = &c; return c; }
K(histogram) { u32 h[256] = {0}; EACH h[(u8)s[i]]++; return h['e'] + h[k]; }
K(min_max) { int lo = x[0], hi = x[0]; EACH { if (x[i] < lo) lo = x[i]; if (x[i] > hi) hi = x[i]; } return hi - lo; }
K(arg_max) { u32 best = 0; EACH if (a[i] > a[best]) best = i; return best; }
K(invariant_flag) DO(if (k & 8) out[i] = a[i] * 3; else if (k & 16) out[i] = b[i]; else out[i] = 0)
K(invariant_switch) { u32 r = 0; EACH switch (k) { case 1: r += a[i]; break; case 2: r ^= a[i]; break; case 7: r |= a[i]; break; case 9: r *= a[i]; } return r; }
K(invariant_guard) { u32 r = 0; EACH if (k > 100) r += a[i]; return r; }
K(invariant_division) SUM(a[i] + n / k)
K(first_iteration) { u32 r = 0; int first = 1; EACH { if (!first) r += 2; first = 0; r += a[i]; } return r; }
K(checked_index) { u32 r = 0; EACH { if (i >= n) abort(); r += a[i]; } return r; }
K(length_in_condition) { u32 r = 0; for (u32 i = 0; i < strlen(s + n - 200); i++) r += s[i]; return r; }
K(own_strlen) { const char *p = s; while (*p) p++; return p - s; }
K(own_strcmp) { const char *p = s, *q = bytes[0]; while (*p && *p == *q) p++, q++; return *p - *q; }
K(matrix_product) { for (u32 m = 0; m + 16 <= n; m += 16) for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) { u32 v = 0; for (int l = 0; l < 4; l++) v += a[m + i * 4 + l] * b[m + l * 4 + j]; out[m + i * 4 + j] = v; } return 0; }
K(transpose) { for (u32 i = 0; i < 32; i++) for (u32 j = 0; j < n / 32; j++) out[j * 32 + i] = a[i * (n / 32) + j]; return 0; }
K(convolve) { static const int w[] = {1, 0, -2, 0, 1}; EACH { int v = 0; for (int j = 0; j < 5; j++) v += w[j] * x[i + j]; out[i] = v; } return 0; }
K(box_filter) { EACH { int v = 0; for (int dy = -1; dy <= 1; dy++) for (int dx = -1; dx <= 1; dx++) if (dx || dy) v += x[i + 17 + dy * 16 + dx]; out[i] = v; } return 0; }
K(neighbours) { static const int dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1}; u32 r = 0; EACH for (int d = 0; d < 4; d++) { int u = (i & 15) + dx[d], v = (i >> 4) + dy[d]; if (u < 0 || u > 15 || v < 0) continue; r += a[v * 16 + u]; } return r; }
K(horner) { static const float c[] = {1, .5f, .25f, .125f, 2, 3}; EACH { float v = 0; for (int j = 0; j < 6; j++) v = v * f[i] + c[j]; f[i] = v; } return 0; }
K(insertion_sort) { for (u32 m = 0; m + 16 <= n; m += 16) for (int i = 1; i < 16; i++) { u32 v = a[m + i]; int j = i; for (; j > 0 && a[m + j - 1] > v; j--) a[m + j] = a[m + j - 1]; a[m + j] = v; } return 0; }
K(bubble_pass) DO(if (a[i] > a[i + 1]) { u32 v = a[i]; a[i] = a[i + 1]; a[i + 1] = v; })
K(binary_search) { u32 r = 0; for (u32 i = 0; i < n / 8; i++) { u32 lo = 0, hi = n; while (lo < hi) { u32 m = lo + (hi - lo) / 2; if (a[m] < b[i]) lo = m + 1; else hi = m; } r += lo; } return r; }
K(sieve) { EACH t[i] = 1; for (u32 i = 2; i * i < n; i++) if (t[i]) for (u32 j = i * i; j < n; j += i) t[j] = 0; return 0; }
K(edit_distance) { u32 row[33]; for (int j = 0; j <= 32; j++) row[j] = j; for (u32 i = 0; i < n / 32; i++) { u32 d = row[0]++; for (int j = 1; j <= 32; j++) { u32 v = d + (s[i] != s[j]); d = row[j]; if (d + 1 < v) v = d + 1; if (row[j - 1] + 1 < v) v = row[j - 1] + 1; row[j] = v; } } return row[32]; }
K(ring_buffer) { struct { u32 at[16], head, tail; } q = {{0}}; u32 r = 0; EACH { q.at[q.head++ % 16] = a[i]; if (q.head - q.tail > 8) r += q.at[q.tail++ % 16]; } return r; }
K(small_table) { u32 r = 0; EACH { int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}; r += days[a[i] % 12]; } return r; }
K(unused_buffer) { u32 r = 0; EACH { char to[128] = {0}; to[0] = s[i]; to[1] = s[i + 1]; r += to[0] + to[1] + to[5]; } return r; }
K(constant_loop) { u32 r = 0; EACH { u32 p = 1; for (int j = 0; j < 20; j++) p *= 3; r += p ^ a[i]; } return r; }
K(constant_search) { static const u32 primes[] = {2, 3, 5, 7, 11, 13}; u32 r = 0; EACH for (int j = 0; j < 6; j++) if (primes[j] == a[i] >> 28) { r += j; break; } return r; }
K(bits_by_shift) { u32 r = 0; EACH for (int j = 0; j < 32; j++) r += a[i] >> j & 1; return r; }
K(trailing_zeros) { u32 r = 0; EACH { u32 v = a[i] << 12 | 1 << 30; while (!(v & 1)) v >>= 1, r++; } return r; }
K(integer_log) { u32 r = 0; EACH { u32 v = a[i]; int c = 0; while (v >>= 1) c++; r += c; } return r; }
K(next_power) { u32 r = 0; EACH { u32 p = 1; while (p < a[i] >> 8) p <<= 1; r += p; } return r; }
K(reverse_byte) DO(u8 v = s[i], o = 0; for (int j = 0; j < 8; j++) o = o << 1 | (v >> j & 1); t[i] = o)
K(crc16) { uint16_t c = 0; EACH { c ^= (u8)s[i] << 8; for (int j = 0; j < 8; j++) c = c & 0x8000 ? c << 1 ^ 0x1021 : c << 1; } return c; }
K(load_by_loop) { u64 r = 0; EACH { u64 v = 0; for (int j = 0; j < 8; j++) v |= (u64)(u8)s[i + j] << 8 * j; r += v; } return r >> 20; }
K(store_by_loop) { for (u32 i = 0; i < n / 4; i++) { u32 v = a[i]; for (int j = 0; j < 4; j++) t[4 * i + j] = v >> 8 * j; } return 0; }
K(fnv) { u32 h = 2166136261; for (char *p = s; *p; p++) h = (h ^ (u8)*p) * 16777619; return h; }
K(adler) { u32 p = 1, q = 0; EACH p = (p + (u8)s[i]) % 65521, q = (q + p) % 65521; return q << 16 | p; }
K(upper_case) DO(t[i] = s[i] >= 'a' && s[i] <= 'z' ? s[i] - 32 : s[i])
K(count_words) { u32 r = 0; int in = 0; EACH if (isspace(s[i])) in = 0; else if (!in) in = 1, r++; return r; }
K(parse_numbers) { u32 r = 0; for (char *p = s; *p;) if (isdigit(*p)) { u32 v = 0; while (isdigit(*p)) v = v * 10 + *p++ - '0'; r += v; } else p++; return r; }
K(print_numbers) { for (u32 i = 0; i < n / 10; i++) { u32 v = a[i]; u8 *p = t + 10 * i + 10; do *--p = '0' + v % 10; while (v /= 10); } return 0; }
K(hex) { for (u32 i = 0; i < n / 2; i++) t[2 * i] = "0123456789abcdef"[(u8)s[i] >> 4], t[2 * i + 1] = "0123456789abcdef"[s[i] & 15]; return 0; }
K(varint) { u8 *p = t; for (u32 i = 0; i < n / 5; i++) { u32 v = a[i]; for (; v > 127; v >>= 7) *p++ = v | 128; *p++ = v; } return p - t; }
K(run_lengths) { u32 r = 0; for (u32 i = 0; i < n;) { u32 j = i; while (j < n && s[j] == s[i]) j++; out[r++] = j - i; i = j; } return r; }
K(state_machine) { enum { GAP, WORD, NUMBER } at = GAP; u32 r = 0; EACH switch (at) { case GAP: at = s[i] > '9' ? WORD : s[i] >= '0' ? NUMBER : GAP; break; case WORD: if (s[i] <= '9') at = GAP, r++; break; case NUMBER: if (s[i] < '0') at = GAP, r += 9; } return r; }
K(found_flag) { u32 r = 0; EACH { int found = 0; for (u32 j = 0; j < k && !found; j++) if (s[i + j] == 'e') found = 1; if (found) r++; } return r; }
K(gcd) { u32 r = 0; for (u32 i = 0; i < n / 8; i++) { u32 p = a[i], q = b[i]; while (q) { u32 v = p % q; p = q; q = v; } r += p; } return r; }
K(wide_counter) { u64 r = 0; for (u64 i = 0; i < n; i++) r += a[i]; return r >> 8; }
K(short_counter) { u32 r = 0; for (u32 m = 0; m + 200 < n; m += 200) for (u8 i = 0; i < 200; i++) r += a[m + i]; return r; }
K(row_and_column) SUM(a[i / 16 * 16 + i % 16])
K(wrapping_index) SUM(a[i % n])
