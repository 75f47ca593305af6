// Run-time type information as the Itanium C++ ABI lays it out.
#pragma once

#include "base.h"

// A type_info points into one of these vtables, past two words. We never call
// through them; the address tells what kind of type_info it is.
typedef const void *type_kind[3];
extern type_kind fundamental_kind __asm__("_ZTVN10__cxxabiv123__fundamental_type_infoE");
extern type_kind array_kind __asm__("_ZTVN10__cxxabiv117__array_type_infoE");
extern type_kind function_kind __asm__("_ZTVN10__cxxabiv120__function_type_infoE");
extern type_kind enum_kind __asm__("_ZTVN10__cxxabiv116__enum_type_infoE");
extern type_kind class_kind __asm__("_ZTVN10__cxxabiv117__class_type_infoE");
extern type_kind one_base_kind __asm__("_ZTVN10__cxxabiv120__si_class_type_infoE");
extern type_kind many_bases_kind __asm__("_ZTVN10__cxxabiv121__vmi_class_type_infoE");
extern type_kind pointer_kind __asm__("_ZTVN10__cxxabiv119__pointer_type_infoE");
extern type_kind member_pointer_kind __asm__("_ZTVN10__cxxabiv129__pointer_to_member_type_infoE");

enum { VTABLE_START = 2 };
enum { VIRTUAL = 1, PUBLIC = 2, OFFSET_SHIFT = 8 };                 // of a base
enum { CONST = 1, VOLATILE = 2, RESTRICT = 4, NOEXCEPT = 0x40 };    // of what a pointer points to

typedef const struct type_info {
  const void *const *kind;
  const char *name;
  union {
    const struct type_info *only_base; // public, and at offset zero
    u32 flags;
  };
  u32 base_count;
  struct base {
    const struct type_info *type;
    long offset_and_flags; // for a virtual base, the offset of its offset in the vtable
  } bases[];
} type_info;

typedef const struct pointer_info {
  const void *const *kind;
  const char *name;
  u32 flags;
  type_info *pointee;
  type_info *owner; // only of a pointer to a member
} pointer_info;

INLINE bool is_kind(type_info *type, type_kind kind) { return type->kind == kind + VTABLE_START; }

INLINE char *base_of(char *object, const struct base *base) {
  long offset = base->offset_and_flags >> OFFSET_SHIFT;
  return object + (base->offset_and_flags & VIRTUAL ? *(long *)(*(char **)object + offset) : offset);
}
