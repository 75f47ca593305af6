// Package lto holds the inputs of a compilation in their order, and the one table that resolves their
// symbols, whether they are IR, objects, archives or the built-in library. The rules are wasm-ld's.
//
//	t := lto.New(config)
//	t.AddIR(name, module); t.AddObject(object); t.AddArchive(archive)   // in the order of the inputs
//	t.Resolve(builtIn...)      // loads all that the IR needs, and what its generated code may
//	m := t.Merge()             // one module, of the definitions that have won
//	t.Internalize()            // what nothing else can name becomes internal
//	t.Link(generated, config)  // with the object that m was compiled to
//
// It costs about one map lookup for each symbol of each input.
package lto

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/abi/wasm32"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// Config says what a program needs beside what its inputs refer to.
type Config struct {
	Pool    parallel.Pool
	Sources *ir.Sources
	Links   bool // no input is to come later, as it may for an object
	// Entry is the function that a command starts in. It is empty for a reactor, and if there is to be no link.
	Entry   string
	Exports []string
	// AllowUndefined imports a function rather than call the built-in one of its name with the wrong type.
	AllowUndefined bool
	// OptionalExports are exported if they are defined. Needed only have their members loaded.
	OptionalExports, Needed []string
	// Wrap lists each NAME whose references go to __wrap_NAME, while those of __real_NAME go to it.
	Wrap []string
	// AllowDuplicates lets the first of two strong definitions win.
	AllowDuplicates bool
	// Preferred are weak definitions that win over other weak ones, whatever their order.
	Preferred []*ir.Global
	// MayCall, if not nil, lists the symbols that lowering may add to a module of IR.
	MayCall func(*ir.Module) []string
}

// A Table resolves the symbols of one compilation. After a method has returned an error, it is of no further use.
type Table struct {
	Config
	files    []*file // those that are loaded; a member comes before the file that has it loaded
	symbols  map[string]*symbol
	slab     []symbol
	offers   map[string]*member // the lazy of each name that is no symbol yet, as most in a library never are
	imports  map[importKey]*symbol
	comdats  map[string]comdat
	members  map[*member]*file // those that have been read, loaded or not
	standard map[part]bool     // the parts of a C library that are known to reach nothing else

	wrapped map[string]string // where the references of a name go instead

	builtIn []*Archive  // searched once all inputs are in
	closed  bool        // all inputs are in
	open    []reference // until then, those that found no definition
	// guessing is set while members are loaded for calls that the program has not written.
	guessing  bool
	module    *ir.Module // what Merge has made
	generated *file      // what that was compiled to

	duplicates []duplicate
	err        error
}

// New returns a table with no inputs.
func New(config Config) *Table {
	return &Table{
		Config: config, symbols: map[string]*symbol{}, imports: map[importKey]*symbol{},
		comdats: map[string]comdat{}, members: map[*member]*file{}, standard: map[part]bool{},
		wrapped: wrappings(config.Wrap),
	}
}

// A rank orders the definitions of a symbol. The highest wins, and the first among equals.
type rank uint8

const (
	undefined rank = iota
	builtInWeak
	builtInStrong
	weak
	preferred
	common
	strong
)

// A symbol is a name that inputs share.
type symbol struct {
	link.Symbol
	definition          // the one that has won so far
	lazy       *member  // the first member of an input that offers a definition
	withheld   *Archive // the last archive that was told not to
	asImport   *symbol  // the first import that is declared under this name
	merged     *mention // what stands for it in the merged IR

	exposed      bool // something other than IR names it, or may
	exported     bool // the options ask for it
	called       bool // generated code may name it
	weaklyUsed   bool // IR refers to it, and allows that it is missing
	usedByObject bool // an object other than a built-in one declares it
}

// A definition is a symbol of an object or a global of IR.
type definition struct {
	file   *file
	global *ir.Global // nil in an object
	index  uint32     // in the object's symbols
	rank   rank
	align  uint8  // of a common symbol, as log2
	size   uint32 // of a common symbol
}

