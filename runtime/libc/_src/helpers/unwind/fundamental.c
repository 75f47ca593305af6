// The type information that compilers leave to the library: that of the fundamental types and of pointers to them.
#include "typeinfo.h"

type_kind fundamental_kind, array_kind, function_kind, enum_kind, pointer_kind, member_pointer_kind;

struct fundamental_info {
  const void *const *kind;
  const char *name;
};

#define POINTER(mangled, flags, pointee) \
  pointer_info _ZTI##mangled = {pointer_kind + VTABLE_START, #mangled, flags, (type_info *)&_ZTI##pointee, NULL};
#define TYPE(mangled)                                                                      \
  const struct fundamental_info _ZTI##mangled = {fundamental_kind + VTABLE_START, #mangled}; \
  POINTER(P##mangled, 0, mangled) POINTER(PK##mangled, CONST, mangled)

TYPE(v) TYPE(Dn) TYPE(b)                                                  // void, nullptr_t, bool
TYPE(c) TYPE(a) TYPE(h) TYPE(w) TYPE(Du) TYPE(Ds) TYPE(Di)                // characters
TYPE(s) TYPE(t) TYPE(i) TYPE(j) TYPE(l) TYPE(m) TYPE(x) TYPE(y) TYPE(n) TYPE(o) // integers
TYPE(Dh) TYPE(f) TYPE(d) TYPE(e) TYPE(g)                                  // floats
