// Uses weak symbols, comdats, constructors, sections and thread-local data across two files.
#include <iostream>
#include <map>
#include <string>

#include "shapes.h"

static Noisy late("late");
extern thread_local int counter;
extern int __start_numbers[], __stop_numbers[];
__attribute__((used, section("numbers"))) static int one = 1;
__attribute__((weak)) int hook() { return 1; }
__attribute__((weak)) int absent();

int main(int argc, char **argv) {
  std::map<std::string, int> results;
  results["area"] = make_square()->area() + Square<3>().area();
  results["id"] = next_id() + other_id();
  results["hook"] = hook();
  results["absent"] = absent ? absent() : -1;
  results["counter"] = counter += argc;
  for (int *p = __start_numbers; p != __stop_numbers; p++) results["numbers"] += *p;
  for (auto &[name, value] : results) std::cout << name << ' ' << value << '\n';
  printf("%s %.2f\n", argv[1], 0.125 * argc);
}
