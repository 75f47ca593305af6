// Package libc holds the built-in C library and the compiler helpers, as
// archives of WebAssembly 1.0 objects that import nothing but WASI. Only
// the member that throws needs more of an engine.
//
// The sources are the C files under _src; go generate rebuilds the archives.
// Every public symbol is weak, so a program may define any of them itself.
package libc

import _ "embed" // for the archives

//go:generate go run ./internal/mkarchives

// FlushExport names a function without parameters or results that is exported
// by every command whose _start comes from [Archive]. It writes any output
// that is still buffered, and needs no shadow stack. A host calls it after a
// trap, so that even a program that has printed a great deal loses no text.
const FlushExport = "__flush_stdio"

var (
	//go:embed libc.a
	archive []byte
	//go:embed helpers.a
	helpers []byte
)

// Archive returns the C library, which serves when there is no sysroot. It
// needs [Helpers] linked after it. The caller must not modify the bytes.
func Archive() []byte { return archive }

// Helpers returns the functions that generated code calls for what wasm has no
// instruction for: 128-bit integers, soft floats, complex arithmetic, memcpy.
// It also has the runtime of C++ exceptions and longjmp, the one part that needs
// another library. It is linked last, also beside wasi-libc.
// The caller must not modify the bytes.
func Helpers() []byte { return helpers }
