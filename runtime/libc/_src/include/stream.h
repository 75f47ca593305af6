// Streams. Each reads into a buffer of its own, and all write through one.
#pragma once

#include "lock.h"
#include <stdio.h>

// Where a stream's text may wait in the buffer after the call that wrote it.
enum holding : u8 { HOLD_NEVER, HOLD_IN_COMMAND, HOLD_ALWAYS };

enum {
  BUFFER_SIZE = 8192, // makes the cost of a write small beside that of formatting its text
  PUSHBACK = 8,       // room for ungetc before the text; C promises one byte
};

struct _IO_FILE {
  int fd;
  uint16_t eager_calls; // left until it starts to hold in a command; zero if it never will
  enum holding holding;
  bool flushes_lines;
  bool lost; // writing has failed
  // Nearly every module has a stream among its data, and few read.
  bool unbuffered : 1, at_end : 1, unreadable : 1, failed : 1;
  bool allocated : 1; // with PUSHBACK + BUFFER_SIZE bytes for input after it
  u8 *next, *end; // what has been read from the host but not consumed
  int (*settle)(FILE *, bool close); // gives back what was read ahead; null in a standard stream
#ifdef THREADS
  struct lock reading;
#endif
};

// A public function holds this from the start of its text to the end.
extern struct lock __libc_writing;

// Appends to the output. Each public function ends its text with __libc_end_output.
void __libc_output(FILE *stream, const char *text, size_t n);

// Flushes unless the stream may hold. Returns EOF if the stream has lost text, else 0.
int __libc_end_output(FILE *stream);

// Returns the next byte without consuming it, or EOF.
int __libc_peek_input(FILE *stream);
