// Package threadlibc holds the members of the built-in libraries that differ for a shared memory, and pthreads.
// Its sources are those of package libc, whose go generate rebuilds it.
package threadlibc

import _ "embed" // for the archives

var (
	//go:embed libc.a
	archive []byte
	//go:embed helpers.a
	helpers []byte
)

// Archive returns what is linked in front of the C library. The caller must not modify the bytes.
func Archive() []byte { return archive }

// Helpers returns what is linked in front of the helpers. The caller must not modify the bytes.
func Helpers() []byte { return helpers }
