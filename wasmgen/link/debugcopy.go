package link

// Writing DWARF. To read it and write it anew takes several times as long as all the rest of a link. So with
// Config.CopyDWARF, functions keep their padded relocations, and the sections that describe them are joined and
// relocated. One that has been rewritten is dead in that copy, and gets new entries, which refer to the copy for types.
//
//	.debug_info = what dwarf.Write makes | the copy of a.o's | the copy of b.o's

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"sort"
	"unsafe"

	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

func (m *module) copiesDWARF(in *Input) bool {
	return m.config.CopyDWARF && in.live && in.Object.DebugSections() != nil
}

// isPadded reports whether f must keep its size and the place of each instruction.
func (m *module) isPadded(f *function) bool { return m.copiesDWARF(f.in) && !f.isRewritten() }

// A joined is a debug section of the output.
type joined struct {
	name    string
	written []byte            // comes first
	size    int               // of the copies
	strings map[string]uint32 // their places among those, if it is a section of strings
	copies  []byte            // their room in the module
}

// A piece is a debug section of an input. All pieces of an input are in one slice.
type piece struct {
	wasm.DebugSection
	to    *joined // nil if its comdat has lost
	spans []copiedSpan
}

// A copiedSpan is the bytes of a piece up to the next span.
type copiedSpan struct {
	was, is uint32
	shared  bool // an earlier piece brings the same
}

type joiner struct {
	sections []*joined
	byName   map[string]*joined
}

func (j *joiner) section(name string) *joined {
	if j.byName[name] == nil {
		j.byName[name] = &joined{name: validName(name)}
		j.sections = append(j.sections, j.byName[name])
	}
	return j.byName[name]
}

// add finds room for the debug sections of an input. It also returns where the copy of its units starts.
func (j *joiner) add(in *Input) (pieces []piece, info uint32) {
	for _, s := range in.Object.DebugSections() {
		p := piece{DebugSection: s}
		if !in.Lost[s.Comdat] {
			p.to = j.section(s.Name)
			if s.Name == ".debug_info" && s.Comdat == 0 {
				info = uint32(p.to.size)
			}
			p.spans = p.to.place(s.Data)
		}
		pieces = append(pieces, p)
	}
	return pieces, info
}

// place finds room for data. Each C++ object repeats the names in its headers, so equal strings share theirs.
func (s *joined) place(data []byte) (spans []copiedSpan) {
	if s.name != ".debug_str" && s.name != ".debug_line_str" {
		s.size += len(data)
		return []copiedSpan{{is: uint32(s.size - len(data))}}
	}
	if s.strings == nil {
		s.strings = make(map[string]uint32, bytes.Count(data, []byte{0}))
	}
	was := uint32(0)
	for text := range bytes.SplitAfterSeq(data, []byte{0}) {
		key := unsafe.String(unsafe.SliceData(text), len(text)) // an object never changes
		is, shared := s.strings[key]
		if !shared {
			is, s.strings[key] = uint32(s.size), uint32(s.size)
			s.size += len(text)
		}
		if n := len(spans) - 1; n < 0 || spans[n].shared != shared || is-spans[n].is != was-spans[n].was {
			spans = append(spans, copiedSpan{was, is, shared})
		}
		was += uint32(len(text))
	}
	return spans
}

// moved returns where a byte of p is in its section of the output.
func (p *piece) moved(offset uint32) uint32 {
	span := p.spans[0]
	if len(p.spans) > 1 {
		span = p.spans[sort.Search(len(p.spans), func(i int) bool { return p.spans[i].was > offset })-1]
	}
	return uint32(len(p.to.written)) + span.is + offset - span.was
}

// AppendDWARF appends the debug sections to the module.
func (d *Debug) AppendDWARF(module []byte) ([]byte, error) {
	type job struct {
		in     *Input
		pieces []piece
		index  int
	}
	m, j := d.module, joiner{byName: map[string]*joined{}}
	var jobs []job
	var parts []dwarf.Part
	for _, in := range m.Inputs {
		var pieces []piece
		var copied uint32
		if m.copiesDWARF(in) {
			pieces, copied = j.add(in)
		}
		for i := range pieces {
			jobs = append(jobs, job{in, pieces, i})
		}
		if in.debug != nil {
			parts = append(parts, m.debugPart(in, copied))
		}
	}
	if d.added != nil {
		parts = append(parts, dwarf.Part{Units: []*dwarf.Unit{d.added}, Funcs: d.Funcs, Symbol: dwarf.NoSymbols})
	}
	for _, s := range dwarf.Write(d.Files, parts...) {
		j.section(s.Name).written = s.Data
	}
	module, err := j.appendRoom(module)
	if err != nil {
		return nil, err
	}
	size := func(i int) int { return len(jobs[i].pieces[jobs[i].index].Data) }
	return module, m.config.Pool.EachBySize(len(jobs), size, func(_, i int) error {
		return m.copyPiece(jobs[i].in, jobs[i].pieces, jobs[i].index)
	})
}

// appendRoom appends the sections, with their copies yet to be made.
func (j *joiner) appendRoom(module []byte) ([]byte, error) {
	total := 0
	for _, s := range j.sections {
		total += 2*wasm.PaddedSize + 1 + len(s.name) + len(s.written) + s.size
	}
	if uint64(total) > math.MaxUint32 {
		return nil, fmt.Errorf("%d bytes of DWARF are too many for a module", total)
	}
	module = slices.Grow(module, total)
	for _, s := range j.sections {
		if size := len(s.written) + s.size; size > 0 {
			module = append(wasm.AppendCustomHead(module, s.name, size), s.written...)
			module, s.copies = module[:len(module)+s.size], module[len(module):][:s.size]
		}
	}
	return module, nil
}

// copyPiece fills the room of one piece, and relocates it. No two pieces write the same bytes.
func (m *module) copyPiece(in *Input, pieces []piece, index int) error {
	p := &pieces[index]
	rest := p.Data
	for _, span := range slices.Backward(p.spans) {
		if !span.shared {
			copy(p.to.copies[span.is:], rest[span.was:])
		}
		rest = rest[:span.was]
	}
	if p.to == nil || p.to.strings != nil {
		return nil
	}
	gone := uint32(math.MaxUint32) // wasm-ld's mark for what is dead
	if p.Name == ".debug_ranges" || p.Name == ".debug_loc" {
		gone-- // there, the other starts a base address
	}
	return in.Object.Relocate(p.DebugSection, p.to.copies[p.spans[0].is:][:len(p.Data)], func(r dwarf.Reloc) uint32 {
		switch r.Kind {
		case dwarf.InSection:
			if target := &pieces[r.Index]; target.to != nil {
				return target.moved(uint32(r.Addend))
			}
		case dwarf.InFunc:
			if f := in.funcs[r.Index]; f != nil && f.code != nil && !f.isRewritten() {
				return f.code.Address + uint32(r.Addend)
			}
		case dwarf.OfData, dwarf.OfGlobal:
			if value, ok := m.debugValue(in, &in.Object.Symbols[r.Index]); ok {
				return value + uint32(r.Addend)
			}
		}
		return gone
	})
}
