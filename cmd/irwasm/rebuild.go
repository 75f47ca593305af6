package main

// Reusing the module that an earlier run has built.

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/cache"
)

// A storedBuild holds for as long as the files that it has read have the same content.
type storedBuild struct {
	Sums   map[string][sha256.Size]byte
	Output []byte
}

const (
	// slowInput is how many bytes of IR take longer to compile than to look up.
	slowInput = 256 << 10
	// coarsestClock is the step of the times that a file system records.
	coarsestClock = 2 * time.Second
)

// compileJob returns how to build a module that is only to be run.
func compileJob(paths []string) job {
	var size int64
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" || err != nil || !info.Mode().IsRegular() {
			return irwasm.Compile
		}
		size += info.Size()
	}
	if size < slowInput {
		return irwasm.Compile
	}
	return compileOnce
}

func compileOnce(ctx context.Context, opts irwasm.Options, inputs ...irwasm.Input) (result *irwasm.Result, err error) {
	key, ok := buildKey(opts, inputs)
	if !ok {
		return irwasm.Compile(ctx, opts, inputs...)
	}
	err = cache.Open().Use(key, nil, func(folder string, filled bool) (err error) {
		path, start := filepath.Join(folder, "build"), time.Now()
		if filled {
			result, err = loadBuild(path)
			return err
		}
		if result, err = irwasm.Compile(ctx, opts, inputs...); err == nil && folder != "" {
			storeBuild(path, result, start)
		}
		return err
	})
	return result, err
}

// buildKey has all that decides which files are read, and what is made of them.
func buildKey(opts irwasm.Options, inputs []irwasm.Input) (key []byte, ok bool) {
	opts.Progress, opts.Trace.Log, opts.Workers = nil, nil, 0
	self, err := os.Executable()
	compiler, statErr := os.Stat(self)
	here, dirErr := os.Getwd()
	if errors.Join(err, statErr, dirErr) != nil || opts.Remarks || !reflect.ValueOf(opts.Trace).IsZero() {
		return nil, false
	}
	key = fmt.Appendf(nil, "%#v", []any{self, compiler.Size(), compiler.ModTime().UnixNano(), here, opts, inputs})
	dirs := slices.Clone(opts.LibraryDirs)
	if opts.Sysroot != "" {
		dirs = append(dirs, opts.Sysroot+"/lib/wasm32-wasip1", opts.Sysroot+"/lib/wasm32-wasi")
	}
	for _, dir := range dirs { // a new library may come before the one that was found
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if path := filepath.Join(dir, e.Name()); filepath.Ext(path) == ".a" && !isMissing(path) {
				key = fmt.Appendf(key, "%q", path)
			}
		}
	}
	return key, true
}

func loadBuild(path string) (*irwasm.Result, error) {
	var stored storedBuild
	data, err := os.ReadFile(path)
	if err := errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		return nil, err
	}
	for file, sum := range stored.Sums {
		if data, err := os.ReadFile(file); err != nil || sha256.Sum256(data) != sum {
			return nil, fmt.Errorf("%s has changed", file)
		}
	}
	return &irwasm.Result{Output: stored.Output}, nil
}

// storeBuild stores nothing if there are warnings to repeat, or if a file may have changed since the start.
func storeBuild(path string, result *irwasm.Result, start time.Time) {
	stored := storedBuild{map[string][sha256.Size]byte{}, result.Output}
	for _, file := range result.Files {
		data, err := os.ReadFile(file)
		info, statErr := os.Stat(file)
		if err != nil || statErr != nil || info.ModTime().After(start.Add(-coarsestClock)) {
			return
		}
		stored.Sums[file] = sha256.Sum256(data)
	}
	if data, err := json.Marshal(stored); err == nil && len(result.Warnings) == 0 {
		_ = os.WriteFile(path, data, 0o600) // a part of it does not decode
	}
}
