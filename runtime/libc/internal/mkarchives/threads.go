package main

// The archives for a shared memory hold only the members that differ, and are linked in front of the others.

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

const (
	threadsFolder = "threads"
	threadHelpers = "thread-helpers"
)

var (
	threadFeatures = []string{"-matomics", "-mbulk-memory"}
	// differsWithThreads finds what include/lock.h defines, and the uses of data that it makes thread-local or larger.
	differsWithThreads = regexp.MustCompile(
		`\b(LOCKED|PER_THREAD|THREADS|errno|posix_result|is_terminal|stream\.h|__irwasm_(jump|exception))\b`)
)

func findThreadSources(root, library string) (own []string, err error) {
	usual := "helpers"
	if library == threadsFolder {
		if own, err = findSources(filepath.Join(root, threadsFolder)); err != nil {
			return nil, err
		}
		usual = "libc"
	}
	sources, err := findSources(filepath.Join(root, usual))
	for _, path := range sources {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		isReplacement := func(other string) bool { return filepath.Base(other) == filepath.Base(path) }
		if differsWithThreads.Match(text) && !slices.ContainsFunc(own, isReplacement) {
			own = append(own, path)
		}
	}
	return own, err
}

func compileForThreads(source, includeDir, object string) error {
	publicHeaders := filepath.Join(includeDir, "..", "..", "include")
	err := compileWith(source, includeDir, object, threadFeatures, "-DTHREADS", "-idirafter", publicHeaders)
	if err != nil {
		return err
	}
	code, err := os.ReadFile(object)
	if err != nil {
		return err
	}
	return os.WriteFile(object, bytes.ReplaceAll(code, []byte("\x0cthread_spawn"), []byte("\x0cthread-spawn")), 0o644)
}
