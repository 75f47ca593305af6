package lto

// Errors of the linker, told in terms of the inputs.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/link"
)

// Explain adds a position to an error of [Table.Link]. If it is about undefined symbols,
// it names the files that need them, and ends with what advise says of their names.
func (t *Table) Explain(err error, advise func(undefined []string) string) error {
	var (
		undefined *link.UndefinedError
		memory    *link.MemoryError
		symbol    *link.SymbolError
	)
	switch {
	case errors.As(err, &undefined):
		return t.explainUndefined(undefined.Symbols, advise)
	case errors.As(err, &memory):
		memory.Largest, _ = t.original(memory.Largest)
		return t.Sources.Errorf(t.Position(memory.Largest.Name), "%v", err)
	case errors.As(err, &symbol):
		pos := t.Position(symbol.Name)
		if pos != 0 && symbol.File == t.nameOfIR() { // the position names the file
			return t.Sources.Errorf(pos, "%s %s", link.Demangle(symbol.Name), symbol.Problem)
		}
		return t.Sources.Errorf(pos, "%v", err)
	}
	return err
}

// nameOfIR is what messages call the object that the IR is compiled to: its file, if there is just one.
func (t *Table) nameOfIR() string {
	modules := slices.DeleteFunc(slices.Clone(t.files), func(f *file) bool { return f.module == nil })
	if len(modules) == 1 {
		return modules[0].name
	}
	return "the compiled IR"
}

// Position returns where the merged IR first has one of the names, or 0.
func (t *Table) Position(names ...string) ir.Pos {
	for _, name := range names {
		if g := t.module.Lookup(name); g != nil && g.Pos != 0 {
			return g.Pos
		}
	}
	return 0
}

func (t *Table) explainUndefined(symbols []link.Undefined, advise func([]string) string) error {
	var (
		errs  []error
		names []string
	)
	for i, u := range symbols {
		names = append(names, u.Name)
		if i >= mostShown {
			continue
		}
		var pos ir.Pos
		for k, user := range u.Users {
			if t.generated != nil && user.File == t.generated.name {
				var at ir.Pos
				u.Users[k], at = t.blame(user, u.Name)
				pos = cmp.Or(pos, at)
			}
		}
		errs = append(errs, t.Sources.Errorf(pos, "%v", u))
	}
	if more := len(symbols) - len(errs); more > 0 {
		errs = append(errs, fmt.Errorf("and %d more undefined symbols", more))
	}
	return fmt.Errorf("%w\n%s", errors.Join(errs...), advise(names))
}

// original gives a user in generated code its name and file as they were in the IR. The file may be nil.
func (t *Table) original(user link.User) (link.User, *file) {
	g := t.module.Lookup(user.Name)
	if g == nil || g.Place == 0 {
		return user, nil
	}
	f := t.files[g.Place-1]
	if i := slices.IndexFunc(f.mentions, func(m mention) bool { return m.own == g }); i >= 0 {
		user.Name = f.mentions[i].Name
	}
	user.File = f.name
	return user, f
}

// blame returns the input that has made a user in generated code need a symbol, and where it names that.
func (t *Table) blame(user link.User, symbol string) (link.User, ir.Pos) {
	inIR := t.Position(user.Name)
	user, own := t.original(user)
	for _, f := range append([]*file{own}, t.files...) {
		if f == nil {
			continue
		}
		if i := slices.IndexFunc(f.mentions, func(m mention) bool { return m.used && m.Name == symbol }); i >= 0 {
			user.File, user.Inlined = f.name, own != nil && f != own
			return user, cmp.Or(f.mentions[i].pos, inIR)
		}
	}
	return user, inIR
}
