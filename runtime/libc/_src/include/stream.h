// Streams. Each reads into a buffer of its own, and all write through one.
#pragma once

#include "base.h"
#include <stdio.h>

// Where a stream's text may wait in the buffer after the call that wrote it.
enum holding : u8 { HOLD_NEVER, HOLD_IN_COMMAND, HOLD_ALWAYS };

enum {
  BUFFER_SIZE = 8192, // makes the cost of a write small beside that of formatting its text
  PUSHBACK = 8,       // room for ungetc before the text; C promises one byte
};

struct _IO_FILE {
  int fd;
  enum holding holding;
  uint16_t eager_calls; // left until it starts to hold in a command; zero if it never will
  bool flushes_lines, unbuffered, at_end, unreadable;
  bool failed, lost; // in reading, and in writing
  u8 *next, *end; // what has been read from the host but not consumed
  // These are null in a standard stream.
  u8 *input; // PUSHBACK + BUFFER_SIZE bytes
  int (*settle)(FILE *, bool close); // gives back what was read ahead
};

// Appends to the output. Each public function ends its text with __libc_end_output.
void __libc_output(FILE *stream, const char *text, size_t n);

// Flushes unless the stream may hold. Returns EOF if the stream has lost text, else 0.
int __libc_end_output(FILE *stream);

// Returns the next byte without consuming it, or EOF.
int __libc_peek_input(FILE *stream);
