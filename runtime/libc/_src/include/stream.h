// The three standard streams, which are the only ones.
#pragma once

#include "base.h"
#include <stdio.h>

// Where a stream's text may wait in the buffer after the call that wrote it.
enum holding : u8 { HOLD_NEVER, HOLD_IN_COMMAND, HOLD_ALWAYS };

struct _IO_FILE {
  u8 fd;
  enum holding holding;
  uint16_t eager_calls; // left until it starts to hold in a command; zero if it never will
  bool flushes_lines, unbuffered, at_end, failed;
};

// Appends to the output. Each public function ends its text with __libc_end_output.
void __libc_output(FILE *stream, const char *text, size_t n);

// Flushes unless the stream may hold. Returns EOF if the stream has failed, else 0.
int __libc_end_output(FILE *stream);

// The part of standard input that has been read from the host but not consumed.
extern struct input_window {
  u8 *next, *end;
} __libc_input;

// Returns the next byte without consuming it, or EOF.
int __libc_peek_input(FILE *stream);
