package irwasm

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irwasm/irwasm/internal/bulkmemory"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/runtime/libc"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A builtInLibrary is read on first use.
type builtInLibrary func() (*link.Library, error)

func builtIn(name string, archive []byte) builtInLibrary {
	return sync.OnceValues(func() (*link.Library, error) { return link.NewLibrary("built-in "+name, archive, nil) })
}

var (
	builtInLibc    = builtIn("libc", libc.Archive())
	builtInHelpers = builtIn("helpers", libc.Helpers())
	fastBulkMemory = builtIn("bulk memory", bulkmemory.Fast())
	tinyBulkMemory = builtIn("bulk memory", bulkmemory.Compact())
)

// addLibraries gives the linker the archives among the inputs, those named with -l, and the C library.
func (c *compilation) addLibraries(l *link.Linker) error {
	dirs, names := slices.Clone(c.LibraryDirs), slices.Clone(c.Libraries)
	var sysrootLibc string
	if c.Sysroot != "" {
		dir, err := c.sysrootDir()
		if err != nil {
			return err
		}
		if err := c.addStartFile(l, dir); err != nil {
			return err
		}
		dirs, names, sysrootLibc = append(dirs, dir), append(names, "c"), filepath.Join(dir, "libc.a")
	}
	for _, name := range names {
		if err := c.findLibrary(name, dirs); err != nil {
			return err
		}
	}
	for _, library := range c.libraries {
		if c.Level != O0 && c.Sysroot != "" && library.Name() == sysrootLibc {
			l.AddLibrary(library, "memcmp", "memcpy", "memmove", "memset") // ours are smaller and faster
		} else {
			l.AddLibrary(library)
		}
	}
	for _, load := range c.fallbacks() {
		library, err := load()
		if err != nil {
			return err
		}
		l.AddFallback(library)
	}
	return nil
}

func (c *compilation) usesBulkMemoryLibrary() bool {
	features, _ := feature.Default.Apply(c.Features) // Options.Check has seen the list, and IR can only add to it
	return c.Level != O0 && features.Has(feature.BulkMemoryOpt)
}

// fallbacks returns the built-in libraries to link, in order.
func (c *compilation) fallbacks() (list []builtInLibrary) {
	if c.Sysroot == "" && !c.NoLibc {
		list = append(list, builtInLibc)
	}
	switch {
	case !c.usesBulkMemoryLibrary():
	case c.Level == Os:
		list = append(list, tinyBulkMemory)
	default:
		list = append(list, fastBulkMemory)
	}
	return append(list, builtInHelpers)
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

// addStartFile adds wasi-libc's entry point, unless an input has its own.
func (c *compilation) addStartFile(l *link.Linker, dir string) error {
	entry, file := "_start", "crt1-command.o"
	if c.NoEntry {
		entry, file = "_initialize", "crt1-reactor.o"
	}
	if c.defines(entry) {
		return nil
	}
	path := filepath.Join(dir, file)
	data, err := c.readFile(path)
	if err != nil {
		return err
	}
	object, err := wasm.ReadObject(path, data)
	if err == nil {
		l.AddObject(object)
	}
	return err
}

// defines reports whether the IR or an explicit object defines a global symbol.
func (c *compilation) defines(name string) bool {
	if g := c.module.Lookup(name); g != nil && isDefinedForLinker(g) {
		return true
	}
	return slices.ContainsFunc(c.objects, func(o *wasm.Object) bool {
		return slices.ContainsFunc(o.Symbols, func(s wasm.Symbol) bool {
			return s.Name == name && s.Flags&(wasm.Undefined|wasm.Local) == 0
		})
	})
}

func (c *compilation) findLibrary(name string, dirs []string) error {
	file := "lib" + name + ".a"
	for _, dir := range dirs {
		if path := filepath.Join(dir, file); exists(path) {
			data, err := c.readFile(path)
			if err != nil {
				return err
			}
			library, err := link.NewLibrary(path, data, memberReader{c})
			c.libraries = append(c.libraries, library)
			return err
		}
	}
	switch {
	case c.Sysroot == "" && (name == "c" || name == "m"): // built in
		return nil
	case len(dirs) == 0:
		return fmt.Errorf("cannot find %s: pass -L with its folder, or --sysroot", file)
	}
	return fmt.Errorf("cannot find %s in %s", file, strings.Join(dirs, ", "))
}