type duplicate struct {
	name          string
	first, second definition
}

// symbolsPerSlab keeps allocations rare and the waste of a tiny link small.
const symbolsPerSlab = 128

func (t *Table) intern(name string) *symbol {
	sym := t.symbols[name]
	if sym == nil {
		if len(t.slab) == 0 {
			t.slab = make([]symbol, symbolsPerSlab)
		}
		sym, t.slab = &t.slab[0], t.slab[1:]
		sym.Name, sym.lazy, t.symbols[name] = name, t.offers[name], sym
	}
	return sym
}

// lookUp returns what is known of a name, without adding it. The result must not be changed.
func (t *Table) lookUp(name string) *symbol { return cmp.Or(t.symbols[name], &unknown) }

var unknown symbol

func (t *Table) fail(err error) { t.err = cmp.Or(t.err, err) }

// define weighs a definition against the best so far.
func (t *Table) define(sym *symbol, def definition) {
	if def.file.isBuiltIn() && def.rank == weak {
		def.rank = builtInWeak
	} else if def.file.isBuiltIn() {
		def.rank = builtInStrong
	}
	switch {
	case def.rank == common && sym.rank == common:
		align := max(def.align, sym.align)
		if def.size > sym.size {
			sym.definition = def
		}
		sym.align = align
	case def.rank > sym.rank:
		sym.definition = def
	case def.rank == strong && !t.AllowDuplicates && (!t.guessing || def.file.member == nil):
		t.duplicates = append(t.duplicates, duplicate{sym.Name, sym.definition, def})
	}
}

// A reference is a symbol of an object, or a mention in IR, that needs a definition.
type reference struct {
	file    *file
	mention *mention // nil in an object
	index   uint32   // in the object's symbols
}

// refer finds a definition for a reference that is not weak.
func (t *Table) refer(r reference) {
	sym := r.symbol()
	if sym.rank < weak && sym.lazy == nil && t.closed && t.bindToImport(r) {
		return
	}
	if t.require(sym); sym.rank < weak && !t.closed {
		t.open = append(t.open, r)
	}
}

func (r reference) symbol() *symbol {
	if r.mention != nil {
		return r.mention.symbol
	}
	return r.file.symbols[r.index]
}

// require loads the member that is to define a symbol, at once, and so those that it needs in turn.
func (t *Table) require(sym *symbol) {
	sym.Required = true
	if m := t.memberFor(sym); m != nil {
		t.load(m, sym.Name)
	}
}

// memberFor returns the member that a reference to sym would load, or nil.
func (t *Table) memberFor(sym *symbol) *member {
	switch {
	case sym.rank >= weak:
		return nil
	case sym.lazy != nil:
		return sym.lazy
	case sym.rank == undefined:
		return t.builtInMember(sym.Name)
	}
	return nil
}

// LoadFirstRoot loads the first member that Resolve would, if all the inputs are archives.
// That shows what the program was made for, and so which C library it needs.
func (t *Table) LoadFirstRoot() {
	roots := slices.Clone(t.Exports)
	if t.Entry != "" {
		roots = append(roots, t.Entry, wasm32.MainWithoutArguments, wasm32.MainWithArguments, "main")
	}
	for _, name := range slices.Concat(roots, t.OptionalExports, t.Needed) {
		if m := cmp.Or(t.lookUp(name).lazy, t.offers[name]); m != nil && len(t.files) == 0 {
			t.load(m, name)
		}
	}
}

