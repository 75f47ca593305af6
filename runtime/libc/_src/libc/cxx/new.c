// The C++ operators new and delete. Each form defers to the one that the
// standard says it does, so a program may replace only the basic ones.
// Nothing here throws: without memory, the throwing forms abort. Nothing catches
// either: where a program's own new may throw, the compiler writes the nothrow forms.
#include "base.h"
#include <stdlib.h>

#define QUOTED(mangled) #mangled
#define OPERATOR(mangled) __asm__(QUOTED(mangled)) REPLACEABLE

const char nothrow __asm__("_ZSt7nothrow") = 0;
typedef const char *nothrow_tag;

void *new_object(size_t) OPERATOR(_Znwm);
void *new_array(size_t) OPERATOR(_Znam);
void *new_aligned_object(size_t, size_t alignment) OPERATOR(_ZnwmSt11align_val_t);
void *new_aligned_array(size_t, size_t alignment) OPERATOR(_ZnamSt11align_val_t);
void delete_object(void *) OPERATOR(_ZdlPv);
void delete_array(void *) OPERATOR(_ZdaPv);
void delete_aligned_object(void *, size_t alignment) OPERATOR(_ZdlPvSt11align_val_t);
void delete_aligned_array(void *, size_t alignment) OPERATOR(_ZdaPvSt11align_val_t);

static void *check(void *block) {
  if (!block) abort();
  return block;
}

// A program's own malloc may give null for no bytes.
static void *attempt(size_t size) { return malloc(size ? size : 1); }
static void *attempt_aligned(size_t size, size_t alignment) { return aligned_alloc(alignment, size ? size : 1); }

// Each basic form has a second name, whose address tells whether it has been replaced.
#define BASIC(name, parameters, result)                \
  static void *own_##name parameters { return result; } \
  ALIAS(name, own_##name);
#define IS_OWN(name) (name == own_##name)

#ifndef __LP64__
// clang's assembly lacks the types of aliases.
#define TYPE(mangled, parameters) ".functype " QUOTED(mangled) " " #parameters " -> (i32)\n"
__asm__(TYPE(_Znwm, (i32)) TYPE(_ZnwmSt11align_val_t, (i32, i32))
        TYPE(_Znam, (i32)) TYPE(_ZnamSt11align_val_t, (i32, i32)));
#endif

BASIC(new_object, (size_t size), check(attempt(size)))
BASIC(new_array, (size_t size), new_object(size))
BASIC(new_aligned_object, (size_t size, size_t alignment), check(attempt_aligned(size, alignment)))
BASIC(new_aligned_array, (size_t size, size_t alignment), new_aligned_object(size, alignment))

void delete_object(void *p) { free(p); }
void delete_array(void *p) { delete_object(p); }
void delete_aligned_object(void *p, size_t) { free(p); }
void delete_aligned_array(void *p, size_t alignment) { delete_aligned_object(p, alignment); }

static void *try_object(size_t size) { return IS_OWN(new_object) ? attempt(size) : new_object(size); }

static void *try_aligned(size_t size, size_t alignment) {
  return IS_OWN(new_aligned_object) ? attempt_aligned(size, alignment) : new_aligned_object(size, alignment);
}

void *_ZnwmRKSt9nothrow_t(size_t size, nothrow_tag) { return try_object(size); }
void *_ZnamRKSt9nothrow_t(size_t size, nothrow_tag) { return IS_OWN(new_array) ? try_object(size) : new_array(size); }

void *_ZnwmSt11align_val_tRKSt9nothrow_t(size_t size, size_t alignment, nothrow_tag) {
  return try_aligned(size, alignment);
}

void *_ZnamSt11align_val_tRKSt9nothrow_t(size_t size, size_t alignment, nothrow_tag) {
  return IS_OWN(new_aligned_array) ? try_aligned(size, alignment) : new_aligned_array(size, alignment);
}

// The sized and nothrow forms of delete.
void _ZdlPvm(void *p, size_t) { delete_object(p); }
void _ZdaPvm(void *p, size_t) { delete_array(p); }
void _ZdlPvRKSt9nothrow_t(void *p, nothrow_tag) { delete_object(p); }
void _ZdaPvRKSt9nothrow_t(void *p, nothrow_tag) { delete_array(p); }
void _ZdlPvmSt11align_val_t(void *p, size_t, size_t alignment) { delete_aligned_object(p, alignment); }
void _ZdaPvmSt11align_val_t(void *p, size_t, size_t alignment) { delete_aligned_array(p, alignment); }

void _ZdlPvSt11align_val_tRKSt9nothrow_t(void *p, size_t alignment, nothrow_tag) {
  delete_aligned_object(p, alignment);
}

void _ZdaPvSt11align_val_tRKSt9nothrow_t(void *p, size_t alignment, nothrow_tag) { delete_aligned_array(p, alignment); }
