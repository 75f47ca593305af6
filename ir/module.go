package ir

import (
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir/feature"
)

// A Module is one translation unit, or several merged.
type Module struct {
	Target
	SourceName string // LLVM's source_filename
	Sources    *Sources
	TypeNames  map[*Type]string // the names that struct types had, for printing

	Globals      []*Global // functions, variables and aliases, changed only by methods
	Constructors []Structor
	Destructors  []Structor
	Sections     []CustomSection

	byName     map[string]*Global
	lastSerial uint64
	recycler   *recycler
}

// A Structor is an entry of llvm.global_ctors or llvm.global_dtors.
type Structor struct {
	Priority uint32
	Func     *Global
	Key      *Global // if not nil, the entry counts only while this global is defined here
	Place    Place
}

// A CustomSection is a wasm custom section that the IR asks for.
type CustomSection struct {
	Name  string
	Data  []byte
	Place Place
}

// A Place says which input of a link something came from, counting from 1. Constructors and
// sections are put in that order. It is 0 before the inputs are merged, and for what passes add.
type Place uint32

// Linkage says how a global combines with others of its name.
type Linkage uint8

// The linkages, as in LLVM. The appending arrays are fields of [Module] and [Global].
const (
	External Linkage = iota
	Internal
	Private
	AvailableExternally
	LinkOnce
	LinkOnceODR
	Weak
	WeakODR
	Common
	ExternWeak
)

// IsLocal reports whether no other input can name the global.
func (l Linkage) IsLocal() bool { return l == Internal || l == Private }

// IsWeak reports whether another definition may take precedence, or none be found.
func (l Linkage) IsWeak() bool { return l >= LinkOnce }

// IsDiscardable reports whether a definition that this module does not use may be dropped.
func (l Linkage) IsDiscardable() bool { return Internal <= l && l <= LinkOnceODR }

// IsInterposable reports whether the definition that is linked may behave differently from this one.
func (l Linkage) IsInterposable() bool {
	return l == LinkOnce || l == Weak || l == Common || l == ExternWeak
}

// IsFinal reports whether a definition is the very one that will be linked.
// Only then may anything be inferred from it: an ODR twin may be optimized differently.
func (l Linkage) IsFinal() bool { return l <= Private }

// A Comdat is a group of globals that is linked whole or not at all.
type Comdat struct {
	Name      string
	Selection string // LLVM's selection kind, such as "any"
}

// A Global is a named address. Exactly one of Func, Var and Alias is set.
type Global struct {
	Name        string // unique in the module; changed by [Module.Rename]
	Pos         Pos
	Index       int // in Module.Globals
	Linkage     Linkage
	Hidden      bool
	UnnamedAddr bool // its address is not significant, so equal ones may merge
	Retained    bool // listed in llvm.used or llvm.compiler.used: the optimizer keeps it
	NoStrip     bool // listed in llvm.used: the linker keeps it too
	Place       Place
	Section     string
	Comdat      *Comdat

	Func  *Function
	Var   *Variable
	Alias *Address

	serial uint64 // for hashing; unlike Index it never changes
}

// An Address is a global plus an offset in bytes.
type Address struct {
	Global *Global
	Offset int64
}

// IsDeclaration reports whether the module lacks a definition of g.
func (g *Global) IsDeclaration() bool {
	return g.Func != nil && !g.Func.IsDefined() || g.Var != nil && g.Var.Init == nil
}

// DefinesSymbol reports whether g is a definition that other inputs of a link can refer to.
func (g *Global) DefinesSymbol() bool {
	return !g.IsDeclaration() && !g.Linkage.IsLocal() && g.Linkage != AvailableExternally
}

// A Variable is a global that holds data.
type Variable struct {
	Global
	Size        int64
	Align       Align
	Constant    bool
	ThreadLocal bool // its address differs among threads, if the memory is shared
	// Volatile is LLVM's externally_initialized: Init may not be what the program finds.
	Volatile bool
	Init     *Data // nil for a declaration
	Cell     Cell  // if it is a wasm global or table
}

// Data is an initializer. It is zero outside Bytes and Distant, and under each relocation.
type Data struct {
	Bytes  []byte
	Relocs []Reloc // sorted by At
	// Distant holds, in order, what follows Bytes after more than [LongestGap] zeros. It is nearly always empty.
	Distant []Run
}

// LongestGap is the most zeros in a row that a reader stores, so that a short input cannot ask for much memory.
const LongestGap = 1 << 16

// A Run is some bytes of an initializer.
type Run struct {
	At    int64
	Bytes []byte
}

// End returns the offset after the last byte that d stores.
func (d *Data) End() int64 {
	if n := len(d.Distant); n > 0 {
		return d.Distant[n-1].At + int64(len(d.Distant[n-1].Bytes))
	}
	return int64(len(d.Bytes))
}

// Dense returns the first n bytes of d, where n is at least [Data.End]. It may return Bytes itself.
func (d *Data) Dense(n int64) []byte {
	if n == int64(len(d.Bytes)) {
		return d.Bytes
	}
	dense := make([]byte, n)
	copy(dense, d.Bytes)
	for _, r := range d.Distant {
		copy(dense[r.At:], r.Bytes)
	}
	return dense
}

// Word returns the number that the first eight bytes of d are.
func (d *Data) Word() uint64 {
	var bytes [8]byte
	copy(bytes[:], d.Bytes)
	return binary.LittleEndian.Uint64(bytes[:])
}

// A Reloc puts a 32-bit address into an initializer.
type Reloc struct {
	At int64
	Address
	Relative bool // the address of the four bytes themselves is subtracted
}

