package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irwasm/irwasm/internal/bindings"
	"github.com/irwasm/irwasm/internal/bulkmemory"
	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/internal/small"
	"github.com/irwasm/irwasm/internal/threadlibc"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/runtime/libc"
)

// A builtInLibrary is read on first use.
type builtInLibrary func() (*lto.Archive, error)

func builtIn(name string, archive []byte) builtInLibrary {
	return sync.OnceValues(func() (*lto.Archive, error) { return lto.BuiltIn("built-in "+name, archive, nil) })
}

var (
	builtInLibc    = builtIn("libc", libc.Archive())
	builtInHelpers = builtIn("helpers", libc.Helpers())
	fastBulkMemory = builtIn("bulk memory", bulkmemory.Fast())
	tinyBulkMemory = builtIn("bulk memory", bulkmemory.Compact())
)

// resolveWithLibraries adds the inputs, the sysroot's start file, the libraries of the options and the C library.
func (c *compilation) resolveWithLibraries() error {
	var used feature.Set
	for _, u := range c.units {
		if u.module != nil {
			used |= u.module.Features
		} else if u.object != nil {
			used |= u.object.Features
		}
	}
	c.bulkMemory = c.optimizes() && c.withOptions(used).Has(feature.BulkMemoryOpt)
	if err := c.addUnits(c.units...); err != nil {
		return err
	}

	implied := c.impliedLibraries()
	if c.Sysroot != "" && !c.NoLibc {
		dir, err := c.sysrootDir()
		if err != nil {
			return err
		}
		entry, file := bindings.CommandEntry, "crt1-command.o"
		if c.NoEntry {
			entry, file = bindings.ReactorEntry, "crt1-reactor.o"
		}
		if !c.symbols.Defines(entry) {
			implied = slices.Insert(implied, 0, Input{Kind: InFile, Name: filepath.Join(dir, file)})
		}
	}
	for _, in := range implied {
		u, err := c.readInput(in)
		if err == nil {
			err = c.addUnits(u)
		}
		if err != nil {
			return err
		}
	}
	if c.Sysroot == "" && !c.NoLibc {
		c.symbols.LoadFirstRoot()
	}
	builtIn, err := c.builtIn()
	if err != nil {
		return err
	}
	err = c.symbols.Resolve(builtIn...)
	c.exposeDefinitions(used)
	c.evictArchives()
	return err
}

func (c *compilation) impliedLibraries() (implied []Input) {
	for _, name := range c.Libraries {
		implied = append(implied, Input{Kind: InLibrary, Name: name})
	}
	if c.Sysroot != "" && !c.NoLibc {
		implied = append(implied, Input{Kind: InLibrary, Name: "c"})
	}
	return implied
}

// withheld lists the symbols that the archive at path is not searched for, since the built-in ones are to serve.
func (c *compilation) withheld(path string) []string {
	names := unwind.RuntimeSymbols()
	if c.optimizes() && filepath.Base(path) == "libc.a" && (c.Linker.Plain && c.symbols.HasIR() || c.inSysroot(path)) {
		names = append(names, "memcmp", "memcpy", "memmove", "memset") // ours are smaller and faster
	}
	return names
}

func (c *compilation) inSysroot(path string) bool {
	if c.Sysroot == "" {
		return false
	}
	dir, err := c.sysrootDir()
	return err == nil && filepath.Dir(path) == dir
}

// builtIn returns the built-in libraries to link, in order.
func (c *compilation) builtIn() (archives []*lto.Archive, err error) {
	var list []builtInLibrary
	switch {
	case c.Sysroot != "" || c.NoLibc:
	case c.isWide():
		list = append(list, c.wideLibrary)
	case c.SharedMemory && !small.Build:
		list = append(list, builtIn("libc", threadlibc.Archive()), builtInLibc)
	default:
		list = append(list, builtInLibc)
	}
	if c.SharedMemory && !small.Build {
		list = append(list, builtIn("helpers", threadlibc.Helpers()))
	}
	if c.bulkMemory && c.Level == opt.Os {
		list = append(list, tinyBulkMemory)
	} else if c.bulkMemory {
		list = append(list, fastBulkMemory)
	}
	for _, read := range append(list, builtInHelpers) {
		archive, err := read()
		if err != nil {
			return nil, err
		}
		archives = append(archives, archive)
	}
	return archives, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (c *compilation) sysrootDir() (string, error) {
	for _, target := range []string{"wasm32-wasip1", "wasm32-wasi"} {
		if dir := filepath.Join(c.Sysroot, "lib", target); exists(filepath.Join(dir, "libc.a")) {
			return dir, nil
		}
	}
	return "", fmt.Errorf("%s: this sysroot has no libc.a in lib/wasm32-wasip1 or lib/wasm32-wasi", c.Sysroot)
}

func (c *compilation) readLibrary(name string) (unit, error) {
	path, err := c.findLibrary(name)
	if path == "" {
		return unit{name: "lib" + name + ".a"}, err
	}
	return c.readInput(Input{Kind: InFile, Name: path})
}

// findLibrary returns the first libNAME.a in the library folders and the sysroot, or "" for a built-in one.
func (c *compilation) findLibrary(name string) (string, error) {
	file, dirs := "lib"+name+".a", slices.Clip(c.LibraryDirs)
	if exact, ok := strings.CutPrefix(name, ":"); ok {
		file = exact
	}
	if c.Sysroot != "" {
		dir, err := c.sysrootDir()
		if err != nil {
			return "", err
		}
		dirs = append(dirs, dir)
	}
	for _, dir := range dirs {
		if path := filepath.Join(dir, file); exists(path) {
			return path, nil
		}
	}
	switch {
	case c.Sysroot == "" && !c.NoLibc && (name == "c" || name == "m"): // built in
		return "", nil
	case len(dirs) == 0:
		return "", fmt.Errorf("cannot find %s: pass -L with its folder, or --sysroot", file)
	}
	return "", fmt.Errorf("cannot find %s in %s", file, strings.Join(dirs, ", "))
}
