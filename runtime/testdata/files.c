// Tries files, links and polling in the directory /box, which starts empty, and prints each outcome.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>

static void show(const char *what, long long result) {
  if (result < 0) printf("%s: %s\n", what, strerror(errno));
  else printf("%s: %lld\n", what, result);
}
static int raw(int code) { return errno = code, code ? -1 : 0; }
static int opens(const char *path, int flags) {
  int fd = open(path, flags, 0666);
  return fd < 0 ? fd : close(fd);
}
static struct stat st;
static char text[200000];
#define TRY(...) show(#__VA_ARGS__, __VA_ARGS__)
#define THEN(call, fact) show(#call ", " #fact, (call) < 0 ? -1 : (long long)(fact))

static void files(void) {
  int f = open("a", O_RDWR | O_CREAT | O_EXCL, 0666), r = open("a", O_RDONLY), w = open("a", O_WRONLY | O_APPEND);
  TRY(opens("a", O_RDWR | O_CREAT | O_EXCL));
  TRY(opens("absent", O_RDONLY));
  TRY(opens("a/b", O_RDONLY));
  TRY(opens("a/", O_RDONLY));
  TRY(opens("a", O_RDONLY | O_DIRECTORY));
  TRY(writev(f, (struct iovec[]){{"hello", 5}, {"", 0}, {" world", 6}}, 3));
  TRY(lseek(f, 0, SEEK_CUR));
  TRY(lseek(f, -5, SEEK_END));
  TRY(lseek(f, -50, SEEK_CUR));
  TRY(lseek(f, 0, 7));
  THEN(readv(f, (struct iovec[]){{text, 2}, {text + 3, 9}}, 2), !memcmp(text, "wo\0rld", 7));
  TRY(read(f, text, 9));
  TRY(pwrite(f, "J", 1, 0));
  THEN(pread(r, text, 99, 0), !strcmp(text, "Jello world"));
  TRY(pread(r, text, 9, 500));
  TRY(lseek(r, 0, SEEK_CUR));
  TRY(write(r, "x", 1));
  TRY(read(w, text, 1));
  TRY(ftruncate(r, 0));
  TRY(lseek(w, 0, SEEK_SET));
  THEN(write(w, "!", 1), lseek(f, 0, SEEK_END));
  THEN(pwrite(w, "?", 1, 0), lseek(f, 0, SEEK_END));
  TRY(fcntl(w, F_GETFL) == (O_WRONLY | O_APPEND));
  TRY(fcntl(r, F_GETFL) == O_RDONLY);
  TRY(fcntl(f, F_SETFL, O_APPEND));
  THEN(ftruncate(f, 3), (fstat(r, &st), st.st_size));
  THEN(raw(posix_fallocate(f, 10, 10)), (fstat(r, &st), st.st_size));
  THEN(raw(posix_fallocate(f, 0, 1)), (fstat(r, &st), st.st_size));
  TRY(raw(posix_fadvise(f, 0, 0, POSIX_FADV_RANDOM)));
  TRY(write(w, text, sizeof text));
  TRY(read(r, text, sizeof text));
  TRY(fsync(f));
  TRY(fdatasync(f));
  THEN(futimens(f, (struct timespec[]){{5, 0}, {7, 0}}), (stat("a", &st), st.st_mtime));
  THEN(utimensat(AT_FDCWD, "a", (struct timespec[]){{0, UTIME_OMIT}, {9, 0}}, 0), (stat("a", &st), st.st_atime));
  THEN(opens("a", O_WRONLY | O_TRUNC), (fstat(r, &st), st.st_size));
  TRY(isatty(f));
  TRY(raw(__wasi_fd_renumber(w, 2000000000)));
  THEN(raw(__wasi_fd_renumber(w, r)), write(r, "x", 1));
  TRY(close(w));
  TRY(raw(__wasi_fd_fdstat_set_rights(f, __WASI_RIGHTS_FD_READ, 0)));
  TRY(raw(__wasi_sock_shutdown(r, __WASI_SDFLAGS_RD)));
  TRY(raw(__wasi_fd_write(r, (void *)-16, 1, &(__wasi_size_t){0})));
  TRY(pwrite(1, "x", 1, 0));
  TRY(lseek(1, 1, SEEK_SET));
}

// Returns how many entries there are, and if asked to, removes each as it comes.
static int list(const char *path, int removes) {
  DIR *d = opendir(path);
  int n = 0;
  for (struct dirent *e; d && (e = readdir(d)); n++)
    if (removes && e->d_type == DT_REG) unlinkat(dirfd(d), e->d_name, 0);
  return d ? closedir(d), n : -1;
}

