// The C++ operators new and delete. Each form defers to the one that the
// standard says it does, so a program may replace only the basic ones.
// Nothing here throws: without memory, the throwing forms abort.
#include "base.h"
#include <stdlib.h>

#define OPERATOR(mangled) __asm__(#mangled) REPLACEABLE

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

// Set while a nothrow form runs, whose null result must pass through the basic form.
static bool may_fail;

static void *check(void *block) {
  if (!block && !may_fail) abort();
  return block;
}

static void *end_attempt(void *block) {
  may_fail = false;
  return block;
}

void *new_object(size_t size) { return check(malloc(size)); }
void *new_array(size_t size) { return new_object(size); }
void *new_aligned_object(size_t size, size_t alignment) { return check(aligned_alloc(alignment, size)); }
void *new_aligned_array(size_t size, size_t alignment) { return new_aligned_object(size, alignment); }
void delete_object(void *p) { free(p); }
void delete_array(void *p) { delete_object(p); }
void delete_aligned_object(void *p, size_t) { free(p); }
void delete_aligned_array(void *p, size_t alignment) { delete_aligned_object(p, alignment); }

#define ATTEMPT(call) (may_fail = true, end_attempt(call))
void *_ZnwmRKSt9nothrow_t(size_t size, nothrow_tag) { return ATTEMPT(new_object(size)); }
void *_ZnamRKSt9nothrow_t(size_t size, nothrow_tag) { return ATTEMPT(new_array(size)); }
void *_ZnwmSt11align_val_tRKSt9nothrow_t(size_t size, size_t alignment, nothrow_tag) {
  return ATTEMPT(new_aligned_object(size, alignment));
}
void *_ZnamSt11align_val_tRKSt9nothrow_t(size_t size, size_t alignment, nothrow_tag) {
  return ATTEMPT(new_aligned_array(size, alignment));
}

// The sized and nothrow forms of delete.
void _ZdlPvm(void *p, size_t) { delete_object(p); }
void _ZdaPvm(void *p, size_t) { delete_array(p); }
void _ZdlPvRKSt9nothrow_t(void *p, nothrow_tag) { delete_object(p); }
void _ZdaPvRKSt9nothrow_t(void *p, nothrow_tag) { delete_array(p); }
void _ZdlPvmSt11align_val_t(void *p, size_t, size_t alignment) { delete_aligned_object(p, alignment); }
void _ZdaPvmSt11align_val_t(void *p, size_t, size_t alignment) { delete_aligned_array(p, alignment); }
void _ZdlPvSt11align_val_tRKSt9nothrow_t(void *p, size_t alignment, nothrow_tag) { delete_aligned_object(p, alignment); }
void _ZdaPvSt11align_val_tRKSt9nothrow_t(void *p, size_t alignment, nothrow_tag) { delete_aligned_array(p, alignment); }
