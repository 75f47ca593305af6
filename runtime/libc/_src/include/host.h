// What differs in the wide build, which serves IR that was made for a 64-bit host.
#pragma once
#include <stdarg.h>

enum { WIDE = sizeof(void *) == 8 };

#ifndef __LP64__

enum { LONG_BITS = 32, LONG_DOUBLE_SIZE = sizeof(long double) };
#define host_error(error) (error)
#define wasi_error(error) (error)
#define first_argument(list) (list)
#define host_list(list) (list)
#define memory_pages() __builtin_wasm_memory_size(0)
#define add_pages(n) __builtin_wasm_memory_grow(0, n)

#else

// The compiler defines this in each module that it retargets.
extern const struct {
  enum : unsigned char { POINTER_LIST, SYSV_LIST, AAPCS_LIST } list;
  unsigned char long_size, long_double_size;
} __irwasm_host;
#define LONG_BITS (8 * __irwasm_host.long_size)
#define LONG_DOUBLE_SIZE (__irwasm_host.long_double_size)

// The library thinks in WASI's error numbers, and the program in those of Linux.
int __libc_host_error(int), __libc_wasi_error(int);
#define host_error __libc_host_error
#define wasi_error __libc_wasi_error

// Here a va_list is the address of the next argument. These two convert from and to the host's.
#define first_argument(host) \
  (__irwasm_host.list == POINTER_LIST ? (host) : ((va_list *)(host))[__irwasm_host.list == SYSV_LIST])
#define host_list(own) (__irwasm_host.list == POINTER_LIST ? (own) : (va_list)(va_list[]){own, own})

static inline void *next_slot(va_list *list, unsigned long size) {
  char *slot = __builtin_align_up((char *)*list, size);
  *list = slot + size;
  return slot;
}
#undef va_arg
#define va_arg(list, type) (*(type *)next_slot(&(list), sizeof(type) > 8 ? 16 : 8))

int __libc_memory_size(int) __asm__("llvm.wasm.memory.size.i32");
int __libc_memory_grow(int, int) __asm__("llvm.wasm.memory.grow.i32");
#define memory_pages() ((size_t)__libc_memory_size(0))
// An address must be positive as 32 bits.
#define add_pages(n) (memory_pages() + (n) < 1 << 15 ? (size_t)__libc_memory_grow(0, n) : SIZE_MAX)

#endif
