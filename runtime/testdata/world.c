// Prints what it sees of the outside world, and exits with the number of its arguments.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (getenv("ABORT")) abort();
  for (int i = 0; i < argc; i++) printf("%s ", argv[i]);
  char line[32] = "", text[32] = "no file";
  fgets(line, sizeof line, stdin);
  FILE *file = fopen("/data/note", "r");
  if (file) fgets(text, sizeof text, file);
  printf("%s %s %s", getenv("KEY"), line, text);
  unsigned long long noise;
  getentropy(&noise, sizeof noise);
  fprintf(stderr, "%lld %llu", (long long)time(0), noise);
  return argc;
}
