// Arithmetic, comparisons, structs and calls.
#include "prelude.h"
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#define MIN(p, q) ((p) < (q) ? (p) : (q))
#define MAX(p, q) ((p) > (q) ? (p) : (q))
static u32 ones(u32 v) { v -= v >> 1 & 0x55555555; v = (v & 0x33333333) + (v >> 2 & 0x33333333); return (v + (v >> 4) & 0x0f0f0f0f) * 0x01010101 >> 24; }
K(parallel_count) SUM(ones(a[i]))
static const u8 bruijn[] = {0, 1, 28, 2, 29, 14, 24, 3, 30, 22, 20, 15, 25, 17, 4, 8, 31, 27, 13, 23, 21, 19, 16, 7, 26, 12, 18, 6, 11, 5, 10, 9};
K(de_bruijn) SUM(bruijn[(a[i] & -a[i]) * 0x077cb531 >> 27])
K(rotate) SUM(a[i] << (b[i] & 31) | a[i] >> (-b[i] & 31))
static u32 turn(u32 v, u32 by) { return by ? v << by | v >> (32 - by) : v; }
K(guarded_rotate) SUM(turn(a[i], b[i] >> 27))
K(swap_bytes) SUM(a[i] >> 24 | a[i] >> 8 & 0xff00 | a[i] << 8 & 0xff0000 | a[i] << 24)
K(swap_twice) SUM(__builtin_bswap32(__builtin_bswap32(a[i]) & __builtin_bswap32(b[i])))
K(swapped_compare) SUM(__builtin_bswap32(a[i]) == 0x01020304)
K(little_endian) SUM((u8)s[i] | (u8)s[i + 1] << 8 | (u8)s[i + 2] << 16 | (u32)(u8)s[i + 3] << 24)
K(little_endian_sum) SUM((u8)s[i] + (u8)s[i + 1] * 256 + (u8)s[i + 2] * 65536 + (u8)s[i + 3] * 16777216u)
K(clamp) SUM(MIN(MAX(x[i], 0), 255))
K(nested_minimum) SUM(MIN(MIN(x[i], x[i + 1]), MIN(x[i], x[i + 2])))
K(absolute_difference) SUM(abs(abs(x[i] - x[i + 1])))
K(sign) SUM((x[i] > 0) - (x[i] < 0) < 0)
K(saturating_add) SUM(a[i] + b[i] < a[i] ? ~0u : a[i] + b[i])
K(product_overflows) SUM(a[i] && a[i] * b[i] / a[i] != b[i])
K(even) SUM(x[i] % 2 == 0)
K(multiple_of_three) SUM(a[i] % 3 == 0)
K(leap_year) SUM(a[i] % 4 == 0 && (a[i] % 100 != 0 || a[i] % 400 == 0))
K(quotient_and_remainder) SUM(a[i] / k + a[i] % k)
K(divide_twice) SUM(a[i] / 60 / 60 / 24)
K(divide_by_shift) SUM(a[i] / (1u << k) + b[i] % (1u << k))
K(positive_modulo) SUM((x[i] % 8 + 8) % 8)
K(signed_but_positive) SUM((int)i / 4 + (int)i % 16)
K(narrow_division) SUM((u64)a[i] / 10 + (u64)b[i] % k)
K(quotient_compare) SUM(a[i] / 1000 < 50000)
K(round_up) SUM((a[i] / 2 + 7) / 8 * 8)
K(distribute) SUM(a[i] * 3 + a[i] * 5 + b[i] * k - k * b[i])
K(reassociate) SUM((a[i] + 1) + (b[i] + 2) - (a[i] + 3) + k + n + k * n)
K(majority) SUM(a[i] & b[i] | a[i] & k | b[i] & k)
K(de_morgan) SUM(~(~a[i] & ~b[i]) ^ (a[i] | b[i]) - (a[i] & b[i]))
K(copy_flags) SUM((a[i] & 1 ? 1 : 0) | (a[i] & 2 ? 2 : 0) | (a[i] & 4 ? 4 : 0) | (a[i] & 8 ? 8 : 0))
K(move_flags) { u32 r = 0; EACH { u32 v = 0; if (a[i] & 0x100) v |= 1; if (a[i] & 0x200) v |= 2; if (a[i] & 0x400) v |= 4; if (a[i] & 0x800) v |= 8; r += v; } return r; }
K(all_flags) SUM(a[i] & 256 && a[i] & 1024 && a[i] & 4096 && !(a[i] & 512))
K(vowel) SUM(s[i] == 'a' || s[i] == 'e' || s[i] == 'i' || s[i] == 'o' || s[i] == 'u' || s[i] == 'y')
K(letter) SUM(s[i] >= 'a' && s[i] <= 'z' || s[i] >= 'A' && s[i] <= 'Z' || s[i] == '_')
static int weight(int c) { if (c == 'a') return 3; if (c == 'b') return 9; if (c == 'c') return 1; if (c == 'd') return 4; if (c == 'e') return 7; if (c == 'f') return 2; if (c == 'g') return 8; if (c == 'h') return 5; return 0; }
K(if_chain) SUM(weight(s[i]))
static int twice(u32 c) { switch (c) { case 0: return 0; case 1: return 2; case 2: return 4; case 3: return 6; default: return -1; } }
K(linear_switch) SUM(twice(a[i] >> 30))
K(implied) SUM(x[i] > 10 ? (x[i] > 5) + (x[i] != 0) + x[i] / 4 : 0)
K(transitive) SUM(a[i] < b[i] && b[i] < a[i + 1] ? a[i] < a[i + 1] ? 1 : a[i] % k : 2)
K(through_double) SUM((int)(double)x[i] + ((double)x[i] < 10.0))
K(float_through_double) DO(f[i] = (double)f[i] * 2.0 + 0; f[i] = sqrt(fabs(f[i])))
K(float_floor) DO(f[i] = floor(f[i]))
K(square_by_pow) DO(f[i] = powf(f[i], 2))
K(halve) DO(f[i] = -(-f[i] / 2) * 1)
K(constant_math) DO(f[i] *= (float)(sin(0.5) * log(2.0) + exp(1.0)))
K(invariant_math) DO(f[i] *= cosf(k))
K(same_math_twice) DO(float v = f[i]; f[i] = sinf(v) * sinf(v))
K(unused_math) SUM((exp(f[i]), 1))
K(float_classes) SUM(isnan(f[i]) || isinf(f[i]) || signbit(f[i]))
K(float_minimum) { float r = 0; EACH r = fminf(r, f[i]); return -r; }
K(wide_product) SUM((u64)((unsigned __int128)((u64)a[i] << 20) * b[i] >> 64))
K(wide_sum) { unsigned __int128 r = 0; EACH r += (u64)a[i] << 30; return r >> 64; }
K(short_memcmp) SUM(!memcmp(s + i, "eta0", 4))
K(odd_memcmp) SUM(!memcmp(s + i, "etaoins", 7))
K(short_strcmp) SUM(!strcmp(s + i, "e"))
K(short_strncmp) SUM(!strncmp(s + i, "et", 2))
K(empty_string) SUM(strlen(s + n - 1 - i % 64) == 0)
K(one_of) SUM(strchr(" \n,", s[i]) != 0)
K(one_of_bytes) SUM(memchr("0123", s[i], 4) != 0)
K(copy_literal) DO(strcpy((char *)t + i, "hello"))
K(append_literal) { u32 r = 0; EACH { char to[32] = "a"; strcat(to, "bc"); r += to[i & 3]; } return r; }
K(padded_copy) DO(strncpy((char *)t + i, "hi", 8))
K(print_literal) SUM(snprintf((char *)t + i, 8, "abc"))
K(print_character) SUM(sprintf((char *)t + i, "%c", s[i]))
K(constant_atoi) SUM(atoi("42") + a[i])
K(find_character) SUM(strstr(s + i, "e") != 0)
K(short_lived) { u32 r = 0; EACH { u32 *p = malloc(8); p[0] = a[i]; p[1] = b[i]; r += p[0] ^ p[1]; free(p); } return r; }
K(checked_short_lived) { u32 r = 0; EACH { u32 *p = calloc(2, 4); if (!p) abort(); p[0] = a[i]; r += p[0] + p[1]; free(p); } return r; }
K(set_then_copy) { memset(t, 1, n); memcpy(t, s, n); return 0; }
K(dead_before_free) { u32 *p = malloc(4 * n); sink = p; memset(p, 0, 4 * n); free(p); return 0; }
typedef struct { float x, y, z; } Vec;
static Vec add(Vec p, Vec q) { return (Vec){p.x + q.x, p.y + q.y, p.z + q.z}; }
static Vec scale(Vec p, float by) { p.x *= by; p.y *= by; p.z *= by; return p; }
K(vectors) { Vec r = {0}, *v = (Vec *)f; for (u32 i = 0; i < n / 3; i++) r = add(r, scale(v[i], 2)); return (int)(r.x + r.y + r.z); }
typedef struct { u32 at[32]; } Big;
static u32 pick(Big v, u32 i) { return v.at[i & 31]; }
K(big_by_value) SUM(pick(*(Big *)(a + i), b[i]))
K(big_copy_chain) { for (u32 i = 0; i + 32 < n; i += 8) { Big p = *(Big *)(a + i), q = p, r = q; *(Big *)(out + i) = r; } return 0; }
K(choose_struct) { u32 r = 0; EACH { Vec p = {f[i], 1, 2}, q = {3, f[i], 4}, *c = x[i] > 0 ? &p : &q; r += (int)(c->x + c->y); } return r; }
K(choose_counter) { u32 odd = 0, even = 0; EACH ++*(a[i] & 256 ? &odd : &even); return odd * 3 + even; }
typedef struct { u32 kind : 3, size : 13, live : 1, rest : 15; } Header;
K(set_fields) DO(Header *h = (Header *)out + i; h->kind = 1; h->size = i; h->live = 1; h->rest = 0)
K(test_fields) SUM(((Header *)a)[i].kind == 2 && ((Header *)a)[i].live && ((Header *)a)[i].size == 9)
K(copy_fields) DO(Header *h = (Header *)out + i, g = ((Header *)a)[i]; h->kind = g.kind; h->size = g.size; h->live = g.live; h->rest = g.rest)
K(pun) { u32 r = 0; EACH { union { u32 w; u8 b[4]; } u = {a[i]}; u.b[3] = 0; r += u.w + u.b[1]; } return r; }
typedef struct { u8 r, g, b, a; } Pixel;
K(pixels) DO(Pixel p = ((Pixel *)a)[i]; p.a = 255; ((Pixel *)out)[i] = p)
typedef struct { const char *at, *end; bool failed; } Reader;
static int next(Reader *r) { if (r->at == r->end) return r->failed = true, -1; return (u8)*r->at++; }
K(reader) { Reader in = {s, s + n}; u32 r = 0; for (int c; (c = next(&in)) >= 0;) r += c; return r + in.failed; }
typedef struct { u32 *at, size, room; } List;
static void push(List *l, u32 v) { if (l->size == l->room) l->at = realloc(l->at, 4 * (l->room = l->room ? 2 * l->room : 8)); l->at[l->size++] = v; }
K(growing_list) { List l = {0}; EACH push(&l, a[i]); u32 r = l.at[k]; free(l.at); return r; }
static bool half(u32 v, u32 *to) { if (v & 256) return false; *to = v / 2; return true; }
K(out_parameter) { u32 r = 0, v, w; EACH if (half(a[i], &v) && half(v, &w)) r += w; return r; }
static u32 plus(u32 p, u32 q) { return p + q; }
static u32 fold(u32 (*op)(u32, u32), u32 *p, u32 n) { u32 r = 0; EACH r = op(r, p[i]); return r; }
K(callback) { return fold(plus, a, n); }
static const struct { u32 (*op)(u32, u32); } methods = {plus};
K(method_table) SUM(methods.op(a[i], k))
static u32 first(int count, ...) { return count; }
K(unused_varargs) SUM(first(i, a[i], f[i], s))
static u32 depth(u32 v) { return v ? 1 + depth(v - 1) : 0; }
K(recursive_count) SUM(depth(a[i] >> 27))
static u32 fibonacci(u32 v) { return v < 2 ? v : fibonacci(v - 1) + fibonacci(v - 2); }
K(pure_call) SUM(fibonacci(k))
static u32 power(u32 v, u32 e) { u32 r = 1; for (; e; e >>= 1, v *= v) if (e & 1) r *= v; return r; }
K(constant_power) SUM(power(a[i], 5) + power(b[i], 2))
static int verbose;
K(never_verbose) SUM(verbose ? printf("%u", i) : 1)
