// Run-time type information as the Itanium C++ ABI lays it out, and dynamic_cast.
#include "base.h"

// A type_info points into one of these vtables, past two words. Nothing calls
// through them; the address tells what kind of type_info it is.
typedef const void *vtable[3];
vtable without_bases __asm__("_ZTVN10__cxxabiv117__class_type_infoE");
vtable with_one_base __asm__("_ZTVN10__cxxabiv120__si_class_type_infoE");
vtable with_many_bases __asm__("_ZTVN10__cxxabiv121__vmi_class_type_infoE");

enum { VIRTUAL = 1, PUBLIC = 2, OFFSET_SHIFT = 8 };

typedef const struct class_info {
  const void **kind;
  const char *name;
  union {
    const struct class_info *only_base; // public, and at offset zero
    u32 flags;
  };
  u32 base_count;
  struct base {
    const struct class_info *type;
    long offset_and_flags; // for a virtual base, the offset of its offset in the vtable
  } bases[];
} class_info;

// The objects of the target type that one rule of dynamic_cast has found.
struct candidate {
  char *object;
  bool ambiguous, is_public;
};

struct search {
  char *source;
  class_info *source_type, *target_type;
  struct candidate derived, anywhere; // derived from the source; in the whole object
  bool source_is_public;
};

// How the walk came to a subobject.
struct path {
  char *target; // the enclosing object of the target type, if any
  bool public_from_top, public_from_target;
};

static void note(struct candidate *candidate, char *object, bool is_public) {
  candidate->ambiguous |= candidate->object && candidate->object != object;
  candidate->object = object;
  candidate->is_public |= is_public;
}

static void walk(struct search *search, char *object, class_info *type, struct path path) {
  if (type == search->target_type) {
    note(&search->anywhere, object, path.public_from_top);
    path.target = object, path.public_from_target = true;
  }
  if (type == search->source_type && object == search->source) {
    search->source_is_public |= path.public_from_top;
    if (path.target) note(&search->derived, path.target, path.public_from_target);
  }
  if (type->kind == with_one_base + 2) walk(search, object, type->only_base, path);
  if (type->kind != with_many_bases + 2) return;
  for (const struct base *base = type->bases; base < type->bases + type->base_count; base++) {
    long offset = base->offset_and_flags >> OFFSET_SHIFT;
    if (base->offset_and_flags & VIRTUAL) offset = *(long *)(*(char **)object + offset);
    bool is_public = base->offset_and_flags & PUBLIC;
    struct path onward = {path.target, path.public_from_top && is_public, path.public_from_target && is_public};
    walk(search, object + offset, base->type, onward);
  }
}

void *__dynamic_cast(void *source, class_info *source_type, class_info *target_type, [[maybe_unused]] long hint) {
  const long *table = *(const long **)source;
  struct search search = {.source = source, .source_type = source_type, .target_type = target_type};
  walk(&search, (char *)source + table[-2], (class_info *)table[-1], (struct path){.public_from_top = true});
  if (search.derived.is_public && !search.derived.ambiguous) return search.derived.object;
  return search.source_is_public && search.anywhere.is_public && !search.anywhere.ambiguous ? search.anywhere.object : NULL;
}
