package link

import (
	"fmt"
	"sync"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// An IRReader reads the members of an archive that are not wasm objects. Each method
// is called at most once for a member, and gives nil if that is not LLVM IR either.
type IRReader interface {
	// Definitions lists what a member defines, for an archive whose symbol table does not say.
	Definitions(name string, data []byte) ([]string, error)
	// Read reads a member that is needed.
	Read(name string, data []byte) (*IR, error)
}

// A Library is an archive whose members are parsed when first needed.
// Any number of concurrent links may share one.
type Library struct {
	name    string
	archive *wasm.Archive
	readIR  IRReader
	index   map[string]int // the first member that defines each symbol
	parsed  []parsedMember
}

// A parsedMember is an object, IR, an error, or none of them for a file of another kind.
type parsedMember struct {
	once sync.Once
	obj  *wasm.Object
	ir   *IR
	err  error
}

// NewLibrary reads the archive in data, which must not change afterwards. Only the members
// that its symbol table omits are looked at now. If readIR is nil, no member is taken for IR.
func NewLibrary(name string, data []byte, readIR IRReader) (*Library, error) {
	archive, err := wasm.ReadArchive(name, data)
	if err != nil {
		return nil, err
	}
	lib := &Library{
		name:    name,
		archive: archive,
		readIR:  readIR,
		index:   make(map[string]int, len(archive.Index)),
		parsed:  make([]parsedMember, len(archive.Members)),
	}
	indexed := make([]bool, len(archive.Members))
	for _, e := range archive.Index {
		indexed[e.Member] = true
		lib.offer(e.Symbol, e.Member)
	}
	for i := range archive.Members {
		if !indexed[i] {
			if err := lib.scan(i); err != nil {
				return nil, err
			}
		}
	}
	return lib, nil
}

// Name returns the name that NewLibrary was given.
func (lib *Library) Name() string { return lib.name }

func (lib *Library) offer(symbol string, member int) {
	if first, ok := lib.index[symbol]; !ok || member < first {
		lib.index[symbol] = member
	}
}

// scan adds a member's definitions to the index.
func (lib *Library) scan(member int) error {
	if data := lib.archive.Members[member].Data; lib.readIR != nil && !wasm.IsWasm(data) {
		symbols, err := lib.readIR.Definitions(lib.memberName(member), data)
		for _, symbol := range symbols {
			lib.offer(symbol, member)
		}
		return err
	}
	in, err := lib.load(member)
	if in == nil {
		return err
	}
	for i := range in.obj.Symbols {
		if s := &in.obj.Symbols[i]; !s.Is(wasm.Undefined | wasm.Local) {
			lib.offer(s.Name, member)
		}
	}
	return nil
}

func (lib *Library) memberName(member int) string {
	return fmt.Sprintf("%s(%s)", lib.name, lib.archive.Members[member].Name)
}

// load returns a member as a fresh input, or nil if it is neither an object nor IR.
func (lib *Library) load(member int) (*input, error) {
	p := &lib.parsed[member]
	p.once.Do(func() {
		name, data := lib.memberName(member), lib.archive.Members[member].Data
		if wasm.IsWasm(data) {
			p.obj, p.err = wasm.ReadObject(name, data)
		} else if lib.readIR != nil {
			p.ir, p.err = lib.readIR.Read(name, data)
		}
	})
	switch {
	case p.err != nil:
		return nil, p.err
	case p.obj != nil:
		return &input{obj: p.obj}, nil
	case p.ir != nil:
		return irInput(p.ir), nil
	}
	return nil, nil
}
