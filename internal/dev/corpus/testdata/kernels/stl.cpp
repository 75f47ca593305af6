// The containers, algorithms, ranges and vocabulary types of C++.
#include "prelude.h"
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <charconv>
#include <chrono>
#include <complex>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>
using namespace std;

static void (*volatile observe)(const void *) = [](const void *) {};
template <class T> static u32 keep(const T &v) { observe(v.data()); return v.size(); }
template <class R> static u32 total(R &&range) { u32 r = 0; for (auto v : range) r += v; return r; }
struct Point { int x = 0, y = 0; auto operator<=>(const Point &) const = default; };

K(push_back) { vector<u32> v; EACH v.push_back(a[i]); return keep(v); }
K(reserved) { vector<u32> v; v.reserve(n); EACH v.push_back(a[i]); return keep(v); }
K(emplace_back) { vector<pair<int, float>> v; EACH v.emplace_back(x[i], f[i]); return keep(v); }
K(filled) { return keep(vector<int>(n, -1)); }
K(assign) { vector<u8> v; v.assign(n, k); return keep(v); }
K(default_structs) { return keep(vector<Point>(n)); }
K(copy_vector) { vector<u32> v(a, a + n), w = v; return keep(v) + keep(w); }
K(copy_pairs) { auto *p = (pair<u32, u32> *)a; return keep(vector(p, p + n / 2)); }
K(grid) { vector<vector<int>> g(n / 64, vector<int>(64)); EACH g[i / 64][i % 64] = x[i]; return keep(g); }
K(at) { vector<u32> v(a, a + n); u32 r = 0; for (size_t i = 0; i < v.size(); i++) r += v.at(i); return r; }
K(insert_front) { vector<u32> v(a, a + 64); for (u32 i = 0; i < n / 16; i++) v.insert(v.begin(), i), v.pop_back(); return keep(v); }
K(erase_remove) { vector<int> v(x, x + n); erase_if(v, [](int e) { return e < 0; }); return keep(v); }
K(pop_all) { vector<u32> v(a, a + n); keep(v); while (!v.empty()) v.pop_back(); return keep(v); }
K(temporary_vector) SUM(total(vector<u32>{a[i], b[i], k}))
K(vector_of_bool) { vector<bool> v(n); EACH v[i] = x[i] > 0; return count(v.begin(), v.end(), true); }
K(bit_set) { bitset<256> v; EACH v.flip(a[i] >> 24); return v.count(); }
K(small_bit_set) SUM(bitset<32>(a[i]).count() + bitset<8>(b[i]).all())
K(array_fill) { u32 r = 0; EACH { array<u32, 8> v; v.fill(a[i]); r += v[3] + v.back(); } return r; }
K(array_equal) SUM(array{a[i], b[i]} == array{b[i], a[i]})
K(array_sum) { u32 r = 0; EACH { array v{a[i], b[i], k, i}; r += accumulate(v.begin(), v.end(), 0u); } return r; }
K(deque_queue) { deque<u32> q; u32 r = 0; EACH { q.push_back(a[i]); if (q.size() > 9) r += q.front(), q.pop_front(); } return r; }
K(deque_index) { deque<u32> q(a, a + n); SUM(q[i]) }
K(linked_list) { list<u32> l(a, a + n / 8); l.reverse(); return total(l); }
K(ordered_map) { map<u32, u32> m; for (u32 i = 0; i < n / 4; i++) m[a[i] >> 26]++; return total(m | views::values); }
K(hash_map) { unordered_map<u32, u32> m; EACH m[a[i] >> 26]++; return m.size(); }
K(heap) { priority_queue<u32> q; for (u32 i = 0; i < n / 4; i++) { q.push(a[i]); if (q.size() > 16) q.pop(); } return q.top(); }
K(accumulate) { return accumulate(a, a + n, 0u); }
K(inner_product) { return inner_product(a, a + n, b, 0u); }
K(iota) { iota(out, out + n, k); return 0; }
K(partial_sum) { partial_sum(a, a + n, out); return 0; }
K(adjacent_difference) { adjacent_difference(a, a + n, out); return 0; }
K(fill) { fill(out, out + n, 0); return 0; }
K(fill_floats) { ranges::fill(span(f, n), 0.f); return 0; }
K(transform) { transform(a, a + n, b, out, plus<>()); return 0; }
K(copy_if) { return copy_if(a, a + n, out, [](u32 v) { return v & 256; }) - out; }
K(back_inserter) { vector<u32> v; copy(a, a + n, back_inserter(v)); return keep(v); }
K(reverse_copy) { copy(make_reverse_iterator(a + n), make_reverse_iterator(a), out); return 0; }
K(find) { return find(x, x + n, 5000) - x; }
K(count_if) { return ranges::count_if(span(x, n), [](int v) { return v % 2 == 0; }); }
K(all_of) { return all_of(x, x + n, [](int v) { return v < 5000; }); }
K(equal) { return equal(a, a + n, words[0]); }
K(mismatch) { return mismatch(a, a + n, words[0]).first - a; }
K(lexicographic) { return lexicographical_compare(a, a + n, words[0], words[0] + n); }
K(max_element) { return *max_element(a, a + n); }
K(minmax_element) { auto [lo, hi] = ranges::minmax(span(x, n)); return hi - lo; }
K(min_of_list) SUM(min({a[i], b[i], a[i + 1]}))
K(minmax) SUM(minmax(a[i], b[i]).second - minmax(a[i], b[i]).first)
K(clamp) SUM(clamp(x[i], -100, 100))
K(running_max) { int best = 0, here = 0; EACH here = max(0, here + x[i]), best = max(best, here); return best; }
K(sort) { sort(a, a + n / 8); return 0; }
K(sort_points) { sort((Point *)x, (Point *)x + n / 16); return 0; }
K(sort_by_key) { ranges::sort(span(a, n / 8), greater(), [](u32 v) { return v >> 8; }); return 0; }
K(stable_sort) { stable_sort(f, f + n / 8); return 0; }
K(nth_element) { nth_element(a, a + n / 4, a + n / 2); return 0; }
K(lower_bound) { iota(out, out + 256, 0); SUM(lower_bound(out, out + 256, a[i] >> 24) - out) }
K(rotate) { rotate(a, a + k, a + n); return 0; }
K(unique) { return unique(s, s + n) - s; }
K(partition) { return partition(x, x + n, [](int v) { return v < 0; }) - x; }
K(merge) { return merge(a, a + n / 2, b, b + n / 2, out) - out; }
K(swap_ranges) { swap_ranges(a, a + n, b); return 0; }
K(permutations) { int p[] = {0, 1, 2, 3, 4, 5}; SUM(next_permutation(p, p + 6) + p[4]) }
K(distance) { return ranges::distance(span(a, n) | views::take_while([](u32) { return true; })); }
K(iota_view) { return total(views::iota(0u, n)); }
K(filter_view) { return total(span(a, n) | views::filter([](u32 v) { return v & 256; }) | views::transform([](u32 v) { return v * v; })); }
K(reverse_view) { return total(span(a, n) | views::reverse | views::drop(k) | views::take(n / 2)); }
K(join_view) { return total(span((array<u32, 4> *)a, n / 4) | views::join); }
K(split_view) { u32 r = 0; for (auto w : string_view(s, n) | views::split(' ')) r += w.size() * w.size(); return r; }
K(subspan) SUM(total(span(a, n + 4).subspan(i).first<4>()))
K(append_characters) { string v; EACH v += s[i]; return keep(v); }
K(index_string) { string v(s, n); for (size_t i = 0; i < v.size(); i++) v[i] ^= 1; return keep(v); }
K(read_string) { string v(s, n); keep(v); SUM(v[i]) }
K(short_string) SUM(string("hello").size() + i)
K(string_equals) { string v(s, 3); keep(v); SUM((v[0] = s[i], v == "eta")) }
K(concatenate) { u32 r = 0; for (u32 i = 0; i < n / 8; i++) r += keep(string(s + i, 4) + ", " + "x"); return r; }
K(move_strings) { vector<string> v; for (u32 i = 0; i < n / 4; i++) v.push_back(string(s + i, 5)); return keep(v); }
K(swap_strings) { string v[2] = {"left", "right"}; sink = v; EACH swap(v[i & 1], v[a[i] >> 31]); return keep(v[0]); }
K(starts_with) SUM(string_view(s + i, n - i).starts_with("et"))
K(view_equals) SUM(string_view(s + i, a[i] >> 30) == "eta")
K(view_compare) SUM(string_view(s + i, 2) < string_view(s + i + 2, 2))
K(find_first_of) { return string_view(s, n).find_first_of("#!?"); }
K(trim) SUM(string_view(s + i, 8).find_first_not_of(" \n"))
K(remove_prefix) { string_view v(s, n); u32 r = 0; while (!v.empty()) r += v.front(), v = v.substr(1); return r; }
K(hash_view) SUM(hash<string_view>()(string_view(s + i, 6)))
K(to_chars) { u32 r = 0; for (u32 i = 0; i < n / 4; i++) r += to_chars((char *)t, (char *)t + 16, a[i]).ptr - (char *)t; return r; }
K(from_chars) { u32 r = 0; EACH { int v = 0; from_chars(s + i, s + n, v); r += v; } return r; }
static optional<u32> halve(u32 v) { if (v & 256) return nullopt; return v / 2; }
K(optional) SUM(halve(a[i]).value_or(1))
K(optional_chain) { u32 r = 0; EACH if (auto v = halve(a[i])) if (auto w = halve(*v)) r += w.value(); return r; }
K(optional_best) { optional<int> best; EACH if (!best || x[i] > *best) best = x[i]; return *best; }
K(optional_compare) SUM(halve(a[i]) < halve(b[i]))
using Number = variant<int, float, u8>;
static Number number(int v) { if (v < 0) return v; if (v & 1) return v / 2.f; return (u8)v; }
K(visit) SUM(visit([](auto v) { return (int)v; }, number(x[i])))
K(get_if) { u32 r = 0; EACH { Number v = number(x[i]); if (auto *p = get_if<int>(&v)) r += *p; } return r; }
K(assign_variant) { Number v; SUM((v = number(x[i]), v.index())) }
K(tie) SUM(tie(s[i], x[i], a[i]) < tie(s[i + 1], x[i + 1], a[i + 1]))
K(pair_compare) SUM(pair(s[i], x[i]) >= pair(s[i + 1], x[i + 1]))
K(spaceship) SUM(Point{s[i], x[i]} <= Point{s[i + 1], x[i + 1]})
K(float_spaceship) SUM((f[i] <=> f[i + 1]) < 0)
K(tuple_step) { u32 p = 0, q = 1; EACH tie(p, q) = make_tuple(q, p + q); return p; }
K(function) { function<u32(u32)> g = [k](u32 v) { return v * k; }; SUM(g(a[i])) }
K(bind) { auto g = bind(multiplies<u32>(), placeholders::_1, k); SUM(g(a[i])) }
K(member_pointer) { auto g = mem_fn(&string_view::size); SUM(g(string_view(s, a[i] >> 28))) }
K(unique_pointer) SUM(*make_unique<u32>(a[i]))
K(unique_array) { auto p = make_unique<u32[]>(n); observe(p.get()); return p[k]; }
K(shared_pointer) { auto p = make_shared<u32>(k); sink = &p; SUM(*shared_ptr(p)) }
struct Shape { virtual u32 area() const = 0; virtual ~Shape() = default; };
struct Square : Shape { u32 side; Square(u32 v) : side(v) {} u32 area() const override { return side * side; } };
static u32 measure(const Shape &v) { return v.area(); }
K(known_class) SUM(measure(Square(a[i])))
K(known_class_on_heap) { unique_ptr<Shape> p = make_unique<Square>(k); SUM(p->area() ^ a[i]) }
K(local_static) SUM([&] { static const u32 v = seven * 3; return v; }() ^ a[i])
K(complex) { complex<float> r; EACH r += complex(f[i], f[i + 1]) * complex(0.f, 1.f); return (int)r.real(); }
K(durations) SUM(chrono::duration_cast<chrono::minutes>(chrono::milliseconds(a[i])).count())
K(bit_functions) SUM(bit_width(a[i]) + has_single_bit(b[i]) + rotl(a[i], k) + bit_ceil(a[i] >> 8))
K(midpoint) SUM(midpoint(x[i], x[i + 1]) + gcd(12, 18))
K(twister) { mt19937 g(k); SUM(g()) }
K(dice) { minstd_rand g(k); uniform_int_distribution d(1, 6); SUM(d(g)) }