static int seeks_back(const char *path) {
  DIR *d = opendir(path);
  for (int i = 0; i < 200; i++) readdir(d);
  long place = telldir(d);
  strcpy(text, readdir(d)->d_name);
  while (readdir(d)) {}
  seekdir(d, place);
  return !strcmp(text, readdir(d)->d_name);
}

static void directories(void) {
  TRY(mkdir("d", 0777));
  TRY(mkdir("d", 0777));
  TRY(mkdir("e/", 0777));
  TRY(mkdir("absent/x", 0777));
  TRY(opens("d", O_WRONLY));
  TRY(opens("d/../a", O_RDONLY));
  TRY(opens("absent/../a", O_RDONLY));
  for (int i = 0; i < 500; i++) sprintf(text, "d/%0*d", 1 + i % 100, i), opens(text, O_WRONLY | O_CREAT);
  TRY(list("d", 0));
  TRY(seeks_back("d"));
  TRY(rmdir("d"));
  TRY(rmdir("a"));
  TRY(unlink("d"));
  TRY(unlink("a/"));
  TRY(rename("e", "d"));
  TRY(rename("a", "e"));
  TRY(rename("e", "a"));
  TRY(rename("e", "e"));
  THEN(list("d", 1), list("d", 0));
  TRY(rename("e", "d"));
  TRY(opens("e", O_RDONLY));
  int d = open("d", O_RDONLY | O_DIRECTORY);
  TRY(read(d, text, 1));
  TRY(fsync(d));
  THEN(renameat(AT_FDCWD, "a", d, "b"), opens("d/b", O_RDONLY));
  THEN(linkat(d, "b", AT_FDCWD, "a", 0), (stat("a", &st), st.st_nlink));
  TRY(fstatat(d, "../a", &st, 0));
  THEN(rename("d", "moved"), fstatat(d, "b", &st, 0));
  TRY(renameat(d, "b", AT_FDCWD, "c"));
  TRY(rename("moved", "d"));
}

static void links(void) {
  TRY(symlink("a", "to-a"));
  TRY(symlink("a", "to-a"));
  TRY(symlink("d", "to-d"));
  TRY(symlink("../a", "d/up"));
  TRY(symlink("loop", "loop"));
  TRY(symlink("new", "dangling"));
  TRY(readlink("d/up", text, 99));
  TRY(readlink("d/up", text, 2));
  TRY(readlink("a", text, 99));
  TRY(opens("to-d/up", O_RDONLY));
  TRY(opens("to-a", O_RDONLY | O_NOFOLLOW));
  TRY(opens("to-d", O_RDONLY | O_DIRECTORY));
  TRY(opens("loop", O_RDONLY));
  TRY(opens("dangling", O_RDONLY));
  TRY(opens("dangling", O_WRONLY | O_CREAT | O_EXCL));
  THEN(opens("dangling", O_WRONLY | O_CREAT), opens("new", O_RDONLY));
  THEN(lstat("to-a", &st), S_ISLNK(st.st_mode));
  THEN(stat("to-a", &st), S_ISREG(st.st_mode));
  TRY(utimensat(AT_FDCWD, "to-a", NULL, AT_SYMLINK_NOFOLLOW));
  THEN(link("to-a", "twin"), (lstat("twin", &st), S_ISLNK(st.st_mode)));
  TRY(linkat(AT_FDCWD, "to-a", AT_FDCWD, "followed", AT_SYMLINK_FOLLOW));
  TRY(link("d", "twin-d"));
  TRY(rmdir("to-d/"));
  THEN(unlink("to-d"), opens("d", O_RDONLY));
}

static long long milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void polling(void) {
  struct pollfd output = {1, POLLOUT}, input = {0, POLLIN}, closed = {99, POLLIN};
  struct pollfd file = {open("a", O_RDWR), POLLIN};
  THEN(poll(&output, 1, -1), output.revents == POLLOUT);
  THEN(poll(&file, 1, 5000), file.revents == POLLIN);
  THEN(poll(&closed, 1, 0), closed.revents == POLLNVAL);
  long long start = milliseconds();
  THEN(poll(&input, 1, 30), milliseconds() - start >= 29);
  TRY(input.revents);
  THEN(fcntl(0, F_SETFL, O_NONBLOCK), read(0, text, 1));
  struct timespec end;
  clock_gettime(CLOCK_REALTIME, &end);
  end.tv_sec--;
  TRY(raw(clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &end, NULL)));
  TRY(raw(__wasi_poll_oneoff((void *)text, (void *)text, 0, &(__wasi_size_t){0})));
}

int main(void) {
  if (chdir("/box")) return 1;
  files(), directories(), links(), polling();
}
