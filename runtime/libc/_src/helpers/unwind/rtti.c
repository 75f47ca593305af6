// dynamic_cast, and the kinds of type information that classes have.
#include "typeinfo.h"

type_kind class_kind, one_base_kind, many_bases_kind;

// The objects of the target type that one rule of dynamic_cast has found.
struct candidate {
  char *object;
  bool ambiguous, is_public;
};

struct search {
  char *source;
  type_info *source_type, *target_type;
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

static void walk(struct search *search, char *object, type_info *type, struct path path) {
  if (type == search->target_type) {
    note(&search->anywhere, object, path.public_from_top);
    path.target = object, path.public_from_target = true;
  }
  if (type == search->source_type && object == search->source) {
    search->source_is_public |= path.public_from_top;
    if (path.target) note(&search->derived, path.target, path.public_from_target);
  }
  if (is_kind(type, one_base_kind)) walk(search, object, type->only_base, path);
  if (!is_kind(type, many_bases_kind)) return;
  for (const struct base *base = type->bases; base < type->bases + type->base_count; base++) {
    bool is_public = base->offset_and_flags & PUBLIC;
    struct path onward = {path.target, path.public_from_top && is_public, path.public_from_target && is_public};
    walk(search, base_of(object, base), base->type, onward);
  }
}

void *__dynamic_cast(void *source, type_info *source_type, type_info *target_type, [[maybe_unused]] long hint) {
  const long *table = *(const long **)source;
  struct search search = {.source = source, .source_type = source_type, .target_type = target_type};
  walk(&search, (char *)source + table[-2], (type_info *)table[-1], (struct path){.public_from_top = true});
  if (search.derived.is_public && !search.derived.ambiguous) return search.derived.object;
  bool crosses = search.source_is_public && search.anywhere.is_public && !search.anywhere.ambiguous;
  return crosses ? search.anywhere.object : NULL;
}
