package irwasm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func (c *compilation) link(l *link.Linker, generated *wasm.Object) (module []byte, err error) {
	generated.Name = c.irName
	err = c.steps(step{"link", func() error {
		out, err := l.Link(generated)
		if err != nil {
			return c.explain(err)
		}
		for _, w := range out.Warnings {
			c.warn(c.positionOf(w.Symbol, w.User.Name), w.String())
		}
		module, err = c.attach(out.Module)
		if err == nil && c.Debug {
			module, err = c.addLines(module, out.Lines)
		}
		return err
	}})
	return module, err
}

// positionOf returns where the IR first has one of the names.
func (c *compilation) positionOf(names ...string) ir.Pos {
	for _, name := range names {
		if g := c.module.Lookup(name); g != nil && g.Pos != 0 {
			return g.Pos
		}
	}
	return 0
}

// mostUndefinedShown keeps a forgotten library from filling the screen.
const mostUndefinedShown = 20

// explain adds a position and advice to an error of the linker.
func (c *compilation) explain(err error) error {
	var (
		undefined *link.UndefinedError
		duplicate *link.DuplicateError
		memory    *link.MemoryError
		symbol    *link.SymbolError
	)
	switch {
	case errors.As(err, &undefined):
		return c.explainUndefined(undefined.Symbols)
	case errors.As(err, &duplicate):
		return c.sources.Errorf(c.positionOf(duplicate.Symbols[0].Name), "%v", err)
	case errors.As(err, &memory):
		return c.sources.Errorf(c.positionOf(memory.Largest.Name), "%v", err)
	case errors.As(err, &symbol):
		return c.sources.Errorf(c.positionOf(symbol.Name), "%v", err)
	}
	return err
}

func (c *compilation) explainUndefined(symbols []link.Undefined) error {
	mainNames := []string{"main", "__main_void", "__main_argc_argv"}
	if slices.ContainsFunc(symbols, func(u link.Undefined) bool { return slices.Contains(mainNames, u.Name) }) {
		return &Diagnostic{
			File: c.irName, Message: "no input defines main or _start; for a library, " +
				"pass --no-entry and --export NAME",
		}
	}
	var errs []error
	for _, u := range symbols[:min(len(symbols), mostUndefinedShown)] {
		names := []string{u.Name}
		for _, user := range u.Users {
			names = append(names, user.Name)
		}
		errs = append(errs, c.sources.Errorf(c.positionOf(names...), "%v", u))
	}
	advice := "link its definition, or pass --allow-undefined to import it"
	if c.Sysroot == "" {
		advice = "the built-in C library is small: pass --sysroot to use wasi-libc, " + advice
	}
	if more := len(symbols) - len(errs); more > 0 {
		advice = fmt.Sprintf("%d more are undefined; %s", more, advice)
	}
	return fmt.Errorf("%w\n%s", errors.Join(errs...), advice)
}
