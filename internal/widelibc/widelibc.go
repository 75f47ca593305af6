// Package widelibc holds the built-in C library for IR that was made for a 64-bit host.
// Its sources are those of package libc, whose go generate rebuilds it.
package widelibc

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the archive
	"io"
	"sync"
)

//go:embed wide.a.gz
var compressed []byte

// Archive returns an archive of IR text, which must be read with retargeting and not be modified.
var Archive = sync.OnceValue(func() []byte {
	r, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		panic(err)
	}
	archive, err := io.ReadAll(r)
	if err != nil {
		panic(err)
	}
	return archive
})
