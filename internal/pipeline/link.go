package pipeline

// The stage that links, and the advice that goes with its errors.

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/opt"
	"github.com/irwasm/irwasm/wasmgen/link"
)

var linkGoals = [...]link.Goal{opt.O0: link.AsItIs, opt.O1: link.Speed, opt.O2: link.Speed, opt.Os: link.Size}

func (c *compilation) link() error {
	const everything = ^feature.Set(0)
	config := link.Config{
		UnusedLowBytes: c.module.UnusedLowBytes, Forbidden: everything &^ c.withOptions(everything),
		ImportMemory: c.ImportMemory, SharedMemory: c.SharedMemory, MaxMemory: c.MaxMemory, StackSize: c.StackSize,
		Strip: c.Strip, Debug: c.Debug, Goal: linkGoals[c.Level], Pool: c.pool,
		NativeExceptions:   c.withOptions(0).Has(feature.ExceptionHandling),
		Renamings:          c.boundary.Renamings(),
		ExportStackPointer: len(c.boundary.Exports) > 0 && c.module.Features.Has(feature.MutableGlobals),
		NeedStackPointer:   c.boundary.NeedsScratch(),
		EvenSlots:          c.symbols.Defines(ir.EvenSymbol),
		Tuning:             c.Linker,
	}
	if c.Linker.Plain && !c.symbols.HasIR() {
		config.Goal = link.AsItIs
	}
	config.CopyDWARF = c.Linker.Plain && config.Goal == link.AsItIs && c.Debug && !c.Strip && c.SourceMap == ""
	if c.Linker.AnyFeatures {
		config.Forbidden = 0
	}
	if c.isWide() && (!c.ImportMemory || c.MaxMemory > 0) {
		config.MaxMemory = min(cmp.Or(c.MaxMemory, maxWideMemory), maxWideMemory)
	}
	out, err := c.symbols.Link(c.object, config)
	if err != nil {
		return c.explain(err)
	}
	for _, w := range out.Warnings {
		c.warn(c.symbols.Position(w.Symbol, w.User.Name), w.String())
	}
	c.out.Bytes, c.debug = out.Module, out.Debug
	return nil
}

func (c *compilation) explain(err error) error {
	const asLibrary = "; for a library, pass --no-entry and --export NAME"
	var (
		undefined *link.UndefinedError
		missing   *link.MissingExportError
	)
	isMain := func(u link.Undefined) bool { return link.IsMain(u.Name) }
	first := c.units[max(0, slices.IndexFunc(c.inputs, func(in Input) bool { return in.Kind != InLibrary }))].name
	switch {
	case c.Linker.Plain && errors.As(err, &missing) && missing.Entry:
		return fmt.Errorf("%w; for a library, pass --no-entry", err)
	case c.Linker.Plain: // a compiler wrote the flags, and its user may not know them
	case errors.As(err, &undefined) && slices.ContainsFunc(undefined.Symbols, isMain):
		return &ir.Error{File: first, Message: "no input defines main or _start" + asLibrary}
	case errors.As(err, &missing) && missing.Entry:
		return &ir.Error{File: first, Message: "with --no-libc, an input must define _start" + asLibrary}
	}
	return c.symbols.Explain(err, c.advise)
}

// likelyLibraries says which library an undefined symbol is usually in. The first match counts.
var likelyLibraries = []struct{ pattern, flag string }{
	{`^_Z\w*St3__[12]`, "-lc++"},
	{`^__cxa_|^__gxx_|^_Z\w*10__cxxabiv1|^_Z(T[ISV]|NK?)?St\d|^_Z(nw|na|dl|da)|^__dynamic_cast$`, "-lc++abi"},
	{`^(signal|raise|psignal|strsignal|__SIG_(IGN|ERR))$`, "-lwasi-emulated-signal"},
	{`^(mmap|munmap)$`, "-lwasi-emulated-mman"},
	{`^(clock|times|getrusage)$`, "-lwasi-emulated-process-clocks"},
	{`^getpid$`, "-lwasi-emulated-getpid"},
}

func (c *compilation) advise(undefined []string) string {
	if slices.Contains(undefined, "__irwasm_start_thread") { // see pthread.h in package driver
		return "irwasm cc cannot start threads for WASI: drop -pthread if the program " +
			"can do without them, or build it as docs/threads.md says"
	}
	var flags []string
	for _, library := range likelyLibraries {
		matches, count := regexp.MustCompile(library.pattern).MatchString, len(undefined)
		undefined = slices.DeleteFunc(undefined, matches)
		if len(undefined) < count {
			flags = append(flags, library.flag)
		}
	}
	const otherwise = "link its definition, or pass --allow-undefined to import it"
	switch {
	case len(flags) > 0 && c.Sysroot == "" && !c.Linker.Plain:
		return "a library seems to be missing: pass --sysroot and " + strings.Join(flags, " ")
	case len(flags) > 0:
		return "a library seems to be missing: pass " + strings.Join(flags, " ")
	case c.Sysroot == "" && !c.NoLibc && !c.isWide():
		return "the built-in C library is small: pass --sysroot to use wasi-libc, " + otherwise
	}
	return otherwise
}
