package link

// Symbol resolution. Every name has one symbol, which remembers its best definition so far.
// Archives are searched only once all explicit inputs are in, so the order of the inputs
// matters for ties alone. The cost is one map lookup for each symbol of each loaded input.

import (
	"fmt"
	"maps"
	"slices"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A rank orders the definitions of a symbol. The highest wins, and the first among equals.
type rank uint8

const (
	undefined rank = iota
	// discarded is a member of a comdat that lost. It still serves if the winning group
	// lacks the symbol, as when the optimizer has removed it.
	discarded
	fallbackWeak
	fallbackStrong
	weak
	strong
)

// A symbol is a name that inputs share.
type symbol struct {
	name       string
	def        ref // the winning definition, if rank is not undefined
	importAs   ref // the first declaration that asks to be imported
	rank       rank
	required   bool // some reference is not weak
	referenced bool // something other than IR mentions it
	used       bool // an object declares it, other than a fallback
}

// A ref is one entry in the symbol table of one input.
type ref struct {
	in    *input
	index uint32
}

func (r ref) symbol() *wasm.Symbol { return &r.in.obj.Symbols[r.index] }

// typeIndex returns the signature that r's own input gives a function or tag.
func (r ref) typeIndex() uint32 {
	switch s := r.symbol(); {
	case s.Is(wasm.Undefined):
		return s.Type
	case s.Kind == wasm.TagSymbol:
		return r.in.obj.Tags[s.Index].Type
	default:
		return r.in.obj.Funcs[s.Index].Type
	}
}

// An input is an object that takes part in the link, or IR in the guise of one.
type input struct {
	obj       *wasm.Object
	ir        *IR
	lazy      bool // an archive member
	fallback  bool
	generated bool // compiled from the IR of this link

	symbols []*symbol // by index in obj.Symbols; nil for local ones
	lost    []bool    // by ComdatID: an earlier input has the group

	inputParts
}

// irInput dresses IR as an object. All that resolution asks of a definition is its comdat,
// so each symbol points at an empty function that stands for its group.
func irInput(ir *IR) *input {
	obj := &wasm.Object{Name: ir.Name, Symbols: make([]wasm.Symbol, len(ir.Symbols)), Funcs: []wasm.Func{{}}}
	groups := map[string]uint32{"": 0}
	for i, s := range ir.Symbols {
		group, ok := groups[s.Comdat]
		if !ok {
			group = uint32(len(obj.Funcs))
			groups[s.Comdat] = group
			obj.Comdats = append(obj.Comdats, s.Comdat)
			obj.Funcs = append(obj.Funcs, wasm.Func{Comdat: wasm.ComdatID(group)})
		}
		obj.Symbols[i] = wasm.Symbol{Name: s.Name, Flags: s.Flags & (wasm.Weak | wasm.Undefined), Index: group}
	}
	for _, name := range ir.Sections {
		obj.Segments = append(obj.Segments, wasm.Segment{Name: name})
	}
	return &input{obj: obj, ir: ir}
}

// isLost reports whether s is defined in a comdat that an earlier input has.
func (in *input) isLost(s *wasm.Symbol) bool {
	switch {
	case s.Is(wasm.Undefined):
		return false
	case s.Kind == wasm.FuncSymbol:
		return in.lost[in.obj.Funcs[s.Index].Comdat]
	case s.Kind == wasm.DataSymbol && !s.Is(wasm.Absolute):
		return in.lost[in.obj.Segments[s.Index].Comdat]
	}
	return false
}

func (in *input) rank(s *wasm.Symbol) rank {
	switch {
	case in.isLost(s):
		return discarded
	case in.fallback && s.Is(wasm.Weak):
		return fallbackWeak
	case in.fallback:
		return fallbackStrong
	case s.Is(wasm.Weak):
		return weak
	}
	return strong
}

// A searchedLibrary is a library, and which of its members this link has loaded.
type searchedLibrary struct {
	*Library
	fallback bool
	except   []string // the symbols that it is not searched for
	loaded   []bool
}

type symbolTable struct {
	inputs     []*input
	libraries  []*searchedLibrary // the fallbacks last
	reserved   []string           // the symbols that only the fallbacks are searched for
	byName     map[string]*symbol
	slab       []symbol
	comdats    map[string]struct{}
	sections   map[string][]segmentRef // the named sections of the inputs; made on demand
	pending    []*symbol               // required, and not yet looked for in the libraries
	duplicates []Duplicate
	compiled   bool // the IR has been replaced by the generated object
}

// symbolsPerSlab keeps allocations rare and the waste of a tiny link small.
const symbolsPerSlab = 256

func newSymbolTable() symbolTable {
	return symbolTable{byName: map[string]*symbol{}, comdats: map[string]struct{}{}}
}

func (t *symbolTable) intern(name string) *symbol {
	sym := t.byName[name]
	if sym == nil {
		if len(t.slab) == 0 {
			t.slab = make([]symbol, symbolsPerSlab)
		}
		sym, t.slab = &t.slab[0], t.slab[1:]
		sym.name = name
		t.byName[name] = sym
	}
	return sym
}

func (t *symbolTable) addLibrary(lib *Library, fallback bool, except []string) {
	at := len(t.libraries)
	for !fallback && at > 0 && t.libraries[at-1].fallback {
		at--
	}
	t.libraries = slices.Insert(t.libraries, at, &searchedLibrary{lib, fallback, except, make([]bool, len(lib.parsed))})
}

func (t *symbolTable) add(in *input) {
	t.byName = reserve(t.byName, len(in.obj.Symbols))
	t.comdats = reserve(t.comdats, len(in.obj.Comdats))
	t.sections = nil
	t.attach(in)
	for i, name := range in.obj.Comdats {
		known := len(t.comdats)
		t.comdats[name] = struct{}{}
		in.lost[i+1] = len(t.comdats) == known
	}
	t.inputs = append(t.inputs, in)
	t.merge(in)
}

// reserve makes room for n more entries at once, where m would otherwise double several times.
func reserve[V any](m map[string]V, n int) map[string]V {
	if n < 2*len(m) {
		return m
	}
	larger := make(map[string]V, len(m)+n)
	maps.Copy(larger, m)
	return larger
}

// attach finds the shared symbol for each of in's own.
func (t *symbolTable) attach(in *input) {
	in.lost = make([]bool, 1+len(in.obj.Comdats))
	in.symbols = make([]*symbol, len(in.obj.Symbols))
	for i := range in.obj.Symbols {
		if s := &in.obj.Symbols[i]; !s.Is(wasm.Local) {
			in.symbols[i] = t.intern(s.Name)
		}
	}
}

// merge weighs in's definitions and references against those seen so far.
func (t *symbolTable) merge(in *input) {
	for i, sym := range in.symbols {
		if sym == nil {
			continue
		}
		r, s := ref{in, uint32(i)}, &in.obj.Symbols[i]
		// A definition counts too: if it loses, the object's own uses go to the winner.
		sym.referenced = sym.referenced || in.ir == nil
		if s.Is(wasm.Undefined) {
			t.declare(sym, r)
		} else if rank := in.rank(s); rank > sym.rank {
			sym.def, sym.rank = r, rank
		} else if rank == strong {
			t.duplicates = append(t.duplicates, Duplicate{sym.name, sym.def.in.obj.Name, in.obj.Name})
		}
	}
}

func (t *symbolTable) declare(sym *symbol, r ref) {
	s := r.symbol()
	sym.used = sym.used || r.in.ir == nil && !r.in.fallback
	if sym.importAs.in == nil && asksForImport(s) {
		sym.importAs = r
	}
	if !s.Is(wasm.Weak) {
		t.enqueue(sym)
	}
}

func asksForImport(s *wasm.Symbol) bool { return s.ImportModule != "" || s.ImportName != "" }

func (t *symbolTable) enqueue(sym *symbol) {
	if !sym.required {
		sym.required = true
		t.pending = append(t.pending, sym)
	}
}

// require notes a reference from the command line.
func (t *symbolTable) require(name string) {
	sym := t.intern(name)
	sym.referenced = true
	t.enqueue(sym)
}

// findMember returns the first member that defines name and is not loaded yet.
func (t *symbolTable) findMember(name string, fallbacks bool) (*searchedLibrary, int, bool) {
	for _, lib := range t.libraries {
		if member, ok := lib.index[name]; ok && !lib.loaded[member] && t.maySearch(lib, name, fallbacks) {
			return lib, member, true
		}
	}
	return nil, 0, false
}

func (t *symbolTable) maySearch(lib *searchedLibrary, name string, fallbacks bool) bool {
	if lib.fallback {
		return fallbacks
	}
	return !slices.Contains(t.reserved, name) && !slices.Contains(lib.except, name)
}

// loadMembers loads the members that define pending symbols, and those that they need in turn.
func (t *symbolTable) loadMembers(pool parallel.Pool) error {
	for readAhead := 0; len(t.pending) > 0; t.pending, readAhead = t.pending[1:], readAhead-1 {
		if readAhead == 0 {
			if err := t.readAhead(pool); err != nil {
				return err
			}
			readAhead = len(t.pending)
		}
		sym := t.pending[0]
		if sym.rank >= weak {
			continue
		}
		lib, member, ok := t.findMember(sym.name, sym.rank < fallbackWeak)
		if !ok {
			continue
		}
		in, err := lib.load(member)
		switch {
		case err != nil:
			return err
		case in == nil:
			return fmt.Errorf("%s: defines %s, but is neither a wasm object nor LLVM IR",
				lib.memberName(member), sym.name)
		case in.ir != nil && t.compiled:
			return &LateIRError{sym.name, in.ir}
		}
		lib.loaded[member] = true
		in.lazy, in.fallback = true, lib.fallback
		t.add(in)
	}
	return nil
}

// readAhead parses, in parallel, the objects that the pending symbols are likely to load.
func (t *symbolTable) readAhead(pool parallel.Pool) error {
	type member struct {
		lib   *searchedLibrary
		index int
	}
	var members []member
	for _, sym := range t.pending {
		if sym.rank >= weak {
			continue
		}
		lib, index, ok := t.findMember(sym.name, sym.rank < fallbackWeak)
		if m := (member{lib, index}); ok && wasm.IsWasm(lib.archive.Members[index].Data) &&
			(len(members) == 0 || members[len(members)-1] != m) {
			members = append(members, m)
		}
	}
	return pool.Each(len(members), func(_, i int) error {
		_, _ = members[i].lib.load(members[i].index) // a fault counts only if the member is loaded after all
		return nil
	})
}

// replaceIR puts generated where the first IR was, and weighs all symbols afresh.
// Comdats stay as they were decided: the caller has dropped the IR's groups that lost.
func (t *symbolTable) replaceIR(generated *wasm.Object) {
	t.compiled, t.sections = true, nil
	isIR := func(in *input) bool { return in.ir != nil }
	at := slices.IndexFunc(t.inputs, isIR)
	if at < 0 {
		if generated != nil {
			t.add(&input{obj: generated, generated: true})
		}
		return
	}
	t.inputs = slices.DeleteFunc(t.inputs, isIR)
	if generated != nil {
		in := &input{obj: generated, generated: true}
		t.attach(in)
		t.inputs = slices.Insert(t.inputs, at, in)
	}
	for _, sym := range t.byName {
		*sym = symbol{name: sym.name}
	}
	t.pending, t.duplicates = nil, nil
	for _, in := range t.inputs {
		t.merge(in)
	}
}
