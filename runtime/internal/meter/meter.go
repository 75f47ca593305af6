// Package meter rewrites a module so that it calls its host every so often, whatever it does.
//
// Go cannot preempt an engine's machine code. Until that code calls the host, nothing can stop it,
// and a garbage collection, with every other goroutine, waits for it. wazero's own remedy calls the
// host in each turn of each loop, which is slow, and misses recursion.
//
// The module gains one imported function, the tick, and a global, the fuel. It is read only as far
// as the rewriting needs; the engine validates the result. So two things are seen to here: the
// module names nothing that is added, and what is copied means to the engine what it meant here.
package meter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// The names under which a metered module imports the tick, which has no parameters and no results,
// and exports the function of its start section. The host calls that: instantiating runs no code.
const (
	TickModule  = "irwasm:meter"
	TickName    = "tick"
	StartExport = "irwasm:start"
)

// AddedGlobals is how many globals a metered module has after the original's.
const AddedGlobals = 2

// A Module is a metered module, with what leads from its code back to the original's.
type Module struct {
	Binary []byte
	// Memory has the limits of the memory, and Elements counts those that the tables start with.
	Memory   wasm.Limits
	Elements uint64

	tick     uint32            // the index of the tick, after the other imports; defined functions move up
	customs  map[string][]byte // the original's sections
	hasDWARF bool
	shifts   []shift // by rising offset; only if there is DWARF
}

// Options are those of [Instrument].
type Options struct {
	// MaxElements is the most that all tables may hold together, or 0 for any number.
	MaxElements uint64
	// Unchecked leaves out the checks, so that the tick is never called.
	Unchecked bool
}

// A rewriter holds the state of [Instrument].
type rewriter struct {
	Module
	Options
	localsRoom int         // how many more locals the functions may declare
	types      int         // how many the original has
	memories   wasm.Vector // those that were imported
	hasMemory  bool
	fuel       uint32 // the index of the global after the original's; the next holds a value for a moment
}

// The engine allocates for each local, and six bytes declare 50,000. Real code has under one for each byte.
const spareLocals = 1 << 20

// order lists the sections as a module must.
var order = []wasm.SectionID{
	wasm.TypeSection, wasm.ImportSection, wasm.FunctionSection, wasm.TableSection, wasm.MemorySection,
	wasm.TagSection, wasm.GlobalSection, wasm.ExportSection, wasm.StartSection, wasm.ElementSection,
	wasm.DataCountSection, wasm.CodeSection, wasm.DataSection,
}

// Instrument meters a module. The result defines its memory, or imports it from [MemoryModule] if it is shared.
// The result refers to binary.
func Instrument(binary []byte, options Options) (*Module, error) {
	w := &rewriter{Options: options, localsRoom: spareLocals + len(binary)}
	sections, err := w.split(binary)
	if err != nil {
		return nil, err
	}
	w.findMemory(sections[wasm.ImportSection], sections[wasm.MemorySection])
	w.Binary = append(make([]byte, 0, len(binary)+len(binary)/4), wasm.Header...)
	for _, id := range order {
		content, present := sections[id]
		if !present {
			content = []byte{0} // an empty vector
		}
		r := newReader(content)
		switch id {
		case wasm.StartSection:
			continue
		case wasm.ExportSection:
			content = w.exports(r, sections[wasm.StartSection])
		case wasm.DataCountSection:
			if !present {
				continue
			}
			r.rest()
		default:
			content = w.section(id, r)
		}
		if err := r.finish(); err != nil {
			return nil, fmt.Errorf("section %d: %w", id, err)
		}
		if present || content[0] != 0 {
			w.Binary = wasm.AppendSized(append(w.Binary, byte(id)), content)
		}
	}
	w.appendOffsetTable()
	m := w.Module
	return &m, nil
}

// split returns the content of each section, and keeps the custom ones.
func (w *rewriter) split(binary []byte) (map[wasm.SectionID][]byte, error) {
	r := newReader(binary)
	if string(r.Bytes(len(wasm.Header))) != wasm.Header {
		return nil, errors.New("not a WebAssembly module of version 1")
	}
	w.customs = map[string][]byte{}
	sections, next := map[wasm.SectionID][]byte{}, order
	for r.more() {
		id, content := wasm.SectionID(r.byte()), r.sized()
		if id == wasm.CustomSection {
			custom := newReader(content)
			name := string(custom.sized())
			w.customs[name] = custom.rest()
		} else if at := slices.Index(next, id); at >= 0 {
			sections[id], next = content, next[at+1:]
		} else {
			r.failf("section %d is unknown or out of place", id)
		}
	}
	w.hasDWARF = w.customs[".debug_line"] != nil
	return sections, r.finish()
}

// renumber returns the index that a function has once the tick is imported.
func (m *Module) renumber(function uint32) uint64 {
	if function < m.tick {
		return uint64(function)
	}
	return uint64(function) + uint64(len(m.hooks()))
}
