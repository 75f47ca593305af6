#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>

static int deletions;
void operator delete(void *p) noexcept { deletions++, std::free(p); }

struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) { std::printf("+%s ", name); }
  ~Noisy() { std::printf("-%s ", name); }
} global("global");

static void once() { static Noisy local("local"); }

struct alignas(256) Wide { char c; };

struct Root { virtual ~Root() {} virtual void f() = 0; };
struct Left : virtual Root { void f() override {} };
struct Right : virtual Root {};
struct Twice { virtual ~Twice() {} };
struct First : Twice {};
struct Second : Twice {};
struct Hidden { virtual ~Hidden() {} };
struct Absent : Left {};
struct Whole : Left, Right, First, Second, private Hidden { Hidden *hidden() { return this; } };

int main() {
  once(), once();
  Wide *wide = new Wide[3];
  std::printf("%d %d ", int(std::uintptr_t(wide) % 256), !new (std::nothrow) char[std::size_t(-1) - 100]);
  delete[] wide;
  delete[] new int[4];

  Whole *whole = new Whole;
  Root *root = whole;
  Twice *twice = static_cast<Second *>(whole);
  std::printf("%d%d%d%d", dynamic_cast<Whole *>(root) == whole, dynamic_cast<Right *>(root) == whole,
              dynamic_cast<Second *>(twice) == whole, dynamic_cast<First *>(twice) == whole);
  std::printf("%d%d%d%d ", !dynamic_cast<Absent *>(root), !dynamic_cast<Twice *>(root), !dynamic_cast<Hidden *>(root),
              !dynamic_cast<Whole *>(whole->hidden()));
  delete root;
  std::printf("%d ", deletions);
}
