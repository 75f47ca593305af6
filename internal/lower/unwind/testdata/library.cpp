// Exceptions with libc++. library.txt is what g++'s build prints.
#include <algorithm>
#include <any>
#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

struct Tracked : std::runtime_error {
  using runtime_error::runtime_error;
  ~Tracked() { std::cout << "~" << what() << '\n'; }
};

struct Fragile {
  static inline int alive, budget = 1000;
  Fragile() { alive++; }
  Fragile(const Fragile &) { if (--budget < 0) throw std::length_error("worn out"); alive++; }
  ~Fragile() { alive--; }
};

template <class Expected> void expect(const char *name, const std::function<void()> &f) {
  try { f(); } catch (const Expected &) { std::cout << name << '\n'; }
}

static void unwrap(const std::exception &e) {
  std::cout << "level " << e.what() << '\n';
  try { std::rethrow_if_nested(e); } catch (const std::exception &inner) { unwrap(inner); }
}

static int refuse(const void *, const void *) { throw std::domain_error("through C"); }

int main() {
  expect<std::out_of_range>("vector", [] { (void)std::vector<int>(2).at(5); });
  expect<std::logic_error>("map", [] { (void)std::map<int, int>().at(5); });
  expect<std::bad_optional_access>("optional", [] { (void)std::optional<int>().value(); });
  expect<std::bad_variant_access>("variant", [] { (void)std::get<1>(std::variant<int, char>()); });
  expect<std::bad_cast>("any", [] { (void)std::any_cast<char>(std::any(1)); });
  expect<std::bad_function_call>("function", [] { std::function<void()>()(); });
  expect<std::bad_weak_ptr>("weak", [] { std::shared_ptr<int>{std::weak_ptr<int>()}; });
  expect<std::domain_error>("qsort", [] { int x[2] = {}; qsort(x, 2, sizeof *x, refuse); });

  {
    std::vector<Fragile> v(8);
    Fragile::budget = 4;
    try { v.resize(100); } catch (const std::exception &e) { std::cout << e.what() << ' ' << v.size() << ' ' << Fragile::alive << '\n'; }
  }
  std::cout << Fragile::alive << " alive\n";

  std::exception_ptr saved;
  try { throw Tracked("saved"); } catch (...) { saved = std::current_exception(); }
  std::cout << "outside " << !std::current_exception() << '\n';
  try { std::rethrow_exception(saved); } catch (const std::exception &outer) {
    try { std::rethrow_exception(saved); } catch (const Tracked &inner) { std::cout << "same " << (&inner == &outer) << '\n'; }
    std::cout << "current " << (std::current_exception() == saved) << '\n';
  }
  saved = std::make_exception_ptr(std::string("made"));
  try { std::rethrow_exception(saved); } catch (const std::string &s) { std::cout << s << '\n'; }

  try {
    try { throw std::invalid_argument("inner"); } catch (...) { std::throw_with_nested(std::runtime_error("outer")); }
  } catch (const std::exception &e) { unwrap(e); }
  std::cout << std::uncaught_exceptions() << " uncaught\n";
}