// NewModule returns an empty wasm32 module whose positions belong to sources.
func NewModule(sources *Sources) *Module {
	target := Target{Layout: Wasm32, Features: feature.Default}
	return &Module{Target: target, Sources: sources, byName: map[string]*Global{}, recycler: new(recycler)}
}

// Lookup returns the global with the given name, or nil.
func (m *Module) Lookup(name string) *Global { return m.byName[name] }

// Definition returns the global with the given name if [Global.DefinesSymbol] holds for it, or nil.
func (m *Module) Definition(name string) *Global {
	if g := m.byName[name]; g != nil && g.DefinesSymbol() {
		return g
	}
	return nil
}

// NewFunction declares an external function. Like every new global, it gets
// a numeric suffix if the name is taken.
func (m *Module) NewFunction(name string, sig *Type) *Function {
	f := &Function{Sig: sig, Attrs: NoAttrs, recycler: m.recycler}
	if f.Name, f.Func = name, f; m.Sources != nil {
		f.Trail = m.Sources.trail
	}
	m.Add(&f.Global)
	return f
}

// NewVariable declares an external variable.
func (m *Module) NewVariable(name string, size int64, align Align) *Variable {
	v := &Variable{Size: size, Align: align}
	v.Name, v.Var = name, v
	m.Add(&v.Global)
	return v
}

// NewAlias defines another name for an address.
func (m *Module) NewAlias(name string, target Address) *Global {
	g := &Global{Name: name, Alias: &target}
	m.Add(g)
	return g
}

// Add appends a global, which may come from a module that is no longer used.
func (m *Module) Add(g *Global) {
	m.lastSerial++
	if g.serial == 0 {
		g.serial = m.lastSerial
	}
	g.Index = len(m.Globals)
	m.Globals = append(m.Globals, g)
	m.bind(g, g.Name)
}

// Rename changes the name of g, adding a numeric suffix if it is taken.
func (m *Module) Rename(g *Global, name string) {
	delete(m.byName, g.Name)
	m.bind(g, name)
}

func (m *Module) bind(g *Global, name string) {
	g.Name = name
	for n := g.Index; m.byName[g.Name] != nil; n++ {
		g.Name = name + "." + strconv.Itoa(n)
	}
	m.byName[g.Name] = g
}

// RemoveGlobals removes the globals for which drop is true. Nothing that stays
// may refer to them. When drop sees a global, its Index is still the old one.
func (m *Module) RemoveGlobals(drop func(*Global) bool) {
	m.Globals = slices.DeleteFunc(m.Globals, func(g *Global) bool {
		gone := drop(g)
		if gone {
			delete(m.byName, g.Name)
		}
		return gone
	})
	for i, g := range m.Globals {
		g.Index = i
	}
}

// Definitions returns the functions that have bodies.
func (m *Module) Definitions() []*Function {
	defined := make([]*Function, 0, len(m.Globals))
	for _, g := range m.Globals {
		if g.Func != nil && g.Func.IsDefined() {
			defined = append(defined, g.Func)
		}
	}
	return defined
}

// References calls visit for each global that the definition of g names, perhaps more than once.
func (g *Global) References(visit func(*Global)) {
	switch {
	case g.Func != nil:
		for address := range g.Func.Addresses() {
			visit(address.Global())
		}
		if g.Func.Personality != nil {
			visit(g.Func.Personality)
		}
	case g.Alias != nil:
		visit(g.Alias.Global)
	case g.Var.Init != nil:
		for _, r := range g.Var.Init.Relocs {
			visit(r.Global)
		}
	}
}

// FlattenAliases points each alias at a function or variable, in linear time. The verifier has ruled out cycles.
func (m *Module) FlattenAliases() {
	var chain []*Address
	for _, g := range m.Globals {
		for ; g.Alias != nil && g.Alias.Global.Alias != nil; g = g.Alias.Global {
			chain = append(chain, g.Alias)
		}
		for len(chain) > 0 {
			at := slicex.Pop(&chain)
			*at = Address{Global: at.Global.Alias.Global, Offset: at.Offset + at.Global.Alias.Offset}
		}
	}
}

// Redirect makes every reference to a key of targets refer to its value instead.
func (m *Module) Redirect(targets map[*Global]Address) {
	if len(targets) == 0 {
		return
	}
	move := func(a *Address) {
		if to, ok := targets[a.Global]; ok {
			*a = Address{to.Global, to.Offset + a.Offset}
		}
	}
	rename := func(g **Global) {
		if to, ok := targets[*g]; ok {
			*g = to.Global
		}
	}
	for _, g := range m.Globals {
		switch {
		case g.Func != nil:
			for v := range g.Func.Addresses() {
				if to, ok := targets[v.Global()]; ok {
					v.ReplaceUses(g.Func.Address(to.Global, to.Offset+int64(v.Imm)))
				}
			}
			rename(&g.Func.Personality)
		case g.Alias != nil:
			move(g.Alias)
		case g.Var.Init != nil:
			for i := range g.Var.Init.Relocs {
				move(&g.Var.Init.Relocs[i].Address)
			}
		}
	}
	for _, list := range [][]Structor{m.Constructors, m.Destructors} {
		for i := range list {
			rename(&list[i].Func)
			rename(&list[i].Key)
		}
	}
}

// A Reader makes a verified module whose positions belong to sources. It is how
// IR that is no file, such as a module built in Go, enters a compilation.
// With retarget, it takes IR for a 64-bit target and keeps its layout.
type Reader func(sources *Sources, retarget bool) (*Module, error)
