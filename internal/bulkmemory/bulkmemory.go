// Package bulkmemory holds archives with a memcpy, memmove and memset that use memory.copy
// and memory.fill. Generated code calls them as __irwasm_memmove and __irwasm_memset.
//
// Their sources and tests are with those of package libc, where go generate rebuilds them.
package bulkmemory

import _ "embed" // for the archives

var (
	//go:embed bulk.a
	fast []byte
	//go:embed compact.a
	compact []byte
)

// Fast returns the functions that handle short lengths themselves. The caller must not modify the bytes.
func Fast() []byte { return fast }

// Compact returns those that always use the instructions. The caller must not modify the bytes.
func Compact() []byte { return compact }
