// Package ir is the compiler's intermediate representation: LLVM IR in one
// normal form that is the same for every LLVM version and way in.
//
// It differs from LLVM's in these ways, all of which print back as valid LLVM IR:
//
//   - Pointers are opaque and 32 bits wide. Types are structural and carry
//     their layout, so nothing after a reader needs a data layout.
//   - getelementptr is a chain of [OpPtrAdd] byte offsets, and alloca counts bytes.
//   - Intrinsics are operations, not calls.
//   - Constants belong to one function. A constant expression is either a
//     global plus an offset or ordinary instructions.
//   - A variable's initializer is bytes and relocations.
//   - An atomic operation has one ordering and no scope, and cmpxchg is never weak.
//   - A block address is a small integer, and indirectbr a switch.
//
// Nothing mutable is shared between function bodies, so different goroutines
// may change different functions of a module while its globals stay as they are.
package ir
