package meter

import (
	"math"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// section returns the new content of a section that is a vector. Even one that does not change is
// read, because the engine allocates whatever a count or a size asks for before it looks further.
func (w *rewriter) section(id wasm.SectionID, r *reader) []byte {
	var v wasm.Vector
	switch id {
	case wasm.TypeSection:
		w.types = r.each(func() { v.Add(funcType(v.Bytes, r)) })
		for _, hook := range w.hooks() {
			v.Add(hook.Type.Append(v.Bytes))
		}
	case wasm.ImportSection:
		r.each(func() { w.importEntry(&v, r) })
		entry := func(module, name string, kind wasm.ExternKind) []byte {
			return append(wasm.AppendName(wasm.AppendName(v.Bytes, module), name), byte(kind))
		}
		for i, hook := range w.hooks() {
			v.Add(wasm.AppendUleb(entry(TickModule, hook.Name, wasm.ExternFunc), uint64(w.types+i)))
		}
		if w.Memory.Shared {
			v.Add(w.Memory.Append(entry(MemoryModule, MemoryName, wasm.ExternMemory)))
		}
	case wasm.FunctionSection:
		r.each(func() { r.index("type", w.types) })
		return r.data
	case wasm.TableSection:
		v = w.tables(r)
	case wasm.MemorySection:
		r.each(func() { w.addMemory(r) })
		v = w.memories
	case wasm.TagSection:
		r.each(func() { r.byte(); r.index("type", w.types) })
		return r.data
	case wasm.GlobalSection:
		r.each(func() { v.Add(w.constant(append(v.Bytes, r.valType(), r.byte()), r)) })
		w.fuel = uint32(v.Count)
		for range AddedGlobals {
			v.Add(wasm.AppendI32Expr(wasm.GlobalType{Type: wasm.I32, Mutable: true}.Append(v.Bytes), fullTank))
		}
	case wasm.ElementSection:
		r.each(func() { v.Add(w.elements(v.Bytes, r)) })
	case wasm.CodeSection:
		return w.code(r)
	case wasm.DataSection:
		r.each(func() { w.skipData(r) })
		return r.data
	}
	return content(v)
}

func content(v wasm.Vector) []byte { return append(wasm.AppendUleb(nil, uint64(v.Count)), v.Bytes...) }

func funcType(b []byte, r *reader) []byte {
	const form = 0x60
	start := r.Offset()
	if got := r.byte(); got != form {
		r.failf("unsupported type form %#02x", got)
	}
	r.each(func() { r.valType() })
	r.each(func() { r.valType() })
	return append(b, r.since(start)...)
}

func (w *rewriter) importEntry(kept *wasm.Vector, r *reader) {
	start := r.Offset()
	module, name := r.sized(), r.sized()
	switch kind := wasm.ExternKind(r.byte()); {
	case kind == wasm.ExternFunc && string(module) != TickModule && string(module) != MemoryModule:
		r.index("type", w.types)
		w.tick++
		kept.Add(append(kept.Bytes, r.since(start)...))
	case kind == wasm.ExternMemory:
		w.addMemory(r)
	default:
		r.failf("cannot supply the import %s.%s: only functions and a memory can be imported", module, name)
	}
}

// tables shares among the tables the room that their first elements leave.
func (w *rewriter) tables(r *reader) (v wasm.Vector) {
	var (
		tables []wasm.Table
		used   uint64
	)
	r.each(func() {
		t := wasm.Table{Elem: wasm.ValType(r.valType()), Limits: r.limits()}
		tables, used = append(tables, t), used+uint64(t.Limits.Min)
	})
	if w.Elements = used; w.MaxElements > 0 && used > w.MaxElements {
		r.failf("the tables have %d elements, and the memory limit allows %d", used, w.MaxElements)
	}
	for _, t := range tables {
		if l := &t.Limits; w.MaxElements > 0 {
			most := uint32(min(uint64(l.Min)+(w.MaxElements-used)/uint64(len(tables)), math.MaxUint32))
			if w.Memory.Shared { // each thread has its own tables, so the room goes to those
				most = l.Min
			}
			if !l.HasMax || l.Max > most {
				l.Max, l.HasMax = most, true
			}
		}
		v.Add(t.Limits.Append(append(v.Bytes, byte(t.Elem))))
	}
	return v
}

// exports adds the function of the start section, unless that is nil.
func (w *rewriter) exports(r *reader, start []byte) []byte {
	var v wasm.Vector
	add := func(name string, kind wasm.ExternKind, index uint64) {
		v.Add(wasm.AppendUleb(append(wasm.AppendName(v.Bytes, name), byte(kind)), index))
	}
	r.each(func() {
		switch name, kind := string(r.sized()), wasm.ExternKind(r.byte()); {
		case name == StartExport:
			r.failf("the name %s is reserved", name)
		case kind == wasm.ExternFunc:
			add(name, kind, w.renumber(r.Unsigned()))
		case kind == wasm.ExternGlobal:
			add(name, kind, uint64(r.index("global", int(w.fuel))))
		default:
			add(name, kind, uint64(r.Unsigned()))
		}
	})
	if start != nil {
		s := newReader(start)
		if add(StartExport, wasm.ExternFunc, w.renumber(s.Unsigned())); s.finish() != nil {
			r.failf("the start section is malformed")
		}
	}
	return content(v)
}

// elements copies an element segment.
func (w *rewriter) elements(b []byte, r *reader) []byte {
	const inactive, explicit, expressions = 1, 2, 4
	form := r.index("form of segment", 8)
	b = append(b, byte(form))
	if form&inactive == 0 {
		if form&explicit != 0 {
			b = wasm.AppendUleb(b, uint64(r.Unsigned())) // the table
		}
		b = w.constant(b, r)
	}
	switch {
	case form&(inactive|explicit) == 0:
	case form&expressions != 0:
		b = append(b, r.valType())
	default:
		b = append(b, r.byte()) // the kind
	}
	var v wasm.Vector
	r.each(func() {
		if form&expressions != 0 {
			v.Add(w.constant(v.Bytes, r))
		} else {
			v.Add(wasm.AppendUleb(v.Bytes, w.renumber(r.Unsigned())))
		}
	})
	return append(b, content(v)...)
}

func (w *rewriter) skipData(r *reader) {
	const passive, explicit = 1, 2
	form := r.index("form of segment", 3)
	if form == explicit {
		r.Unsigned() // the memory
	}
	if form != passive {
		w.constant(nil, r)
	}
	r.sized()
}

// constant copies a constant expression.
func (w *rewriter) constant(b []byte, r *reader) []byte {
	for r.ok() {
		op := r.Opcode()
		if b = w.operands(op.Append(b), op, r); op == wasm.End {
			break
		}
	}
	return b
}

// operands copies the immediates that are neither labels, locals nor block types. Opcodes and
// indices are written in their shortest form, since the engine takes some of them for single bytes.
func (w *rewriter) operands(b []byte, op wasm.Opcode, r *reader) []byte {
	indices, bytes := 0, 0
	switch op.Imm() {
	case wasm.ImmNone:
	case wasm.ImmFunc:
		return wasm.AppendUleb(b, w.renumber(r.Unsigned()))
	case wasm.ImmGlobal:
		return wasm.AppendUleb(b, uint64(r.index("global", int(w.fuel))))
	case wasm.ImmI32, wasm.ImmI64:
		return wasm.AppendSleb(b, r.Signed())
	case wasm.ImmValTypes:
		if r.Unsigned() != 1 {
			r.failf("%v must have one type", op)
		}
		return append(b, 1, r.valType())
	case wasm.ImmHeapType:
		return append(b, r.valType())
	case wasm.ImmMemory:
		return append(b, byte(r.index("memory", 1)))
	case wasm.ImmTwoMemories:
		return append(b, byte(r.index("memory", 1)), byte(r.index("memory", 1)))
	case wasm.ImmDataMemory:
		return append(wasm.AppendUleb(b, uint64(r.Unsigned())), byte(r.index("memory", 1)))
	case wasm.ImmTypeTable:
		b, indices = wasm.AppendUleb(b, uint64(r.index("type", w.types))), 1
	case wasm.ImmTag, wasm.ImmTable, wasm.ImmSegment:
		indices = 1
	case wasm.ImmTwoTables, wasm.ImmElemTable, wasm.ImmMemArg:
		indices = 2
	case wasm.ImmMemArgLane:
		indices, bytes = 2, 1
	case wasm.ImmLane:
		bytes = 1
	case wasm.ImmF32:
		bytes = 4
	case wasm.ImmF64:
		bytes = 8
	case wasm.ImmV128, wasm.ImmShuffle:
		bytes = 16
	default:
		r.failf("unexpected %v", op)
	}
	for range indices {
		b = wasm.AppendUleb(b, uint64(r.Unsigned()))
	}
	return append(b, r.Bytes(bytes)...)
}
