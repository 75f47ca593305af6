package link

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// overheadPerPart is a generous guess at the bytes that a function or a data
// segment adds beside its content, for sizing the output.
const overheadPerPart = 16

func (m *module) emit() []byte {
	m.findMain()
	runs := m.appendProfileNames(m.dataRuns())
	if m.config.SharedMemory {
		m.writeSharedStart(runs)
	} else if m.initMemory != nil {
		m.writeZeroMemory(runs)
	}
	if m.initTLS != nil {
		m.writeInitTLS(runs)
	}
	var tail []byte
	if !m.config.Strip {
		tail = m.appendNames(nil, runs)
	}
	if !m.config.Strip || m.config.KeepFeatures {
		tail = wasm.AppendFeatures(tail, m.features, false)
	}
	codeSize, dataSize := wasm.PaddedSize, wasm.PaddedSize
	for _, f := range m.funcs {
		codeSize += wasm.PaddedSize + len(f.def.Body)
	}
	for _, r := range runs {
		dataSize += overheadPerPart + len(r.data)
	}

	b := make([]byte, 0, codeSize+dataSize+len(tail)+overheadPerPart*len(m.funcs))
	b = m.appendTypes(append(b, wasm.Header...))
	b = m.appendImports(b)
	b = m.appendDefinitions(b)
	b = m.appendExports(b)
	if m.initMemory != nil {
		b = wasm.AppendSized(append(b, byte(wasm.StartSection)), appendIndex(nil, m.initMemory.index))
	}
	b = m.appendElements(b)
	if m.config.SharedMemory {
		b = wasm.AppendSized(append(b, byte(wasm.DataCountSection)), appendIndex(nil, uint32(len(runs))))
	}
	b = m.appendCode(b, codeSize)
	m.codeEnd = len(b)
	b = m.appendData(b, runs, dataSize)
	return append(m.appendCustoms(b), tail...)
}

func appendIndex(b []byte, index uint32) []byte { return wasm.AppendUleb(b, uint64(index)) }

// appendSized appends the size of what content appends, which is at most bound, and then that.
// The content is written in place, and moves only if its size is shorter to write than bound.
func appendSized(b []byte, bound int, content func([]byte) []byte) []byte {
	at := len(b)
	b = wasm.AppendUleb(b, uint64(bound))
	start := len(b)
	b = content(b)
	if head := wasm.AppendUleb(b[:at], uint64(len(b)-start)); len(head) < start {
		return append(head, b[start:]...)
	}
	return b
}

func (m *module) appendTypes(b []byte) []byte {
	var v wasm.Vector
	for _, sig := range m.types {
		v.Add(sig.Append(v.Bytes))
	}
	return v.AppendSection(b, wasm.TypeSection)
}

func (n importName) append(b []byte, kind wasm.ExternKind) []byte {
	return append(wasm.AppendName(wasm.AppendName(b, n.module), n.field), byte(kind))
}

func (e *entity) imported() bool { return e.from != importName{} }

func (e *entity) appendTagType(b []byte) []byte { return appendIndex(append(b, 0), e.sig.index) }

func (m *module) appendImports(b []byte) []byte {
	var v wasm.Vector
	if m.config.ImportMemory {
		from := importName{
			cmp.Or(m.config.MemoryModule, wasm.DefaultImportModule), cmp.Or(m.config.MemoryField, memoryName),
		}
		v.Add(m.memory.limits.Append(from.append(v.Bytes, wasm.ExternMemory)))
	}
	for _, t := range m.tables {
		if t.imported() {
			v.Add(t.table.Append(t.from.append(v.Bytes, wasm.ExternTable)))
		}
	}
	for _, f := range m.imports {
		v.Add(appendIndex(f.from.append(v.Bytes, wasm.ExternFunc), f.sig.index))
	}
	for _, g := range m.globals {
		if g.imported() {
			v.Add(g.global.Append(g.from.append(v.Bytes, wasm.ExternGlobal)))
		}
	}
	for _, tag := range m.tags {
		if tag.imported() {
			v.Add(tag.appendTagType(tag.from.append(v.Bytes, wasm.ExternTag)))
		}
	}
	return v.AppendSection(b, wasm.ImportSection)
}

// functionTable has a fixed size if it can, which lets engines check an index against a constant.
func (m *module) functionTable() wasm.Table {
	limits := wasm.Limits{Min: m.memory.firstSlot + uint32(len(m.slots))}
	if !m.config.GrowableTable && !m.config.ImportTable {
		limits.Max, limits.HasMax = limits.Min, true
	}
	return wasm.Table{Elem: wasm.FuncRef, Limits: limits}
}

