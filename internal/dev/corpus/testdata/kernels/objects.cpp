// Classes, small algorithms and data structures, as applications write them.
#include "prelude.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <stack>
#include <string>
#include <vector>
using namespace std;

static void (*volatile observe)(const void *) = [](const void *) {};
template <int N> struct Vec {
  float v[N];
  Vec operator+(const Vec &o) const { Vec r; for (int i = 0; i < N; i++) r.v[i] = v[i] + o.v[i]; return r; }
  Vec operator*(float by) const { Vec r; for (int i = 0; i < N; i++) r.v[i] = v[i] * by; return r; }
  float dot(const Vec &o) const { float r = 0; for (int i = 0; i < N; i++) r += v[i] * o.v[i]; return r; }
};
K(vector_template) { Vec<4> r{}, *p = (Vec<4> *)f; for (u32 i = 0; i < n / 4; i++) r = r * .5f + p[i] * p[i].dot(p[i]); return (int)r.v[2]; }
struct Mat { Vec<4> row[4]; Vec<4> operator*(const Vec<4> &p) const { Vec<4> r; for (int i = 0; i < 4; i++) r.v[i] = row[i].dot(p); return r; } };
K(transform_points) { Mat m = *(Mat *)f; for (auto &p : span((Vec<4> *)f, n / 4)) p = m * p; return 0; }
struct Grid { int w, h; vector<int> cells; int &operator()(int x, int y) { return cells[y * w + x]; } };
K(grid_class) { Grid g{32, (int)n / 32, vector<int>(x, x + n)}; observe(&g); u32 r = 0; for (int v = 1; v < g.h - 1; v++) for (int u = 1; u < g.w - 1; u++) r += g(u - 1, v) + g(u + 1, v) + g(u, v - 1) + g(u, v + 1); return r; }
struct Sets { vector<u32> up; u32 find(u32 v) { return up[v] == v ? v : up[v] = find(up[v]); } };
K(union_find) { Sets d{vector<u32>(256)}; iota(d.up.begin(), d.up.end(), 0); EACH d.up[d.find(a[i] >> 24)] = d.find(b[i] >> 24); return d.find(k); }
struct Fenwick { u32 t[257] = {}; void add(int i) { for (i++; i <= 256; i += i & -i) t[i]++; } u32 sum(int i) const { u32 r = 0; for (; i > 0; i -= i & -i) r += t[i]; return r; } };
K(fenwick) { Fenwick tree; SUM((tree.add(a[i] >> 24), tree.sum(b[i] >> 24))) }
struct Mod { static constexpr u64 M = 998244353; u64 v; Mod(u64 e = 0) : v(e % M) {} Mod operator*(Mod o) const { return v * o.v; } Mod operator+(Mod o) const { return v + o.v; } };
K(modular_class) { Mod r; EACH r = r * 31 + a[i]; return r.v; }
struct Bits { const u8 *p; u64 held = 0; int count = 0; u32 take(int m) { while (count < m) held |= (u64)*p++ << count, count += 8; u32 r = held & (1 << m) - 1; held >>= m, count -= m; return r; } };
K(bit_reader) { Bits in{(u8 *)a}; SUM(in.take(3) ? in.take(5) : in.take(11)) }
struct Writer { u8 *at, *end; template <class T> bool put(T v) { if (end - at < sizeof v) return false; memcpy(at, &v, sizeof v); at += sizeof v; return true; } };
K(serialize) { Writer w{t, t + n}; u32 i = 0; while (w.put(a[i]) && w.put<u8>(i) && w.put(f[i])) i++; return i; }
struct Guard { u32 &depth; Guard(u32 &d) : depth(d) { depth++; } ~Guard() { depth--; } };
K(scope_guard) { static u32 depth; sink = &depth; SUM((Guard(depth), x[i] + depth)) }
struct Counter { struct It { u32 i; u32 operator*() const { return i * 3; } It &operator++() { i++; return *this; } bool operator!=(It o) const { return i != o.i; } }; u32 n; It begin() { return {0}; } It end() { return {n}; } };
K(own_iterator) { u32 r = 0; for (u32 v : Counter{n / 3}) r ^= a[v]; return r; }
struct Node { u32 v; unique_ptr<Node> next; };
K(owned_list) { unique_ptr<Node> top; for (u32 i = 0; i < n / 4; i++) top = make_unique<Node>(a[i], move(top)); u32 r = 0; while (top) r += top->v, top = move(top->next); return r; }
enum class Flag : u8 { none = 0, up = 1, down = 2, left = 4 };
static Flag operator|(Flag p, Flag q) { return Flag((u8)p | (u8)q); }
K(flag_class) SUM((u8)((x[i] > 0 ? Flag::up : Flag::down) | (x[i] & 4 ? Flag::left : Flag::none)))
struct Rect { int l, t, r, b; bool empty() const { return l >= r || t >= b; } Rect operator&(const Rect &o) const { return {max(l, o.l), max(t, o.t), min(r, o.r), min(b, o.b)}; } };
K(rectangles) { auto *p = (Rect *)x; u32 r = 0; for (u32 i = 0; i < n / 4; i++) r += !(p[i] & p[i + 1]).empty(); return r; }
struct Options { bool fold = false, skip = true; int base = 10; string_view stop = "#"; };
static int digit(char c, const Options &o) { if (o.fold) c |= 32; if (o.stop.find(c) != o.stop.npos) return -1; return c >= '0' && c < '0' + o.base ? c - '0' : o.skip ? 0 : -1; }
K(default_options) SUM(digit(s[i], {}))
static pair<u32, bool> divide(u32 p, u32 q) { if (!q) return {0, false}; return {p / q, true}; }
K(pair_result) { u32 r = 0; EACH if (auto [v, ok] = divide(a[i], b[i] >> 28); ok) r += v; return r; }
template <class... T> static u32 mix(T... v) { u32 h = 0; ((h ^= hash<T>()(v) + 0x9e3779b9 + (h << 6) + (h >> 2)), ...); return h; }
K(hash_combine) SUM(mix(a[i], x[i], s[i], f[i]))
K(brackets) { stack<char, vector<char>> open; u32 r = 0; EACH if (s[i] < 'a') open.push(s[i]); else if (!open.empty()) r += open.top(), open.pop(); return r; }
K(knapsack) { vector<int> best(65); for (u32 i = 0; i < n / 32; i++) for (int w = a[i] >> 28, j = 64; j >= w; j--) best[j] = max(best[j], best[j - w] + x[i]); return best[64]; }
K(shortest_paths) { auto &d = *(array<array<u32, 12>, 12> *)a; for (int m = 0; m < 12; m++) for (int i = 0; i < 12; i++) for (int j = 0; j < 12; j++) d[i][j] = min(d[i][j], d[i][m] / 2 + d[m][j] / 2); return 0; }
K(adjacency) { vector<vector<u32>> g(64); EACH g[a[i] >> 26].push_back(b[i]); u32 r = 0; for (const auto &row : g) for (u32 v : row) r += v; return r; }
K(small_set) { set<u8> seen; for (u32 i = 0; i < n / 4; i++) seen.insert(s[i]); return seen.size(); }
K(recursive_lambda) { auto walk = [&](auto &self, u32 lo, u32 hi) -> u32 { return hi - lo == 1 ? a[lo] : self(self, lo, (lo + hi) / 2) * 3 + self(self, (lo + hi) / 2, hi); }; return walk(walk, 0, n); }
static u32 last(vector<u32> v) { return v.back(); }
K(vector_by_value) { vector<u32> v(a, a + 4); observe(&v); u32 r = 0; for (u32 i = 0; i < n / 8; i++) r += last(v); return r; }
K(clear_and_fill) { string w; u32 r = 0; EACH if (s[i] == ' ') r += w.size(), w.clear(); else w.push_back(s[i]); return r; }
K(reverse_string) { string w(s, n); reverse(w.begin(), w.end()); observe(&w); return w[0]; }
K(palindromes) SUM(equal(s + i, s + i + 2, make_reverse_iterator(s + i + 5)))
struct Particle { float p[3], v[3]; bool alive; };
K(particles) { for (auto &e : span((Particle *)f, n / 7)) { for (int c = 0; c < 3; c++) e.p[c] += e.v[c] * .1f; e.alive = e.p[1] > 0; } return 0; }
K(statistics) { double sum = 0, squares = 0; for (float v : span(f, n)) sum += v, squares += pow(v, 2); return sqrt(squares / n - pow(sum / n, 2)); }
K(rounding) SUM(lround(f[i]) + (int)lerp(0.f, f[i], .5f))
K(swap_structs) { auto *p = (Rect *)a; for (u32 i = 0; i < n / 4; i++) swap(p[i], p[b[i] >> 28]); return 0; }
K(reset_structs) { for (auto &e : span((Rect *)a, n / 4)) e = {}; return 0; }
