package pipeline

// Programs that were made for a 64-bit host. All of one must have that layout, the C library too.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/irwasm/irwasm/internal/lower/unwind"
	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/internal/widelibc"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// maxWideMemory keeps every address, and the end of memory, positive as 32 bits.
const maxWideMemory = 1<<31 - wasm.PageSize

func (c *compilation) isWide() bool { return c.symbols.Defines(ir.HostSymbol) }

// checkWidths refuses what a program for a 64-bit host cannot be combined with.
func (c *compilation) checkWidths() error {
	if !c.isWide() {
		return nil
	}
	if with, without := c.symbols.FilesByMention(ir.HostSymbol); len(without) > 0 {
		return &ir.Error{File: without[0], Message: fmt.Sprintf("this has pointers of four bytes, but %s has "+
			"the layout of a 64-bit host: compile all for one target, and use no --sysroot with --retarget", with[0])}
	}
	if c.job&code == 0 {
		return nil
	}
	if !c.withOptions(feature.Default).Has(feature.BulkMemoryOpt) {
		return errors.New("code for a 64-bit host needs the feature bulk-memory-opt")
	}
	if g := unwind.Thrower(c.module); g != nil {
		return c.sources.Errorf(g.Pos, "C++ exceptions are unsupported in IR for a 64-bit host: compile it for wasm32")
	}
	return nil
}

// wideLibraryReader reads the members of the wide library, whatever the options say of the inputs.
type wideLibraryReader struct{ memberReader }

func (r wideLibraryReader) Read(name string, data []byte) (*ir.Module, error) {
	return r.c.targeted(text.Parse(r.c.sources, name, data, text.Options{Pool: r.c.pool, Retarget: true}))
}

const wideLibraryName = "built-in libc"

// isInWideLibrary reports whether a message is about IR that the user has never seen.
func isInWideLibrary(e *ir.Error) bool { return strings.HasPrefix(e.File, wideLibraryName+"(") }

func (c *compilation) wideLibrary() (*lto.Archive, error) {
	return lto.BuiltIn(wideLibraryName, widelibc.Archive(), wideLibraryReader{memberReader{c}})
}
