package link

import (
	"cmp"

	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A module is the output under construction. Its functions, segments and so on are
// made when something live first refers to them, so to exist is to be live.
type module struct {
	Program
	config Config
	own    *Input // holds the functions that the linker writes

	funcWork    []*function // live, and not yet scanned
	segmentWork []*segment
	inputWork   []*Input

	types    []*signature
	imports  []*function
	funcs    []*function // the defined ones
	slots    []*function // the function table, from memory.firstSlot on
	globals  []*entity
	tags     []*entity
	tables   []*entity // without the function table
	segments []*segment
	exports  []export
	customs  []custom
	features feature.Set

	makesFuncRefs bool // code takes references to functions

	funcTable  *entity // nil if nothing uses it
	callCtors  *function
	escaped    *function // see rewrite.Program
	main       *function // what backtraces call main
	initMemory *function // the start function, if the memory is imported or shared
	initTLS    *function

	typeByKey    map[string]*signature
	unresolved   map[unresolvedKey]target
	stubs        map[stubKey]*function
	addressOf    map[place]*entity
	exportByName map[string]int
	sections     map[string][]segmentRef // the named ones of the inputs; made on demand

	described   []*function     // those with an origin, which rises
	sourceFiles dwarf.LineTable // numbers the files in the lines of functions
	memory      layout
	codeEnd     int // in the output
	diagnostics
}

func newModule(program Program, config Config) *module {
	return &module{
		Program:      program,
		config:       config,
		memory:       layout{firstSlot: cmp.Or(config.TableBase, 1)}, // calling null must trap
		own:          &Input{Object: &wasm.Object{Name: linkerName}},
		typeByKey:    map[string]*signature{},
		unresolved:   map[unresolvedKey]target{},
		stubs:        map[stubKey]*function{},
		addressOf:    map[place]*entity{},
		exportByName: map[string]int{},
	}
}

// inputParts maps the indices of a live input to the parts of the module. Dead parts are nil.
type inputParts struct {
	live     bool
	targets  []target // by symbol, and then those of code that came from elsewhere
	types    []*signature
	funcs    []*function
	segments []*segment
	entities map[entityKey]*entity

	// These are made on demand.
	funcNames, segmentNames []string

	debug *dwarf.Info // what has been read of it
}

type entityKey struct {
	kind  wasm.SymbolKind
	index uint32
}

// A target is what one symbol of one input stands for.
type target struct {
	bound bool
	place
	callee *function // where calls go: fn, or a stub that traps; nil until one is seen
	entity *entity   // a global, tag or table; for a function or data, a global that holds its address
}

// A place is something with an address. With neither fn nor segment, the address is offset.
type place struct {
	fn      *function
	segment *segment
	offset  uint32
}

func (p place) address() uint32 {
	switch {
	case p.fn != nil:
		return p.fn.slot
	case p.segment != nil:
		return p.segment.address + p.offset
	}
	return p.offset
}

// numbered is a member of an index space, where the most used get the shortest indices.
type numbered struct {
	index uint32
	uses  uint32
}

type signature struct {
	wasm.FuncType
	numbered
}

// An importName is where an import comes from. It is empty for a definition.
type importName struct{ module, field string }

type function struct {
	numbered
	sig  *signature
	in   *Input
	def  *wasm.Func // nil for an import
	from importName
	name string // only if no symbol of an input defines it
	own  uint32 // its index in the Funcs of in

	called   bool   // directly, which settles the signature of an import
	indexed  bool   // something other than a call holds its index
	slot     uint32 // its address; 0 if that is never taken
	slotUses uint32 // how often code holds the address
	twin     *function
	size     uint32 // of its body, once that is written

	// These are for Config.Debug. rewrite.Func explains the first three.
	origin uint32
	moves  []dwarf.Move
	locals []uint32
	lines  []dwarf.Line // as it came, with the files of module.sourceFiles
	code   *dwarf.Code  // as it is written
}

type segment struct {
	in      *Input
	def     *wasm.Segment // nil for an address that the linker defines
	own     uint32        // its index in the Segments of in
	address uint32
}

// An entity is a global, a tag or a table.
type entity struct {
	numbered
	name string
	from importName

	global wasm.GlobalType
	init   []byte // of a global; if nil, it holds the address of value
	value  place
	sig    *signature // of a tag
	table  wasm.Table
}

type export struct {
	name   string
	kind   wasm.ExternKind
	fn     *function
	entity *entity
}

type custom struct {
	in  *Input
	def *wasm.Custom
}

// signature returns the module's one copy of t.
func (m *module) signature(t wasm.FuncType) *signature {
	key := t.Append(make([]byte, 0, 32))
	sig := m.typeByKey[string(key)]
	if sig == nil {
		sig = &signature{t, numbered{index: uint32(len(m.types))}}
		m.typeByKey[string(key)] = sig
		m.types = append(m.types, sig)
	}
	return sig
}

// typeOf returns the signature with an index in a live input.
func (m *module) typeOf(in *Input, index uint32) *signature {
	if in.types[index] == nil {
		in.types[index] = m.signature(in.Object.Types[index])
	}
	return in.types[index]
}

// nameParts names each function and segment of in after its first symbol.
func (in *Input) nameParts() {
	if in.funcNames != nil {
		return
	}
	in.funcNames = make([]string, len(in.Object.Funcs))
	in.segmentNames = make([]string, len(in.Object.Segments))
	for i := range in.segmentNames {
		in.segmentNames[i] = in.Object.Segments[i].Name
	}
	for i := len(in.Object.Symbols) - 1; i >= 0; i-- {
		switch s := &in.Object.Symbols[i]; {
		case s.Is(wasm.Undefined | wasm.Absolute):
		case s.Kind == wasm.FuncSymbol:
			in.funcNames[s.Index] = s.Name
		case s.Kind == wasm.DataSymbol:
			in.segmentNames[s.Index] = s.Name
		}
	}
}

// A referrer is a part of the module that can be blamed for a reference.
type referrer interface{ user() User }

func (f *function) user() User {
	name := f.name
	if name == "" && len(f.in.Object.Funcs) > 0 {
		f.in.nameParts()
		name = f.in.funcNames[f.own]
	}
	return User{Name: name, Kind: wasm.FuncSymbol, File: f.in.Object.Name}
}

func (s *segment) place() uint32 { return s.in.placeOf(s.def.Place) }

func (s *segment) user() User {
	s.in.nameParts()
	return User{Name: s.in.segmentNames[s.own], Kind: wasm.DataSymbol, File: s.in.Object.Name}
}

func (c custom) user() User {
	return User{Name: c.def.Name, Kind: wasm.SectionSymbol, File: c.in.Object.Name}
}

// isWrittenLate reports whether the body of f is only written after the layout.
func (m *module) isWrittenLate(f *function) bool { return f == m.initMemory || f == m.initTLS }
