package lto

import (
	"cmp"
	"fmt"

	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Link puts generated in the place of all IR, loads the objects that it needs, and writes the module.
// If there is no IR, generated may be nil. The entry point and the exports are the table's.
func (t *Table) Link(generated *wasm.Object, config link.Config) (*link.Output, error) {
	if generated != nil {
		generated.Name = t.nameOfIR()
		if err := generated.Verify(); err != nil {
			return nil, fmt.Errorf("%s: %w", generated.Name, err)
		}
		t.addGenerated(generated)
	}
	if err := cmp.Or(t.failure(), t.checkTags()); err != nil {
		return nil, err
	}
	program := link.Program{Definition: func(name string) link.Ref { return t.lookUp(name).ref() }}
	for _, f := range t.files {
		if f.object == nil {
			continue
		}
		f.object.Symbols = make([]*link.Symbol, len(f.symbols))
		for i, sym := range f.symbols {
			if sym == nil {
				continue
			}
			if sym.rank == common && sym.file == f {
				alignCommon(sym)
			}
			sym = t.turnAside(sym).bound()
			f.object.Symbols[i], sym.Definition = &sym.Symbol, sym.ref()
		}
		program.Inputs = append(program.Inputs, f.object)
	}
	config.Entry, config.Exports, config.AllowUndefined = t.Entry, t.Exports, t.AllowUndefined
	config.OptionalExports = t.OptionalExports
	return link.Link(program, config)
}

func (t *Table) addGenerated(object *wasm.Object) {
	f := objectFile(object)
	f.object.Generated = true
	for i := range object.Symbols {
		if s := &object.Symbols[i]; !s.Is(wasm.Undefined|wasm.Local) && t.lookUp(s.Name).global != nil {
			t.symbols[s.Name].rank = undefined // for the compiled definition to take over
		}
	}
	t.generated = f
	t.add(f)
}