// Resolve ends the inputs. It loads the members that they, the entry point and the exports need, with
// the built-in archives as a last resort. Those yield to every other definition, and to explicit imports.
// An undefined symbol is no error yet, since the code that uses it may prove dead.
func (t *Table) Resolve(builtIn ...*Archive) error {
	t.builtIn, t.closed = builtIn, true
	t.SetExports(t.Exports)
	for _, name := range t.Exports {
		t.require(t.symbols[name])
	}
	if t.Entry != "" {
		t.require(t.symbols[t.Entry])
	}
	for _, name := range slices.Concat(t.OptionalExports, t.Needed, t.wrapNames()) {
		t.requireIfOffered(name)
	}
	for _, r := range t.open {
		t.refer(r)
	}
	// The index of an archive lists a plain main, but not the entry that its member gains on being read.
	if sym := t.lookUp(wasm32.MainWithArguments); sym.Required && sym.rank == undefined {
		t.require(t.intern("main"))
	}
	if t.Entry == "" {
		t.intern(link.InitializeName).exposed = true
	} else {
		// The linker calls it after an entry point that leaves the constructors to the linker too.
		dtors := t.intern(link.CallDtorsName)
		dtors.exposed = true
		if !t.lookUp(link.CallCtorsName).Required && dtors.lazy != nil {
			t.require(dtors)
		}
	}
	t.guessing = true
	t.foreseeCalls()
	return t.failure()
}

// requireIfOffered loads the member that defines a name, if there is one. The definition does not become internal.
func (t *Table) requireIfOffered(name string) {
	sym := t.intern(name)
	if sym.exposed = true; t.memberFor(sym) != nil {
		t.require(sym)
	}
}

// Definitions lists the symbols that the loaded inputs define, in their order; without hidden, only the visible ones.
func (t *Table) Definitions(hidden bool) (names []string) {
	for _, f := range t.files {
		if f.isBuiltIn() {
			continue
		}
		for _, m := range f.mentions {
			if m.own != nil && m.global == m.own && (hidden || !m.own.Hidden) && !ir.IsMark(m.Name) {
				names = append(names, m.Name)
			}
		}
		for i, sym := range f.symbols {
			if sym != nil && sym.file == f && sym.index == uint32(i) &&
				(hidden || !f.object.Object.Symbols[i].Is(wasm.Hidden)) {
				names = append(names, sym.Name)
			}
		}
	}
	return names
}

// Expose keeps definitions from becoming internal.
func (t *Table) Expose(names []string) {
	for _, name := range names {
		t.intern(name).exposed = true
	}
}

// SetExports replaces the exports. It loads no member for a new one.
func (t *Table) SetExports(names []string) {
	t.Exports = names
	for _, name := range t.roots() {
		sym := t.intern(name)
		sym.exposed, sym.exported = true, true
	}
}

// IsExported reports whether a symbol is the entry point or among the exports.
func (t *Table) IsExported(name string) bool { return t.lookUp(name).exported }

// roots returns the symbols that the options ask for.
func (t *Table) roots() []string {
	roots := slices.Concat(t.Exports, t.OptionalExports)
	if t.Entry != "" {
		roots = append(roots, t.Entry)
	}
	return roots
}

// mostShown keeps a forgotten library, or a file that is given twice, from filling the screen.
const mostShown = 20

func (t *Table) failure() error {
	if t.err != nil || len(t.duplicates) == 0 {
		return cmp.Or(t.err, t.Pool.Err())
	}
	var errs []error
	for _, d := range t.duplicates[:min(len(t.duplicates), mostShown)] {
		errs = append(errs, t.Sources.Errorf(cmp.Or(d.second.pos(), d.first.pos()),
			"duplicate symbol %s: defined in %s and in %s", link.Demangle(d.name), t.where(d.first), t.where(d.second)))
	}
	if more := len(t.duplicates) - len(errs); more > 0 {
		errs = append(errs, fmt.Errorf("and %d more duplicate symbols", more))
	}
	return errors.Join(errs...)
}

func (d definition) pos() ir.Pos {
	if d.global == nil {
		return 0
	}
	return d.global.Pos
}

// where names the file of a definition, and its line if it has one.
func (t *Table) where(d definition) string {
	if line := t.Sources.Errorf(d.pos(), "").Line; line > 0 {
		return fmt.Sprintf("%s:%d", d.file.name, line)
	}
	return d.file.name
}
