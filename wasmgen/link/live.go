package link

// Dead-code removal. Starting from the exports, follow relocations and make each part of
// the module as it is reached; each relocation is visited once, and counted for number.go.
// An archive member's constructors and retained data count only once something else in it does.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func (m *module) markLive() error {
	m.wake(m.own)
	entry, err := m.findEntry()
	if err != nil {
		return err
	}
	for _, in := range m.Inputs {
		m.markRoots(in)
	}
	slices.SortStableFunc(m.customs, func(a, b custom) int {
		return cmp.Compare(a.in.placeOf(a.def.Place), b.in.placeOf(b.def.Place))
	})
	if err := m.exportRequested(); err != nil {
		return err
	}
	m.drain()
	m.finishStartup(entry)
	m.findEscaped()
	m.exportStackPointer()
	if err := m.failure(); err != nil {
		return err
	}
	if err := m.checkTables(); err != nil {
		return err
	}
	return m.collect()
}

// markRoots marks what an input keeps merely by being loaded.
func (m *module) markRoots(in *Input) {
	if !in.Member || in.Live {
		m.wake(in)
	}
	if m.config.KeepUnused {
		m.markAll(in)
	}
	for i := range in.Object.Symbols {
		s, r := &in.Object.Symbols[i], Ref{in, uint32(i)}
		if !s.Is(wasm.Exported|wasm.NoStrip) || s.Is(wasm.Undefined) || in.IsLost(s) {
			continue
		}
		if sym := in.Symbols[i]; sym != nil && sym.Definition != r {
			continue
		}
		if s.Is(wasm.Exported) {
			m.exportMarked(r)
		} else if !s.Is(wasm.Local) {
			m.define(r)
		}
	}
	for i := range in.Object.Customs {
		if c := (custom{in, &in.Object.Customs[i]}); !in.Lost[c.def.Comdat] {
			m.customs = append(m.customs, c)
			if len(c.def.Relocs) > 0 {
				m.wake(in)
				m.scan(c, in, c.def.Data, c.def.Relocs)
			}
		}
	}
}

// markAll marks each definition of an input that has not lost to another.
func (m *module) markAll(in *Input) {
	for i, sym := range in.Symbols {
		s, r := &in.Object.Symbols[i], Ref{in, uint32(i)}
		if sym != nil && sym.Definition == r || sym == nil && s.Kind != wasm.SectionSymbol && !in.IsLost(s) {
			m.define(r)
		}
	}
}

// wake makes an input live.
func (m *module) wake(in *Input) {
	if in.live {
		return
	}
	in.inputParts = inputParts{
		live:     true,
		targets:  make([]target, len(in.Object.Symbols)),
		types:    make([]*signature, len(in.Object.Types)),
		funcs:    make([]*function, len(in.Object.Funcs)),
		segments: make([]*segment, len(in.Object.Segments)),
	}
	m.inputWork = append(m.inputWork, in)
}

// markRetained marks what an input keeps by being live.
func (m *module) markRetained(in *Input) {
	for i := range in.Object.Segments {
		if s := &in.Object.Segments[i]; s.Flags&wasm.SegmentRetain != 0 && !in.Lost[s.Comdat] {
			m.liveSegment(in, uint32(i))
		}
	}
	for i := range in.Object.Symbols {
		if s := &in.Object.Symbols[i]; s.Is(wasm.Local) && s.Is(wasm.NoStrip) && !in.IsLost(s) {
			m.define(Ref{in, uint32(i)})
		}
	}
	for _, ctor := range in.Object.InitFuncs {
		if !in.IsDropped(ctor) {
			m.bind(constructorList{in}, Ref{in, ctor.Symbol})
		}
	}
}

// drain scans all that is live and not yet scanned.
func (m *module) drain() {
	for {
		switch {
		case len(m.funcWork) > 0:
			f := slicex.Shift(&m.funcWork)
			m.scan(f, f.in, f.def.Body, f.def.Relocs)
		case len(m.segmentWork) > 0:
			s := slicex.Shift(&m.segmentWork)
			m.scan(s, s.in, s.def.Data, s.def.Relocs)
		case len(m.inputWork) > 0:
			m.markRetained(slicex.Shift(&m.inputWork))
		default:
			return
		}
	}
}

func (m *module) liveFunc(in *Input, index uint32) *function {
	if in.funcs[index] == nil {
		def := &in.Object.Funcs[index]
		in.funcs[index] = &function{sig: m.typeOf(in, def.Type), in: in, def: def, own: index}
		m.funcWork = append(m.funcWork, in.funcs[index])
	}
	return in.funcs[index]
}

