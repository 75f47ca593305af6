// std::exception, and the classes of <exception>, <new> and <typeinfo> that add nothing but their name to it.
#include "typeinfo.h"

void _ZdlPv(void *);

void *_ZNSt9exceptionD2Ev(void *this) { return this; }
ALIAS(_ZNSt9exceptionD1Ev, _ZNSt9exceptionD2Ev);
void _ZNSt9exceptionD0Ev(void *this) { _ZdlPv(this); }

#define METHODS(class, text)                                     \
  const char *_ZNK##class##4whatEv(const void *) { return text; } \
  const void *const _ZTV##class[] = {0, &_ZTI##class, _ZNSt9exceptionD2Ev, _ZNSt9exceptionD0Ev, _ZNK##class##4whatEv};

type_info _ZTISt9exception = {.kind = class_kind + VTABLE_START, .name = "St9exception"};
METHODS(St9exception, "std::exception")

#define CLASS(class, base, text)                                                                                \
  type_info _ZTI##class = {.kind = one_base_kind + VTABLE_START, .name = #class, .only_base = &_ZTI##base};     \
  METHODS(class, text)                                                                                          \
  void *_ZN##class##C2Ev(const void **this) { return *this = _ZTV##class + VTABLE_START, this; }                \
  ALIAS(_ZN##class##C1Ev, _ZN##class##C2Ev);                                                                    \
  ALIAS(_ZN##class##D1Ev, _ZNSt9exceptionD2Ev);                                                                 \
  ALIAS(_ZN##class##D2Ev, _ZNSt9exceptionD2Ev);

CLASS(St13bad_exception, St9exception, "std::bad_exception")
CLASS(St8bad_cast, St9exception, "std::bad_cast")
CLASS(St10bad_typeid, St9exception, "std::bad_typeid")
CLASS(St9bad_alloc, St9exception, "std::bad_alloc")
CLASS(St20bad_array_new_length, St9bad_alloc, "std::bad_array_new_length")
