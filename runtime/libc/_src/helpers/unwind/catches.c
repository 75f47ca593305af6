// Whether a handler takes an exception, by the rules of [except.handle].
#include "exception.h"

extern type_info void_type __asm__("_ZTIv"), nullptr_type __asm__("_ZTIDn");

// A subobject is known by its offset from the nearest virtual base around it,
// or from the whole. Its address would not do: a null pointer may be thrown.
struct subobject {
  char *address;
  type_info *virtual_base;
  long offset;
  bool is_public;
};

struct search {
  type_info *wanted;
  struct subobject found;
  int count; // of distinct subobjects, if 0 or 1
};

static void walk(struct search *search, type_info *type, struct subobject here) {
  if (type == search->wanted) {
    bool same = search->count && here.virtual_base == search->found.virtual_base && here.offset == search->found.offset;
    here.is_public |= same && search->found.is_public;
    search->found = here, search->count += !same;
  } else if (is_kind(type, one_base_kind)) {
    walk(search, type->only_base, here);
  } else if (is_kind(type, many_bases_kind)) {
    for (const struct base *base = type->bases; base < type->bases + type->base_count; base++) {
      struct subobject inner = here;
      if (here.address) inner.address = base_of(here.address, base);
      inner.offset += base->offset_and_flags >> OFFSET_SHIFT;
      inner.is_public &= (base->offset_and_flags & PUBLIC) != 0;
      if (base->offset_and_flags & VIRTUAL) inner.virtual_base = base->type, inner.offset = 0;
      walk(search, base->type, inner);
    }
  }
}

// Reports whether wanted is the type itself or its unambiguous public base, and moves object there.
static bool upcast(type_info *type, type_info *wanted, void **object) {
  struct search search = {.wanted = wanted};
  walk(&search, type, (struct subobject){.address = *object, .is_public = true});
  if (search.count != 1 || !search.found.is_public) return false;
  *object = search.found.address;
  return true;
}

static bool is_any_pointer(type_info *type) {
  return is_kind(type, pointer_kind) || is_kind(type, member_pointer_kind);
}

// Reports whether two types are pointers that, at their first level, differ at most
// by added qualifiers or a dropped noexcept.
static bool level_converts(type_info *from_type, type_info *to_type) {
  pointer_info *from = (pointer_info *)from_type, *to = (pointer_info *)to_type;
  return is_any_pointer(from_type) && from->kind == to->kind &&
         (is_kind(from_type, pointer_kind) || from->owner == to->owner) &&
         !(from->flags & ~to->flags & (CONST | VOLATILE | RESTRICT)) && !(to->flags & ~from->flags & NOEXCEPT);
}

// A deeper level may gain qualifiers only if all those before it are const.
static bool pointees_convert(pointer_info *from, pointer_info *to) {
  while (from->pointee != to->pointee) {
    if (!(to->flags & CONST) || !level_converts(from->pointee, to->pointee)) return false;
    from = (pointer_info *)from->pointee, to = (pointer_info *)to->pointee;
    if ((from->flags ^ to->flags) & NOEXCEPT) return false;
  }
  return true;
}

static void *null_of(type_info *pointer) {
  static const long null_field = -1, null_method[2];
  if (is_kind(pointer, pointer_kind)) return NULL;
  return (void *)(is_kind(((pointer_info *)pointer)->pointee, function_kind) ? null_method : &null_field);
}

// A handler gets an ordinary pointer itself, and the address of anything else.
int __irwasm_catches(struct exception *e, type_info *handler) {
  if (!is_cxx(e)) return false;
  bool is_pointer = is_kind(e->type, pointer_kind);
  e->adjusted = is_pointer ? *(void **)object_of(e) : object_of(e);
  if (!is_any_pointer(handler)) return upcast(e->type, handler, &e->adjusted);
  if (e->type == &nullptr_type) {
    e->adjusted = null_of(handler);
    return true;
  }
  if (!level_converts(e->type, handler)) return false;
  pointer_info *from = (pointer_info *)e->type, *to = (pointer_info *)handler;
  if (pointees_convert(from, to)) return true;
  if (to->pointee == &void_type) return is_pointer && !is_kind(from->pointee, function_kind);
  return is_pointer && upcast(from->pointee, to->pointee, &e->adjusted);
}