// appendDefinitions appends the function, table, memory, tag and global sections.
func (m *module) appendDefinitions(b []byte) []byte {
	var funcs, tables, memories, tags, globals wasm.Vector
	for _, f := range m.funcs {
		funcs.Add(appendIndex(funcs.Bytes, f.sig.index))
	}
	for _, t := range m.tables {
		if !t.imported() {
			tables.Add(t.table.Append(tables.Bytes))
		}
	}
	if !m.config.ImportMemory {
		memories.Add(m.memory.limits.Append(nil))
	}
	for _, tag := range m.tags {
		if !tag.imported() {
			tags.Add(tag.appendTagType(tags.Bytes))
		}
	}
	for _, g := range m.globals {
		if g.init != nil {
			globals.Add(append(g.global.Append(globals.Bytes), g.init...))
		} else if !g.imported() {
			globals.Add(wasm.AppendI32Expr(g.global.Append(globals.Bytes), g.value.address()))
		}
	}
	b = funcs.AppendSection(b, wasm.FunctionSection)
	b = tables.AppendSection(b, wasm.TableSection)
	b = memories.AppendSection(b, wasm.MemorySection)
	b = tags.AppendSection(b, wasm.TagSection)
	return globals.AppendSection(b, wasm.GlobalSection)
}

func (m *module) appendExports(b []byte) []byte {
	var v wasm.Vector
	add := func(name string, kind wasm.ExternKind, index uint32) {
		v.Add(appendIndex(append(wasm.AppendName(v.Bytes, cmp.Or(m.config.Renamings[name], name)), byte(kind)), index))
	}
	if !m.config.HideMemory {
		add(m.memoryExport(), wasm.ExternMemory, 0)
	}
	for _, e := range m.exports {
		if e.fn != nil {
			add(e.name, e.kind, e.fn.index)
		} else {
			add(e.name, e.kind, e.entity.index)
		}
	}
	return v.AppendSection(b, wasm.ExportSection)
}

// appendActive starts a data or element segment at an offset in memory 0 or table 0.
func appendActive(b []byte, offset uint32) []byte { return wasm.AppendI32Expr(append(b, 0), offset) }

func (m *module) appendElements(b []byte) []byte {
	if m.funcTable == nil || len(m.slots) == 0 {
		return b
	}
	segment := appendIndex(m.appendElementHead(nil), uint32(len(m.slots)))
	for _, f := range m.slots {
		segment = appendIndex(segment, f.index)
	}
	v := wasm.Vector{Count: 1, Bytes: segment}
	return v.AppendSection(b, wasm.ElementSection)
}

func (m *module) appendCode(b []byte, bound int) []byte {
	return appendSized(append(b, byte(wasm.CodeSection)), bound, func(b []byte) []byte {
		b = appendIndex(b, uint32(len(m.funcs)))
		for _, f := range m.funcs {
			b = appendSized(b, len(f.def.Body), func(b []byte) []byte {
				start := len(b)
				b = m.appendBody(b, f)
				f.size = uint32(len(b) - start)
				return b
			})
		}
		return b
	})
}

func (m *module) appendData(b []byte, runs []run, bound int) []byte {
	if len(runs) == 0 {
		return b
	}
	return appendSized(append(b, byte(wasm.DataSection)), bound, func(b []byte) []byte {
		b = appendIndex(b, uint32(len(runs)))
		for _, r := range runs {
			if m.config.SharedMemory {
				const passive = 1
				b = wasm.AppendSized(append(b, passive), r.data)
			} else {
				b = wasm.AppendSized(appendActive(b, r.address), r.data)
			}
		}
		return b
	})
}

// appendCustoms appends the inputs' custom sections, joining those of one name.
func (m *module) appendCustoms(b []byte) []byte {
	var names []string
	contents := map[string][]byte{}
	for _, c := range m.customs {
		content, seen := contents[c.def.Name]
		if !seen {
			names = append(names, c.def.Name)
		}
		contents[c.def.Name] = m.appendPatched(alignCustom(c.def.Name, content), c.in, c.def.Data, c.def.Relocs, 0)
	}
	for _, name := range names {
		b = wasm.AppendCustom(b, validName(name), contents[name])
	}
	return b
}

// validName mends a name that is not UTF-8, for which an engine may refuse the whole module.
func validName(name string) string {
	if utf8.ValidString(name) { // many times faster
		return name
	}
	return strings.ToValidUTF8(name, "\uFFFD")
}

func (m *module) appendNames(b []byte, runs []run) []byte {
	var funcs, globals wasm.Vector
	add := func(v *wasm.Vector, index uint32, name string) {
		v.Add(wasm.AppendName(appendIndex(v.Bytes, index), validName(name)))
	}
	for _, f := range m.imports {
		add(&funcs, f.index, f.name)
	}
	for _, f := range m.funcs {
		add(&funcs, f.index, m.displayName(f))
	}
	for _, g := range m.globals {
		add(&globals, g.index, g.name)
	}
	content := globals.AppendSubsection(funcs.AppendSubsection(nil, wasm.FuncNames), wasm.GlobalNames)
	return wasm.AppendCustom(b, wasm.NameSection, m.appendDataNames(content, runs))
}
