package main

// The wide library is the same sources as IR for a 64-bit host. It is stored as
// text, and compiled with each program, so that it never lags behind the compiler.

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

const (
	wideFolder = "wide"
	widePath   = "../../internal/widelibc/wide.a.gz"
)

// wideFlags get the sizes of a 64-bit host from wasm64, which also knows WASI's imports.
var wideFlags = []string{
	"--target=wasm64-wasip1", "-mcpu=mvp", "-D__wasm32__", "-D_Static_assert(...)=", "-Wno-keyword-macro",
	"-fdiscard-value-names", "-S", "-emit-llvm",
}

// notWide have interfaces that differ among hosts: in what destructors return, and in POSIX's flags and structs.
// One is only for 32-bit targets.
var notWide = []string{"new_unsigned.c", "std_exception.c", "open.c", "stat.c", "directory.c"}

func findWideSources(root string) ([]string, error) {
	own, err := findSources(filepath.Join(root, wideFolder))
	if err != nil {
		return nil, err
	}
	// Type information holds pointers, so these helpers have a wide form too.
	own = append(own, filepath.Join(root, "helpers/unwind/fundamental.c"), filepath.Join(root, "helpers/unwind/rtti.c"))
	shared, err := findSources(filepath.Join(root, "libc"))
	return slices.DeleteFunc(append(own, shared...), func(path string) bool {
		return slices.Contains(notWide, filepath.Base(path))
	}), err
}

var (
	triple  = regexp.MustCompile(`(?m)^target triple = .*$`)
	remarks = regexp.MustCompile(`(?m)^(; .*|source_filename = .*)\n| *; preds = .*`)
)

// compileWide names a host whose va_list is what include/host.h reads: a pointer to slots of eight bytes.
func compileWide(source, includeDir, output string) error {
	text, err := run(nil, compiler, wideFlags, compileFlags, []string{"-I", includeDir, "-o", "-", source})
	if err != nil {
		return err
	}
	text = triple.ReplaceAll(remarks.ReplaceAll(text, nil), []byte(`target triple = "arm64-apple-darwin"`))
	return os.WriteFile(output, text, 0o644)
}

func compress(data []byte) ([]byte, error) {
	var out bytes.Buffer
	w, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}
