// The exception runtime. docs/exceptions.md describes what generated code expects of it.
#pragma once

#include "lock.h"
#include "typeinfo.h"

typedef void *(*destructor)(void *); // on wasm, destructors return this
typedef void (*terminate_handler)(void);

// An exception lies just before the object that is thrown. Rethrowing an
// exception_ptr makes one without an object, since it may be in flight twice.
struct exception {
  _Alignas(16) u32 magic;
  struct exception *owner; // the one with the object
  type_info *type;
  destructor destroy;
  // Calling __irwasm_raise through this keeps it, and with it the need for
  // an engine with exceptions, out of programs that could only ever rethrow.
  void (*raise)(void *);
  ATOMIC u32 references; // from throws, handlers, exception_ptrs and the exceptions that it owns

  void *adjusted; // what the handler that matched will see
  int handlers;   // how many are running
  struct exception *next_caught;
};

enum { EXCEPTION_MAGIC = 0x2b2b43ee };

// Other languages may throw any pointer.
INLINE bool is_cxx(const struct exception *e) { return e->magic == EXCEPTION_MAGIC; }
INLINE void *object_of(struct exception *e) { return e->owner + 1; }
INLINE struct exception *exception_of(void *object) { return (struct exception *)object - 1; }

extern ATOMIC terminate_handler __cxa_terminate_handler;
[[noreturn]] void terminate(void) __asm__("_ZSt9terminatev");

[[noreturn]] void __irwasm_raise(void *exception);
int __irwasm_catches(struct exception *, type_info *);

void *__cxa_allocate_exception(size_t);
[[noreturn]] void __cxa_throw(void *object, type_info *, destructor);

// The start of a jmp_buf.
struct target {
  void *frame; // tells apart the calls of a function
  int site;    // and the setjmps within it
};

// A jump is thrown as the address of this.
extern PER_THREAD struct jump {
  struct target target;
  int value;
} __irwasm_jump;

[[noreturn]] void longjmp(const struct target *, int value);
