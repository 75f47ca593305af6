// Command mkarchives compiles the C sources of package libc, whose directory
// must be the current one, into the archives that it and packages bulkmemory,
// threadlibc and widelibc embed.
// It needs clang-22, llvm-ar-22 and wasi-libc's headers.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

const (
	compiler = "clang-22"
	archiver = "llvm-ar-22"
	// Compiling against the headers that programs use keeps the two in agreement.
	systemHeaders = "/usr/include/wasm32-wasi"
)

// archives gives each folder of _src the path of its archive.
var archives = map[string]string{
	"libc":        "libc.a",
	"helpers":     "helpers.a",
	"bulk":        "../../internal/bulkmemory/bulk.a",
	"compact":     "../../internal/bulkmemory/compact.a",
	wideFolder:    widePath,
	threadsFolder: "../../internal/threadlibc/libc.a",
	threadHelpers: "../../internal/threadlibc/helpers.a",
}

var (
	targetFlags = []string{"--target=wasm32-wasip1", "-mcpu=mvp"}
	// extraFeatures are those of the files and folders that WebAssembly 1.0 cannot express.
	extraFeatures = map[string][]string{
		"raise.c": {"-mexception-handling"}, "bulk": {"-mbulk-memory-opt"}, "compact": {"-mbulk-memory-opt"},
	}

	compileFlags = []string{
		"-nostdlibinc", "-idirafter", systemHeaders,
		"-std=gnu23", "-D_GNU_SOURCE", "-Os", "-Wall", "-Wextra", "-Werror",
		"-fno-ident",           // no producers section
		"-fno-builtin",         // or the loop in memset becomes a call to memset
		"-fno-strict-aliasing", // the allocator and the string functions retype memory
		"-ffp-contract=off",    // exact sums and products count on each rounding
		"-ffunction-sections", "-fdata-sections",
	}
	// extraFlags are by folder. Nearly every module has stdio, and these make it 7% smaller.
	extraFlags = map[string][]string{
		"stdio": {"-Oz", "-mllvm=-disable-lsr", "-mllvm=-enable-pre=false", "-mllvm=-jump-threading-threshold=0"},
	}
)

func main() {
	for name, path := range archives {
		archive, err := build(".", name)
		if err == nil && name == wideFolder {
			archive, err = compress(archive)
		}
		if err == nil {
			err = os.WriteFile(path, archive, 0o644)
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, "mkarchives:", err)
			os.Exit(1)
		}
	}
}

// build returns the archive of one library of the package in dir.
func build(dir, library string) (archive []byte, err error) {
	root := filepath.Join(dir, "_src")
	sources, err := findSources(filepath.Join(root, library))
	translate, suffix := compile, ".o"
	switch library {
	case threadsFolder, threadHelpers:
		sources, err = findThreadSources(root, library)
		translate = compileForThreads
	case wideFolder:
		sources, err = findWideSources(root)
		translate, suffix = compileWide, ".ll"
	}
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "mkarchives")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	objects := make([]string, len(sources))
	failures := make([]error, len(sources))
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for i, source := range sources {
		objects[i] = filepath.Join(scratch, strings.TrimSuffix(filepath.Base(source), ".c")+suffix)
		if slices.Contains(objects[:i], objects[i]) {
			failures[i] = fmt.Errorf("%s: another source has the same name", source)
			continue
		}
		slots <- struct{}{}
		workers.Go(func() {
			failures[i] = translate(source, filepath.Join(root, "include"), objects[i])
			<-slots
		})
	}
	workers.Wait()
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}

	output := filepath.Join(scratch, "output.a")
	if _, err := run(nil, archiver, []string{"--format=gnu", "rcsD", output}, objects); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

// findSources lists the C files under dir in lexical order.
func findSources(dir string) (sources []string, err error) {
	err = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".c" {
			sources = append(sources, path)
		}
		return err
	})
	return sources, err
}

func compile(source, includeDir, object string) error {
	return compileWith(source, includeDir, object, nil)
}

// compileWith goes by way of assembly, to make the edits that C cannot express.
func compileWith(source, includeDir, object string, features []string, flags ...string) error {
	folder := filepath.Base(filepath.Dir(source))
	target := slices.Concat(targetFlags, features, extraFeatures[filepath.Base(source)], extraFeatures[folder])
	assembly, err := run(nil, compiler, target, compileFlags, extraFlags[folder], flags,
		[]string{"-I", includeDir, "-S", "-o", "-", source})
	if err != nil {
		return err
	}
	edited := avoidFloatSelects(weakenPublicSymbols(string(assembly)))
	if floatSelect.MatchString(edited) {
		return fmt.Errorf("%s: a float select is in a function whose assembly was not understood", source)
	}
	_, err = run([]byte(edited), compiler, target, []string{"-c", "-o", object, "-x", "assembler", "-"})
	return err
}

func run(input []byte, program string, arguments ...[]string) ([]byte, error) {
	var diagnostics bytes.Buffer
	cmd := exec.Command(program, slices.Concat(arguments...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &diagnostics
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", program, err, &diagnostics)
	}
	return output, nil
}
