package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/ldflags"
)

// Pending says what is left to do with the bitcode that clang -c has written.
type Pending struct {
	Files []string
	// Level, as after -O, is that at which to replace each by an object. If it is empty, each is to be sealed.
	Level string
	Debug bool
}

// Clang runs clang, or clang++. An optimizing build gets bitcode for its objects, and compiles all at the link.
// Any other gets real ones, so that a link after an edit has nothing to compile.
func (d Driver) Clang(ctx context.Context, cxx bool, args []string) (Pending, error) {
	args, err := ldflags.Expand(args)
	if err != nil {
		return Pending{}, err
	}
	clang, err := findClang()
	if err != nil {
		return Pending{}, err
	}
	c := readClangArgs(args)
	before, after := c.routeFlags(d.Self), []string(nil)
	if c.target == "" || strings.Contains(c.target, "wasi") {
		s, err := findSysroot(c.sysroot, clang)
		if err != nil {
			return Pending{}, err
		}
		if cxx && c.product == module && !c.noLibraries && !c.noLibcxx && !c.searches && !s.hasLibcxx() {
			return Pending{}, fmt.Errorf("cannot find libc++.a in %s: %s", s.lib(), installAdvice)
		}
		gaps, err := d.gaps(ctx, clang, s)
		if err != nil {
			return Pending{}, err
		}
		before = slices.Concat(before, s.flags(), gapMacros(), []string{"-isystem", filepath.Join(gaps, "include")})
		after = c.libraries(cxx, s, gaps)
	}
	if c.debug && c.product != ownProduct && !c.plainBitcode {
		after = append(after, "-gline-tables-only") // irwasm would drop the rest
	}
	if cxx {
		before = append(before, "--driver-mode=g++")
	}
	if err := d.runClang(ctx, clang, slices.Concat(mayBeUnused(before), c.args, mayBeUnused(after))); err != nil {
		return Pending{}, err
	}
	switch {
	case c.product != objects || slices.Contains(args, "-###"):
	case c.isDebugBuild() || c.separate:
		return Pending{Files: c.objectPaths(), Level: c.ownLevel(), Debug: c.debug}, nil
	case !c.plainBitcode:
		return Pending{Files: c.objectPaths()}, nil
	}
	return Pending{}, nil
}

func (s sysroot) hasLibcxx() bool { return exists(s.lib(), "libc++.a") || exists(s.lib(), "noeh") }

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
	if flags = append(flags, "-flto"); !c.llvmPasses {
		flags = append(flags, "-Xclang", "-disable-llvm-passes")
	}
	if c.product == objects {
		return flags
	}
	// Many builds give the level only when they compile, so the bitcode of other inputs may well want one.
	level := c.ownLevel()
	if c.isDebugBuild() && (len(c.otherInputs) > 0 || c.searches) {
		level = "2"
	}
	if !c.debug && !c.isDebugBuild() {
		flags = append(flags, "-Wl,--strip-debug") // or the C library's lines would be kept
	}
	return append(flags, "-fuse-ld="+self, "-Wl,--lto-O"+level+",-z,stack-size=1048576,--long-double-io")
}

// libraries come after the user's. There is no need for compiler-rt, since irwasm has the helpers.
func (c *clangArgs) libraries(cxx bool, s sysroot, gaps string) []string {
	if c.product != module {
		return nil
	}
	flags := []string{"-L" + s.lib()}
	if c.noLibraries {
		return flags
	}
	if cxx && !c.noLibcxx {
		flags = append(flags, "-lc++", "-lc++abi")
	}
	flags = append(flags, "-nodefaultlibs", "-lc")
	for _, name := range emulations {
		if exists(s.lib(), "libwasi-emulated-"+name+".a") {
			flags = append(flags, "-lwasi-emulated-"+name)
		}
	}
	return append(flags, "-Wl,--start-lib", "-Xlinker", filepath.Join(gaps, "lib", "gaps.o"), "-Wl,--end-lib")
}

// runClang puts the arguments in a response file if they are more than Windows takes.
func (d Driver) runClang(ctx context.Context, clang string, args []string) (err error) {
	const longestLine = 30_000
	text := ldflags.Quote(args)
	if len(text) < longestLine {
		return d.run(ctx, nil, clang, args...)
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
	return d.run(ctx, nil, clang, "--rsp-quoting=posix", "@"+file.Name())
}