func (m *module) liveSegment(in *Input, index uint32) *segment {
	if in.segments[index] == nil {
		s := &segment{in: in, def: &in.Object.Segments[index], own: index}
		in.segments[index] = s
		if len(s.def.Relocs) > 0 {
			m.segmentWork = append(m.segmentWork, s)
		}
	}
	return in.segments[index]
}

// opcodeBefore returns the one-byte instruction whose first immediate is at r.
func opcodeBefore(content []byte, r wasm.Reloc) wasm.Opcode {
	if r.Offset == 0 {
		return wasm.Nop
	}
	return wasm.Opcode(content[r.Offset-1])
}

// scan marks what the relocations of one function, segment or section refer to.
func (m *module) scan(from referrer, in *Input, content []byte, relocs []wasm.Reloc) {
	for i, r := range relocs {
		if r.Type == wasm.RelocTypeIndexLEB {
			m.typeOf(in, r.Index).uses++
			if opcodeBefore(content, r).Imm() == wasm.ImmTypeTable {
				m.useFuncTable()
			}
			continue
		}
		t := &in.targets[r.Index]
		if !t.bound {
			m.bind(from, Ref{in, r.Index})
		}
		switch r.Type {
		case wasm.RelocFuncIndexLEB, wasm.RelocFuncIndexI32:
			if t.callee == nil {
				t.callee = m.callee(from, Ref{in, r.Index}, t.fn)
			}
			t.callee.uses++
			op := opcodeBefore(content, r)
			if r.Type == wasm.RelocFuncIndexI32 || op != wasm.Call && op != wasm.ReturnCall {
				t.callee.indexed = true
			}
			if r.Type == wasm.RelocFuncIndexLEB && op == wasm.RefFunc {
				// A module must declare such a function, and a place in the table does that.
				m.takeAddress(t.callee, 0)
				m.useFuncTable()
				m.makesFuncRefs = true
			}
		case wasm.RelocTableIndexSLEB, wasm.RelocTableIndexRelSLEB:
			m.takeAddress(t.fn, 1)
		case wasm.RelocTableIndexI32, wasm.RelocMemoryAddrLocRel:
			m.takeAddress(t.fn, 0)
		case wasm.RelocGlobalIndexLEB, wasm.RelocGlobalIndexI32, wasm.RelocTagIndexLEB, wasm.RelocTableNumberLEB:
			if t.entity == nil {
				t.entity = m.addressGlobal(t.place, in.Object.Symbols[r.Index].Name)
			}
			t.entity.uses++
			// Unless it follows the type of a call_indirect, this use may read the table.
			if t.entity == m.funcTable && (i == 0 || !isCallType(content, relocs[i-1]) ||
				relocs[i-1].Offset+wasm.PaddedSize != r.Offset) {
				m.makesFuncRefs = true
			}
		}
	}
}

// takeAddress gives f a slot in the function table, unless f is null.
func (m *module) takeAddress(f *function, usesInCode uint32) {
	if f == nil {
		return
	}
	if f.slot == 0 {
		f.slot = m.memory.firstSlot + uint32(len(m.slots))
		m.slots = append(m.slots, f)
		f.uses++
	}
	f.slotUses += usesInCode
}

func (m *module) useFuncTable() *entity {
	if m.funcTable == nil {
		m.funcTable = &entity{name: wasm.FunctionTableName}
	}
	return m.funcTable
}

// addressGlobal returns a constant global that holds the address of p.
func (m *module) addressGlobal(p place, name string) *entity {
	g := m.addressOf[p]
	if g == nil {
		m.takeAddress(p.fn, 0)
		g = &entity{name: name, global: wasm.GlobalType{Type: wasm.I32}, value: p}
		m.addressOf[p] = g
		m.globals = append(m.globals, g)
	}
	return g
}

// collect lists the live functions and segments in the order of the inputs, and their features.
func (m *module) collect() error {
	for _, in := range slices.Concat([]*Input{m.own}, m.Inputs) {
		if !in.live {
			continue
		}
		features := in.Object.Features
		if !m.copiesDWARF(in) { // the shortest encoding of call_indirect needs no feature
			features &^= feature.CallIndirectOverlong
		}
		// Whether exceptions can do without the engine is for rewriteCode to say.
		if off := features & m.config.Forbidden &^ feature.ExceptionHandling; off != 0 {
			return fmt.Errorf("%s: needs features that are turned off: %s", in.Object.Name,
				strings.Join(off.Names(), ", "))
		}
		m.features |= features
		m.funcs = appendLive(m.funcs, in.funcs)
		m.segments = appendLive(m.segments, in.segments)
	}
	return nil
}

func appendLive[T any](list, parts []*T) []*T {
	for _, p := range parts {
		if p != nil {
			list = append(list, p)
		}
	}
	return list
}
