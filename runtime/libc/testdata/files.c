// Prints what files, the environment and dates do, for comparison with wasi-libc.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, show(#call, (long long)(call)))
static void show(const char *call, long long result) {
  printf("%s = %lld, errno %d\n", call, result, result < 0 ? errno : 0);
}
#define FAILS(call) SHOW((call) ? 0 : -1)

static unsigned next(unsigned below) {
  static unsigned long long state = 1;
  return ((state = state * 6364136223846793005 + 1442695040888963407) >> 33) % below;
}

static long long size_of(const char *path) {
  struct stat status;
  return stat(path, &status) ? -1 : S_ISDIR(status.st_mode) ? 1000000 : status.st_size;
}

static void streams(void) {
  char line[64];
  int a, b;
  FAILS(fopen("absent", "r")), FAILS(fopen("a", "q")), FAILS(fopen("absent/a", "w"));
  FILE *f = fopen("a", "w"), *g;
  SHOW(fprintf(f, "12 34\nsecond\nlast")), SHOW(ftell(f)), SHOW(fgetc(f) + 1), SHOW(!!ferror(f));
  clearerr(f), SHOW(fclose(f)), FAILS(fopen("a", "wx"));
  f = fopen("./a", "rb"), g = fopen("/a", "r");
  SHOW(fscanf(f, "%d %d", &a, &b)), SHOW(a + b), SHOW(ftell(f)), SHOW(fgetc(g)), SHOW(ungetc('x', f)), SHOW(ftell(f));
  while (fgets(line, sizeof line, f)) printf("[%s]", line);
  SHOW(!!feof(f)), SHOW(fseek(f, -4, SEEK_END)), SHOW(!!feof(f)), SHOW(fgetc(f)), SHOW(fgetc(g));
  SHOW(fseek(f, -100, SEEK_CUR)), SHOW(fgetc(f)), SHOW(fputc('x', f) + 1), SHOW(!!ferror(f)), SHOW(fclose(f));
  SHOW(freopen("a", "a", g) == g), SHOW(fputs("!", g) < 0), SHOW(ftell(g)), SHOW(fclose(g));
  f = fopen("a", "a+"), rewind(f), SHOW(fgetc(f)), fseek(f, 0, SEEK_SET), fputs("?", f), fclose(f), SHOW(size_of("a"));
  f = fopen("a", "r+"), fgetc(f), SHOW(fflush(f)), fputc('X', f), fclose(f), SHOW(size_of("a"));
  f = fopen("a", "a"), fgetc(f), SHOW(fprintf(f, "%d", 12)), SHOW(!!ferror(f)), SHOW(fclose(f));
  SHOW(freopen("a", "r", stdin) == stdin), SHOW(getchar());
  fputs("written at exit", fopen("left-open", "w"));
}

static void random_access(void) {
  static char data[20000];
  FILE *files[] = {fopen("x", "w+"), fopen("y", "w+")};
  for (int step = 0; step < 400; step++) {
    FILE *f = files[next(2)];
    unsigned n = next(next(2) ? sizeof data : 20), hash = 0;
    fpos_t at;
    fgetpos(f, &at), next(2) ? fsetpos(f, &at) : fseek(f, next(50000), SEEK_SET);
    if (next(2)) {
      for (unsigned i = 0; i < n; i++) data[i] = next(256);
      fwrite(data, 1, n, f);
    } else {
      n = fread(data, 1, n, f);
      for (unsigned i = 0; i < n; i++) hash = 31 * hash + data[i];
    }
    printf("%u %u %ld\n", n, hash, ftell(f));
  }
  SHOW(fclose(files[0])), SHOW(fclose(files[1])), SHOW(size_of("x"));
}

