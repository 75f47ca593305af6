package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/ldflags"
)

// Pending says what is left for irwasm itself to do.
type Pending struct {
	// Link, if not nil, holds arguments for irwasm ld.
	Link []string
	// Files hold the bitcode that clang -c has written. Level, as after -O, is that at
	// which to replace each by an object. If it is empty, each is to be sealed.
	Files []string
	Level string
	// Debug and Threads are for compiling those objects.
	Debug, Threads bool
}

// Clang runs clang, or clang++. An optimizing build gets bitcode for its objects, and compiles all at the link.
// Any other gets real ones, so that a link after an edit has nothing to compile.
func (d Driver) Clang(ctx context.Context, cxx bool, args []string) (Pending, error) {
	args, err := ldflags.Expand(args)
	if err != nil {
		return Pending{}, err
	}
	// Given the host's linker, libtool would build shared libraries. It takes a command for an answer.
	if slices.Contains(args, "-print-prog-name=ld") || slices.Contains(args, "--print-prog-name=ld") {
		_, err := fmt.Fprintln(d.Stdout, d.Self, "ld")
		return Pending{}, err
	}
	clang, err := findClang()
	if err != nil {
		return Pending{}, err
	}
	c := readClangArgs(args)
	if err := c.check(); err != nil {
		return Pending{}, err
	}
	before, after := c.routeFlags(d.Self), []string(nil)
	var advice error // in case clang fails
	if c.isForWASI() {
		s, gaps, err := d.findLibraries(ctx, clang, c.sysroot)
		if err != nil {
			return Pending{}, err
		}
		before = slices.Concat(before, s.flags(), gapMacros(), []string{"-isystem", filepath.Join(gaps, "include")})
		if c.product == module {
			libraries, hasLibcxx := c.libraries(cxx, s, gaps), exists(s.lib(), "libc++.a")
			if own, ok := c.plainLink(s); ok && (hasLibcxx || !cxx) {
				return Pending{Link: slices.Concat(c.linkFlags(), own, libraries)}, nil
			}
			after = append(throughClang(libraries), "-nodefaultlibs")
			if slices.Contains(c.args, "-r") { // or clang would add the start file
				after = append(after, "-nostartfiles")
			}
		}
		if cxx && !c.noLibcxx && !c.noLibraries && !c.searches && !s.hasLibcxx() {
			advice = fmt.Errorf("%s has no libc++: %s", s.root, installAdvice)
		}
	}
	if c.threads && c.isForWASI() { // its libraries are for one thread, which is enough unless the program starts one
		before = append(before, "-D__IRWASM_WANTS_THREADS")
	} else if c.threads {
		before = append(before, "-pthread")
	}
	if cxx {
		before = append(before, "--driver-mode=g++")
	}
	if err := d.runClang(ctx, clang, slices.Concat(mayBeUnused(before), c.args, mayBeUnused(after))); err != nil {
		return Pending{}, cmp.Or(advice, err)
	}
	return c.pending(), nil
}

func (c *clangArgs) check() error {
	isLater := strings.Contains(c.target, "wasip") && !strings.Contains(c.target, "wasip1")
	if isLater || strings.HasSuffix(c.target, "-threads") {
		return fmt.Errorf("the target %s is unsupported: irwasm cc builds for %s", c.target, wasiTarget)
	}
	output, err := os.Stat(c.output)
	for _, path := range c.sources { // clang would write over it
		if source, _ := os.Stat(path); err == nil && output.Mode().IsRegular() && os.SameFile(source, output) {
			return fmt.Errorf("the output %s is also an input; choose another with -o", c.output)
		}
	}
	return nil
}

func (c *clangArgs) pending() Pending {
	switch {
	case c.product != objects || slices.Contains(c.args, "-###"):
	case c.isDebugBuild() || c.separate:
		threads := c.threads && !c.isForWASI()
		return Pending{Files: c.objectPaths(), Level: c.ownLevel(), Debug: c.debug, Threads: threads}
	case !c.plainBitcode:
		return Pending{Files: c.objectPaths()}
	}
	return Pending{}
}

func mayBeUnused(flags []string) []string {
	return slices.Concat([]string{"--start-no-unused-arguments"}, flags, []string{"--end-no-unused-arguments"})
}

// routeFlags make clang write bitcode as the front end leaves it, and link with irwasm.
func (c *clangArgs) routeFlags(self string) (flags []string) {
	switch {
	case c.level == "":
	case c.product != module:
		flags = append(flags, "-O"+c.level)
	case c.level == "fast":
		flags = append(flags, "-Xclang", "-O3", "-ffast-math")
	default: // if the driver saw the level, it would run any wasm-opt that it finds on the module
		flags = append(flags, "-Xclang", "-O"+c.level)
	}
	if c.product == ownProduct {
		return flags
	}
	// Even at -O0, LLVM would split coroutines, and its symmetric transfers overflow the stack without tail calls.
	if flags = append(flags, "-flto"); !c.llvmPasses {
		flags = append(flags, "-Xclang", "-disable-llvm-passes")
		flags = append(flags, "-Xclang", "-no-clear-ast-before-backend") // nothing that follows needs the room
	}
	if c.product == objects {
		return flags
	}
	return slices.Concat(flags, []string{"-fuse-ld=" + self}, throughClang(c.linkFlags()))
}

// mallocTunables have glibc give clang huge pages, which spare it most of its page faults. Other systems ignore them.
const mallocTunables = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216"

// runClang puts the arguments in a response file if they are more than Windows takes.
func (d Driver) runClang(ctx context.Context, clang string, args []string) (err error) {
	const longestLine = 30_000
	env := []string{"GLIBC_TUNABLES=" + cmp.Or(os.Getenv("GLIBC_TUNABLES"), mallocTunables)}
	text := ldflags.Quote(args)
	if len(text) < longestLine {
		return d.run(ctx, env, clang, args...)
	}
	file, err := os.CreateTemp("", "irwasm-*.rsp")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.Remove(file.Name())) }()
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return d.run(ctx, env, clang, "--rsp-quoting=posix", "@"+file.Name())
}
