package lto

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"github.com/irwasm/irwasm/internal/mapped"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An IRReader reads the members of an archive that are not wasm objects.
// Each method is called at most once for a member.
type IRReader interface {
	// IsIR reports whether a member is LLVM IR.
	IsIR(data []byte) bool
	// Definitions lists what a member defines, for an archive whose symbol table does not say.
	// It lists nothing for a member that is not LLVM IR either.
	Definitions(name string, data []byte) ([]string, error)
	// Read reads a member that is needed.
	Read(name string, data []byte) (*ir.Module, error)
}

// An Archive is a list of files, each of which is read when it is first needed.
type Archive struct {
	name     string
	members  []member
	index    []wasm.IndexEntry // by member
	reader   IRReader
	cLibrary bool

	builtIn bool
	byName  map[string]*member // of a built-in one
}

type member struct {
	wasm.Member
	archive *Archive

	copied sync.Once
	fault  error // in copying
	once   sync.Once
	object *wasm.Object
	err    error
}

// cLibraryName matches the archives of a C library, and of the compiler helpers that it calls.
var cLibraryName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^lib(c(-.*)?|m|clang_rt\.builtins.*)\.a$`)
})

// ReadArchive reads the archive in data, which may be a mapping, and must last until the link. Only the
// members that its symbol table omits are looked at now. If reader is nil, no member is taken for IR.
func ReadArchive(name string, data []byte, reader IRReader) (*Archive, error) {
	var read *wasm.Archive
	var err error
	if fault := mapped.Touch(func() { read, err = wasm.ReadArchive(name, data) }); fault != nil {
		return nil, fmt.Errorf("%s: %w", name, fault)
	}
	if err != nil {
		return nil, err
	}
	if read.Thin {
		return nil, fmt.Errorf("%s: only irwasm ld reads the files that a thin archive names; "+
			"make it without the T flag", name)
	}
	return NewArchive(name, read, reader)
}

// NewArchive is [ReadArchive] for members that are at hand.
func NewArchive(name string, read *wasm.Archive, reader IRReader) (*Archive, error) {
	a := &Archive{name: name, members: make([]member, len(read.Members)), index: read.Index, reader: reader}
	a.cLibrary = cLibraryName().MatchString(filepath.Base(name))
	indexed := make([]bool, len(a.members))
	for _, e := range a.index {
		indexed[e.Member] = true
	}
	for i := range a.members {
		a.members[i].Member, a.members[i].archive = read.Members[i], a
		if indexed[i] {
			continue
		}
		names, err := a.members[i].definitions()
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			a.index = append(a.index, wasm.IndexEntry{Symbol: name, Member: i})
		}
	}
	slices.SortStableFunc(a.index, func(x, y wasm.IndexEntry) int { return cmp.Compare(x.Member, y.Member) })
	return a, nil
}

// BuiltIn reads a part of the built-in library, for [Table.Resolve]. Concurrent links
// may share one that has no reader.
func BuiltIn(name string, data []byte, reader IRReader) (*Archive, error) {
	a, err := ReadArchive(name, data, reader)
	if err != nil {
		return nil, err
	}
	a.builtIn, a.cLibrary, a.byName = true, true, make(map[string]*member, len(a.index))
	for _, e := range slices.Backward(a.index) {
		a.byName[e.Symbol] = &a.members[e.Member]
	}
	return a, nil
}

func (t *Table) builtInMember(name string) *member {
	for _, a := range t.builtIn {
		if m := a.byName[name]; m != nil {
			return m
		}
	}
	return nil
}

// AddArchive adds an archive, but for the symbols in except. A member is loaded as soon as it is
// the first to offer a symbol that is needed and not defined, whether by an earlier input or a later one.
func (t *Table) AddArchive(a *Archive, except ...string) {
	for _, name := range except {
		t.intern(name).withheld = a
	}
	if t.offers == nil {
		const usual = 6000 // a C and a C++ library; growing to that takes a thirtieth of a small build
		t.offers = make(map[string]*member, max(usual, len(a.index)))
	}
	replaced := t.replacedAllocator(a)
	for _, e := range a.index {
		if e.Member == replaced {
			continue
		}
		if sym := t.symbols[e.Symbol]; sym == nil && t.offers[e.Symbol] == nil {
			t.offers[e.Symbol] = &a.members[e.Member]
		} else if sym != nil && sym.lazy == nil && sym.withheld != a {
			sym.lazy = &a.members[e.Member]
			if sym.Required {
				t.require(sym)
			}
		}
	}
}

// replacedAllocator returns the member of a C library that would clash with the program's malloc, or -1.
// Without it, the rest of the allocator is missed only by live code, and not by all that libc++abi brings along.
func (t *Table) replacedAllocator(a *Archive) int {
	const name = "malloc"
	if own := t.lookUp(name); !a.cLibrary || own.rank != strong || t.AllowDuplicates {
		return -1
	}
	for _, e := range a.index {
		if e.Symbol != name {
			continue
		}
		def := t.definitionIn(&a.members[e.Member], name)
		if def.file != nil && objectDefinition(def.file, def.index).rank == strong {
			return e.Member
		}
	}
	return -1
}

// AddMembers adds each member of an archive that is an object or IR, as an input of its own.
func (t *Table) AddMembers(a *Archive) {
	for i := range a.members {
		m := &a.members[i]
		if m.isObject() {
			object, err := m.readObject()
			if t.fail(err); err == nil {
				t.AddObject(object)
			}
		} else if a.reader != nil && a.reader.IsIR(m.Data) {
			module, err := a.reader.Read(m.fullName(), m.Data)
			if t.fail(err); err == nil {
				t.AddIR(m.fullName(), module)
			}
		}
	}
}

func (m *member) fullName() string { return fmt.Sprintf("%s(%s)", m.archive.name, m.Name) }

// isObject comes before any other look at the data, which it takes out of the archive's mapping.
// A member that could not be copied counts as an object that cannot be read.
func (m *member) isObject() bool {
	m.copied.Do(func() {
		if !m.archive.builtIn {
			m.fault = mapped.Touch(func() { m.Data = bytes.Clone(m.Data) })
		}
	})
	return m.fault != nil || wasm.IsWasm(m.Data)
}

func (m *member) readObject() (*wasm.Object, error) {
	m.once.Do(func() {
		if m.fault != nil {
			m.err = fmt.Errorf("%s: %w", m.archive.name, m.fault)
		} else {
			m.object, m.err = wasm.ReadObject(m.fullName(), m.Data)
		}
	})
	return m.object, m.err
}

func (m *member) definitions() (names []string, err error) {
	if !m.isObject() {
		if m.archive.reader == nil {
			return nil, nil
		}
		return m.archive.reader.Definitions(m.fullName(), m.Data)
	}
	object, err := m.readObject()
	if err != nil {
		return nil, err
	}
	for i := range object.Symbols {
		if s := &object.Symbols[i]; !s.Is(wasm.Undefined | wasm.Local) {
			names = append(names, s.Name)
		}
	}
	return names, nil
}

// peek returns a member that is an object, without loading it. A fault in it counts only if it is loaded after all.
func (t *Table) peek(m *member) *file {
	if t.members[m] == nil && m.isObject() {
		if object, err := m.readObject(); err == nil {
			t.members[m] = objectFile(object)
			t.members[m].member = m
		}
	}
	return t.members[m]
}

// load adds a member for the sake of a symbol, unless it is in already.
func (t *Table) load(m *member, symbol string) {
	switch f := t.peek(m); {
	case t.err != nil, f != nil && f.loaded:
	case f != nil:
		t.add(f)
	case m.isObject():
		t.fail(m.err)
	case m.archive.reader == nil:
		t.fail(fmt.Errorf("%s: defines %s, but is no wasm object", m.fullName(), symbol))
	case t.module == nil: // later, only dead code can ask for IR: see foresee
		module, err := m.archive.reader.Read(m.fullName(), m.Data)
		if t.fail(err); err == nil {
			t.members[m] = &file{name: m.fullName(), member: m, module: module}
			t.add(t.members[m])
		}
	}
}