static void names(void) {
  char text[300];
  SHOW(mkdir("d", 0777)), SHOW(mkdir("d", 0777)), SHOW(size_of("d")), SHOW(size_of("none")), SHOW(size_of("/"));
  int fd = open("d/f", O_RDWR | O_CREAT | O_EXCL, 0666);
  struct stat status;
  SHOW(write(fd, "hello", 5)), SHOW(lseek(fd, 1, SEEK_SET)), SHOW(read(fd, text, 9)), SHOW(ftruncate(fd, 3));
  SHOW(fstat(fd, &status)), SHOW(S_ISREG(status.st_mode)), SHOW(status.st_size), SHOW(lseek(fd, 0, 7));
  SHOW(fclose(fdopen(fd, "r"))), SHOW(close(fd)), SHOW(open("a", O_RDONLY | O_DIRECTORY));
  SHOW(chdir("a")), SHOW(chdir("./d")), puts(getcwd(text, sizeof text)), FAILS(getcwd(text, 2)), SHOW(size_of("f"));
  SHOW(size_of("../a")), SHOW(rename("f", "/b")), SHOW(access("f", F_OK)), SHOW(chdir("/")), puts(getcwd(NULL, 0));
  SHOW(size_of("/other/inner")), SHOW(size_of("otherwise")), SHOW(size_of("other"));
  for (int i = 0; i < 100; i++) sprintf(text, "d/%0*d", 2 + 2 * i, i), close(creat(text, 0666));
  DIR *list = opendir("d");
  for (int round = 0; round < 2; round++, rewinddir(list)) {
    int count = 0, bytes = 0;
    for (struct dirent *e; (e = readdir(list));) count += e->d_type == DT_REG, bytes += strlen(e->d_name);
    SHOW(count), SHOW(bytes);
  }
  SHOW(closedir(list)), FAILS(opendir("a")), SHOW(rmdir("d")), SHOW(remove("d")), SHOW(unlink("b")), SHOW(remove("b"));
  SHOW(mkdir("e", 0777)), SHOW(remove("e")), SHOW(remove("x")), SHOW(size_of("x"));
}

extern char **environ;

static void environment(void) {
  SHOW(setenv("A", "2", 0)), SHOW(setenv("B", "3", 1)), SHOW(setenv("B", "4", 1)), SHOW(setenv("a=b", "", 1));
  for (char name[] = "Va"; name[1] <= 'z'; name[1]++) setenv(name, name, 1);
  SHOW(putenv(strdup("C=5"))), SHOW(unsetenv("Vb")), SHOW(unsetenv("")), SHOW(!getenv("Vb")), puts(getenv("C"));
  for (char **entry = environ; *entry; entry++) puts(*entry);
  environ = (char *[]){"OWN=1", NULL};
  SHOW(!getenv("A")), SHOW(setenv("D", "6", 0)), puts(getenv("OWN")), puts(environ[1]);
  puts(setlocale(LC_ALL, NULL)), puts(localeconv()->decimal_point), SHOW(localeconv()->frac_digits);
}

static void dates(void) {
  char text[400];
  for (int i = 0; i < 3000; i++) {
    struct tm date = {.tm_year = next(1200) - 500, .tm_mday = next(80) - 20, .tm_hour = next(60) - 20};
    date.tm_mon = i % 2 ? 0 : next(50) - 20, date.tm_min = next(200) - 70, date.tm_sec = next(200) - 70;
    time_t t = mktime(&date);
    strftime(text, sizeof text, "%a %A %b %B %c %C %d %D %e %F %g %G %h %H %I %j %m %M %n %p %r %R %s %S", &date);
    printf("%lld %s", (long long)t, text);
    strftime(text, sizeof text, "%t %T %u %U %V %w %W %x %X %y %Y %z %Z %% %Ey %Od %-d %_m %0e", gmtime(&t));
    printf("%s %s", text, asctime(localtime(&t)));
  }
  SHOW(strftime(text, 4, "%Y", gmtime(&(time_t){0}))), SHOW(strftime(text, 5, "%Y", gmtime(&(time_t){0})));
  FAILS(gmtime(&(time_t){1ll << 62})), FAILS(gmtime(&(time_t){-1ll << 62}));
}

int main(void) { streams(), random_access(), names(), environment(), dates(); }
