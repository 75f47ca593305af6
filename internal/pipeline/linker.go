package pipeline

// What the options of irwasm.Linker ask of a compilation.

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// exposeDefinitions serves the options that concern all definitions, which are known once all inputs are in.
func (c *compilation) exposeDefinitions(used feature.Set) {
	t, l := c.symbols, &c.Linker
	if l.ExportVisible || l.ExportEverything {
		t.OptionalExports = append(t.Definitions(l.ExportEverything), t.OptionalExports...)
		if l.ExportEverything {
			t.OptionalExports = append(t.OptionalExports, link.OwnSymbols()...)
		}
		if used.Has(feature.MutableGlobals) {
			t.OptionalExports = append(t.OptionalExports, wasm.StackPointerName)
		}
		t.SetExports(t.Exports)
	}
	if l.KeepUnused {
		t.Expose(t.Definitions(true))
	}
}

// unusedLowBytes says how much memory from address 0 on holds nothing. In a plain link, that may be
// the far end of a large stack, where an access could only have trapped a little later. Hosts that
// provide the memory, and programs that are squeezed into it, are known to keep things of their own there.
func (c *compilation) unusedLowBytes() uint32 {
	const largeStack = 64 << 10
	switch l := &c.Linker; {
	case l.Plain && c.ImportMemory:
		return 0
	case l.StackLast:
		return uint32(min(cmp.Or(l.GlobalBase, link.DefaultGlobalBase), ir.LinkedUnusedLowBytes))
	case l.Plain && cmp.Or(c.StackSize, link.DefaultStackSize) < largeStack:
		return 0
	}
	return ir.LinkedUnusedLowBytes
}

// addLongDoubleIO comes before the archive at path is added. If that is wasi-libc, whose printf and scanf
// abort on a long double, it adds the slower and larger ones that do not, unless the program has no use for them.
func (c *compilation) addLongDoubleIO(path string) error {
	if !c.Linker.LongDoubleIO || filepath.Base(path) != "libc.a" {
		return nil
	}
	// A main that is still to come from an archive may bring anything with it.
	dir, isKnown := filepath.Dir(path), c.NoEntry || slices.ContainsFunc(link.MainNames(), c.symbols.Defines)
	full := filepath.Join(dir, "libc-printscan-long-double.a")
	if isKnown && !c.symbols.MayUse(ir.F128, dir) || !exists(full) {
		return nil
	}
	u, err := c.readInput(Input{Kind: InFile, Name: full})
	if u.archive != nil {
		c.symbols.AddArchive(u.archive)
	}
	return err
}
