// The exceptions that the language itself throws. Each is a bare vtable pointer with nothing to destroy.
#include "exception.h"

[[noreturn]] static void throw_empty(const void *const *vtable, type_info *type) {
  const void **object = __cxa_allocate_exception(sizeof *object);
  *object = vtable + VTABLE_START;
  __cxa_throw(object, type, NULL);
}

#define THROWER(function, class)        \
  extern const void *const _ZTV##class[]; \
  extern type_info _ZTI##class;         \
  [[noreturn]] void function(void) { throw_empty(_ZTV##class, &_ZTI##class); }

THROWER(__cxa_bad_cast, St8bad_cast)
THROWER(__cxa_bad_typeid, St10bad_typeid)
THROWER(__cxa_throw_bad_array_new_length, St20bad_array_new_length)
