// The life of a C++ exception, by the names of the Itanium ABI.
#include "exception.h"
#include <stdlib.h>
#include <unistd.h>

static PER_THREAD struct exception *caught; // the innermost first
static PER_THREAD int uncaught;

// A program may replace malloc and free and nothing else, and its blocks may be aligned only for a pointer.
// So an exception lies within its block, after the address of that.
void *__cxa_allocate_exception(size_t size) {
  enum { ALIGN = _Alignof(struct exception) };
  char *block = malloc(ALIGN + sizeof(struct exception) + size);
  if (!block) terminate();
  void **start = (void **)__builtin_align_down(block + ALIGN, ALIGN);
  start[-1] = block;
  return (struct exception *)start + 1;
}

static void discard(struct exception *e) { free(((void **)e)[-1]); }

void __cxa_free_exception(void *object) { discard(exception_of(object)); }

static void say(const char *text) {
  const char *end = text;
  while (*end) end++;
  write(STDERR_FILENO, text, end - text);
}

// If no input has it, nothing is derived from it.
[[gnu::weak]] extern type_info std_exception __asm__("_ZTISt9exception");

struct std_exception_methods {
  void *destructors[2];
  const char *(*what)(void *);
};

static void explain_and_abort(void) {
  if (caught) {
    say("terminate called after throwing an exception of type ");
    say(caught->type->name);
    if (&std_exception && __irwasm_catches(caught, &std_exception)) {
      say(": ");
      say((*(struct std_exception_methods **)caught->adjusted)->what(caught->adjusted));
    }
    say("\n");
  }
  abort();
}

struct exception *__cxa_init_primary_exception(void *object, type_info *type, destructor destroy) {
  // libc++abi's default handler is silent.
#ifdef THREADS
  __c11_atomic_compare_exchange_strong(&__cxa_terminate_handler, &(terminate_handler){abort}, explain_and_abort,
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
#else
  if (__cxa_terminate_handler == abort) __cxa_terminate_handler = explain_and_abort;
#endif
  struct exception *e = exception_of(object);
  *e = (struct exception){
      .magic = EXCEPTION_MAGIC, .owner = e, .type = type, .destroy = destroy, .raise = __irwasm_raise};
  return e;
}

static void release(struct exception *e) {
  if (--e->references) return;
  if (e->owner != e) release(e->owner);
  else if (e->destroy) e->destroy(object_of(e));
  discard(e);
}

void __cxa_increment_exception_refcount(void *object) {
  if (object) exception_of(object)->references++;
}

void __cxa_decrement_exception_refcount(void *object) {
  if (object) release(exception_of(object));
}

// The reference that this takes passes to the handler, which releases it when it ends.
[[noreturn]] static void launch(struct exception *e) {
  e->references++, uncaught++;
  e->adjusted = object_of(e);
  e->raise(e);
  __builtin_unreachable();
}

void __cxa_throw(void *object, type_info *type, destructor destroy) {
  launch(__cxa_init_primary_exception(object, type, destroy));
}

[[noreturn]] void __cxa_rethrow(void) {
  if (!caught) terminate();
  launch(caught);
}

void __cxa_rethrow_primary_exception(void *object) {
  if (!object) return;
  struct exception *owner = exception_of(object), *e = exception_of(__cxa_allocate_exception(0));
  *e = (struct exception){.magic = EXCEPTION_MAGIC, .owner = owner, .type = owner->type, .raise = owner->raise};
  owner->references++;
  launch(e);
}

void *__cxa_get_exception_ptr(struct exception *e) { return e->adjusted; }

void *__cxa_begin_catch(struct exception *e) {
  if (!is_cxx(e)) terminate();
  if (e->handlers++ == 0) e->next_caught = caught, caught = e;
  uncaught--;
  return e->adjusted;
}

void __cxa_end_catch(void) {
  struct exception *e = caught;
  if (--e->handlers == 0) caught = e->next_caught;
  release(e);
}

[[noreturn]] void __irwasm_uncaught(struct exception *e) {
  __cxa_begin_catch(e);
  terminate();
}

// The linker calls this for what leaves an export.
void __irwasm_escaped(void) {
  extern PER_THREAD struct exception *__irwasm_exception;
  if (is_cxx(__irwasm_exception)) __irwasm_uncaught(__irwasm_exception);
}

// An exception has broken a dynamic exception specification.
[[noreturn]] ALIAS(__cxa_call_unexpected, __irwasm_uncaught);

void *__cxa_current_primary_exception(void) {
  void *object = caught ? object_of(caught) : NULL;
  __cxa_increment_exception_refcount(object);
  return object;
}

type_info *__cxa_current_exception_type(void) { return caught ? caught->type : NULL; }
int __cxa_uncaught_exceptions(void) { return uncaught; }
bool __cxa_uncaught_exception(void) { return uncaught > 0; }
int _ZSt19uncaught_exceptionsv(void) { return uncaught; }
bool _ZSt18uncaught_exceptionv(void) { return uncaught > 0; }
