// The three standard streams, which are the only ones.
#pragma once

#include "base.h"
#include <stdio.h>

// When a stream's text goes to the host, besides when the buffer is full.
enum flush_policy { FLUSH_EACH_CALL, FLUSH_EACH_LINE, FLUSH_WHEN_FULL, FLUSH_ADAPTIVELY };

struct _IO_FILE {
  u8 fd;
  u8 policy;
  bool at_end, failed;
};

// Appends to the output. Each public function ends its text with __libc_end_output.
void __libc_output(FILE *stream, const char *text, size_t n);

// Flushes if the stream's policy says so. Returns EOF if the stream has failed, else 0.
int __libc_end_output(FILE *stream);

// The part of standard input that has been read from the host but not consumed.
extern struct input_window {
  u8 *next, *end;
} __libc_input;

// Returns the next byte without consuming it, or EOF.
int __libc_peek_input(FILE *stream);
