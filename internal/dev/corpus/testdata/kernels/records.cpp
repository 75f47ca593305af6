// Tables of records, and the queries on them.
#include "prelude.h"
#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <valarray>
#include <variant>
#include <vector>
using namespace std;

static void (*volatile observe)(const void *) = [](const void *) {};
struct Item { int id, cost; u8 kind; bool operator==(const Item &) const = default; };
static span<Item> items(int *x, u32 n) { return {(Item *)x, n / 3}; }

K(project) { return ranges::max(items(x, n), {}, &Item::cost).id; }
K(find_record) { return ranges::find(items(x, n), Item{5000, 1, 2}) - items(x, n).begin(); }
K(transform_reduce) { return transform_reduce(x, x + n, 0, plus(), [](int v) { return abs(v); }); }
K(generate) { generate_n(out, n, [v = k]() mutable { return v += 2; }); return 0; }
K(replace) { replace(s, s + n, ' ', '_'); return 0; }
K(grow_with_value) { vector<short> v(k); v.resize(n, -1); observe(v.data()); return v.size(); }
K(append_vector) { vector<u32> v; for (u32 i = 0; i + 4 <= n; i += 4) v.insert(v.end(), a + i, a + i + 4); observe(v.data()); return v.size(); }
K(nested_array) { array<array<int, 8>, 8> board{}; EACH board[a[i] >> 29][b[i] >> 29]++; u32 r = 0; for (auto &row : board) r = r * 3 + ranges::max(row); return r; }
K(valarray) { valarray<float> v(f, n); v = v * 2.f + 1.f; return (int)v.sum(); }
K(ends_with) SUM(string_view(s, i).ends_with("eta"))
template <class... T> struct Cases : T... { using T::operator()...; };
K(events) { vector<variant<int, string_view>> v; EACH if (x[i] > 0) v.emplace_back(x[i]); else v.emplace_back("ab"); u32 r = 0; for (auto &e : v) r += visit(Cases{[](int e) -> u32 { return e; }, [](string_view e) -> u32 { return e.size(); }}, e); return r; }
K(cached_values) { array<optional<u32>, 64> cache; SUM(cache[a[i] >> 26] ? *cache[a[i] >> 26] : cache[a[i] >> 26].emplace(i)) }
K(count_range) { return ranges::count_if(views::iota(0u, n), [](u32 v) { return v % 3 == 0 || v % 5 == 0; }); }
