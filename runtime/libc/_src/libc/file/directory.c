// Listing a directory.
#include "path.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

struct _DIR {
  int fd;
  u64 cookie; // of the next entry
  u32 at, end;
  u8 listed[LONGEST_PATH + sizeof(__wasi_dirent_t)]; // the last entry may be cut off
  alignas(struct dirent) u8 entry[sizeof(struct dirent) + LONGEST_PATH + 1];
};

DIR *opendir(const char *path) {
  DIR *list = calloc(1, sizeof *list);
  if (list && (list->fd = __libc_open(path, O_RDONLY | O_DIRECTORY)) < 0) free(list), list = NULL;
  return list;
}

// Reports whether a whole entry is next.
static bool peek_entry(DIR *list, __wasi_dirent_t *head) {
  if (list->end - list->at < sizeof *head) return false;
  memcpy(head, list->listed + list->at, sizeof *head);
  return head->d_namlen <= list->end - list->at - sizeof *head;
}

struct dirent *readdir(DIR *list) {
  __wasi_dirent_t head;
  if (!peek_entry(list, &head)) {
    list->at = list->end = 0;
    int error = __libc_fd_readdir(list->fd, list->listed, sizeof list->listed, list->cookie, &list->end);
    if (posix_result(error ?: list->end && !peek_entry(list, &head) ? ENAMETOOLONG : 0) || !list->end) return NULL;
  }
  struct dirent *entry = (struct dirent *)list->entry;
  entry->d_ino = head.d_ino, entry->d_type = head.d_type;
  memcpy(entry->d_name, list->listed + list->at + sizeof head, head.d_namlen);
  entry->d_name[head.d_namlen] = 0;
  list->at += sizeof head + head.d_namlen, list->cookie = head.d_next;
  return entry;
}

void rewinddir(DIR *list) { list->cookie = list->at = list->end = 0; }
int dirfd(DIR *list) { return list->fd; }

int closedir(DIR *list) {
  int error = __libc_fd_close(list->fd);
  free(list);
  return posix_result(error);
}
