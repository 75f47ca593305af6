#include <stdio.h>

struct Shape {
  virtual ~Shape() {}
  virtual int area() const = 0;
};

template <int N> struct Square : Shape {
  int area() const override { return N * N; }
};

inline int next_id() {
  static int id;
  return ++id;
}

struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) { printf("+%s\n", name); }
  ~Noisy() { printf("-%s\n", name); }
};

inline Noisy shared("shared");

Shape *make_square();
int other_id();
int hook();
