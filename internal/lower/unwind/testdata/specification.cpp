// Dynamic exception specifications, which need -std=c++14.
#include <exception>
#include <stdio.h>
#include <stdlib.h>
struct Base {};
struct Derived : Base {};
__attribute__((noinline)) void pick(int n) throw(char, Base) { if (n) throw Derived(); throw 1.5; }
int main(int argc, char **) {
  std::set_terminate([] { puts("unexpected"), exit(0); });
  try { pick(argc); } catch (Derived &) { puts("allowed"); }
  try { pick(argc - 1); } catch (...) { puts("wrong"); }
  return 1;
}
