package link

import (
	"cmp"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A Program is the outcome of symbol resolution.
type Program struct {
	Inputs []*Input
	// Definition returns the definition of a symbol that has won, or the zero Ref.
	Definition func(name string) Ref
}

// An Input is an object that takes part in the link. It has passed Verify.
type Input struct {
	Object  *wasm.Object
	Symbols []*Symbol // by index in Object.Symbols; nil for local ones
	Lost    []bool    // by ComdatID: another input's group of that name has won
	// Place orders constructors and sections, except those that state their own.
	Place uint32
	// Member is set for the member of an archive, whose constructors run only if something else in it is live.
	Member bool
	// Live is set for a member that is known to be live, whether or not the objects show it.
	Live bool
	// Generated is set for the object that was compiled from the IR of this link.
	Generated bool

	inputParts
}

// A Symbol is a name that inputs share.
type Symbol struct {
	Name       string
	Definition Ref  // zero if no input has one
	Required   bool // some reference is not weak
	// Without a definition, a required symbol that has either of these is imported.
	ImportModule, ImportName string
}

// A Ref is one entry in the symbol table of one input.
type Ref struct {
	Input *Input
	Index uint32
}

func (r Ref) symbol() *wasm.Symbol { return &r.Input.Object.Symbols[r.Index] }

// Type returns the signature that r's own input gives a function or tag.
func (r Ref) Type() wasm.FuncType { return r.Input.Object.Types[r.typeIndex()] }

func (r Ref) typeIndex() uint32 {
	switch s := r.symbol(); {
	case s.Is(wasm.Undefined):
		return s.Type
	case s.Kind == wasm.TagSymbol:
		return r.Input.Object.Tags[s.Index].Type
	default:
		return r.Input.Object.Funcs[s.Index].Type
	}
}

// IsLost reports whether s is defined in a comdat that has lost.
func (in *Input) IsLost(s *wasm.Symbol) bool {
	switch {
	case s.Is(wasm.Undefined):
		return false
	case s.Kind == wasm.FuncSymbol:
		return in.Lost[in.Object.Funcs[s.Index].Comdat]
	case s.Kind == wasm.DataSymbol && !s.Is(wasm.Absolute):
		return in.Lost[in.Object.Segments[s.Index].Comdat]
	}
	return false
}

// IsDropped reports whether a constructor has gone with its comdat.
func (in *Input) IsDropped(ctor wasm.InitFunc) bool {
	s := &in.Object.Symbols[ctor.Symbol]
	return s.Is(wasm.Local) && in.IsLost(s)
}

// placeOf returns the place of a constructor or section that may state its own.
func (in *Input) placeOf(stated uint32) uint32 { return cmp.Or(stated, in.Place) }
