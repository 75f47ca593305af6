// Which handler takes an exception, in a function that clang has compiled with -fwasm-exceptions.
#include "exception.h"

// The function says which of its pads it is in, and where its tables are.
PER_THREAD struct {
  u32 pad;
  const unsigned char *tables;
  int selector;
} __wasm_lpad_context;

static int read_leb(const unsigned char **p, bool is_signed) {
  u32 value = 0, shift = 0, byte;
  do value |= ((byte = *(*p)++) & 0x7f) << shift, shift += 7;
  while (byte & 0x80);
  return is_signed && byte & 0x40 && shift < 32 ? value | -1u << shift : value;
}

// The tables are those of the Itanium ABI, but with the number of a pad in the place of a range of addresses.
int _Unwind_CallPersonality(struct exception *e) {
  enum { OMITTED = 0xff };
  typedef type_info *unaligned_type __attribute__((aligned(1)));
  const unsigned char *p = __wasm_lpad_context.tables + 1, *types = NULL;
  if (*p++ != OMITTED) {
    int distance = read_leb(&p, false);
    types = p + distance;
  }
  p++; // the encoding of the pads
  int size = read_leb(&p, false), first = 0;
  const unsigned char *actions = p + size;
  for (u32 pad = 0; pad <= __wasm_lpad_context.pad; pad++) read_leb(&p, false), first = read_leb(&p, false);

  __wasm_lpad_context.selector = 0;
  for (int next = first; next;) {
    p = actions + next - 1;
    int selector = read_leb(&p, true), here = p - actions + 1, distance = read_leb(&p, true);
    next = distance ? here + distance : 0;
    if (selector <= 0) continue;
    type_info *type = ((const unaligned_type *)types)[-selector];
    if (!type || __irwasm_catches(e, type)) return __wasm_lpad_context.selector = selector;
  }
  return 0;
}
