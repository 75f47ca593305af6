package link

// The symbols that the linker defines when no input does.

import (
	"strings"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// linkerName stands for a file name in messages about the linker's own definitions.
const linkerName = "<linker>"

const (
	sectionStartPrefix = "__start_"
	sectionStopPrefix  = "__stop_"
)

// A builtinValue is a number that is known once memory is laid out.
// An input may declare it as a global that holds the number, or as data at that address.
type builtinValue struct {
	kind    wasm.SymbolKind // the usual one
	mutable bool
	value   func(*layout) uint32
}

var builtinValues = map[string]builtinValue{
	wasm.StackPointerName: {wasm.GlobalSymbol, true, func(l *layout) uint32 { return l.stackHigh }},

	wasm.TLSBaseName:  {wasm.GlobalSymbol, true, func(l *layout) uint32 { return l.tls.start }},
	wasm.TLSSizeName:  {wasm.GlobalSymbol, false, func(l *layout) uint32 { return l.tls.end - l.tls.start }},
	wasm.TLSAlignName: {wasm.GlobalSymbol, false, func(l *layout) uint32 { return 1 << l.tls.align }},
	"__memory_base":   {wasm.GlobalSymbol, false, func(*layout) uint32 { return 0 }},
	"__table_base":    {wasm.GlobalSymbol, false, func(l *layout) uint32 { return l.firstSlot }},

	"__stack_low":           {wasm.DataSymbol, false, func(l *layout) uint32 { return l.stackLow }},
	"__stack_high":          {wasm.DataSymbol, false, func(l *layout) uint32 { return l.stackHigh }},
	"__global_base":         {wasm.DataSymbol, false, func(l *layout) uint32 { return l.dataStart }},
	"__dso_handle":          {wasm.DataSymbol, false, func(l *layout) uint32 { return l.dataStart }},
	"__data_end":            {wasm.DataSymbol, false, func(l *layout) uint32 { return l.dataEnd }},
	"__heap_base":           {wasm.DataSymbol, false, func(l *layout) uint32 { return l.heapBase }},
	"__heap_end":            {wasm.DataSymbol, false, func(l *layout) uint32 { return l.limits.Min * wasm.PageSize }},
	"__wasm_first_page_end": {wasm.DataSymbol, false, func(*layout) uint32 { return wasm.PageSize }},
}

// A segmentRef is one segment of one input.
type segmentRef struct {
	in    *Input
	index uint32
}

// boundedSection returns the section whose start or end the symbol is, if a loaded input has it.
func (m *module) boundedSection(symbol string) (string, bool) {
	name, ok := strings.CutPrefix(symbol, sectionStartPrefix)
	if !ok {
		name, ok = strings.CutPrefix(symbol, sectionStopPrefix)
	}
	if ok && m.sections == nil {
		m.indexSections()
	}
	return name, ok && m.sections[name] != nil
}

func (m *module) indexSections() {
	m.sections = map[string][]segmentRef{}
	for _, in := range m.Inputs {
		for i := range in.Object.Segments {
			if s := &in.Object.Segments[i]; isNamedSection(s.Name) && !in.Lost[s.Comdat] {
				m.sections[s.Name] = append(m.sections[s.Name], segmentRef{in, uint32(i)})
			}
		}
	}
}

// builtinKind reports whether the linker can define a symbol, and as what.
func (m *module) builtinKind(name string) (wasm.SymbolKind, bool) {
	switch name {
	case CallCtorsName:
		return wasm.FuncSymbol, true
	case wasm.FunctionTableName:
		return wasm.TableSymbol, true
	}
	if name == initTLSName && m.config.SharedMemory {
		return wasm.FuncSymbol, true
	}
	if b, ok := builtinValues[name]; ok {
		return b.kind, true
	}
	if _, ok := m.boundedSection(name); ok {
		return wasm.DataSymbol, true
	}
	return 0, false
}

// builtin returns the linker's own definition of a symbol, if it has one of that kind.
func (m *module) builtin(name string, kind wasm.SymbolKind) (target, bool) {
	key := unresolvedKey{name: name, kind: kind}
	t, ok := m.unresolved[key]
	if !ok {
		if t, ok = m.newBuiltin(name, kind); ok {
			m.unresolved[key] = t
		}
	}
	return t, ok
}

func (m *module) newBuiltin(name string, kind wasm.SymbolKind) (target, bool) {
	b, isValue := builtinValues[name]
	switch {
	case kind == wasm.FuncSymbol && name == CallCtorsName:
		return target{place: place{fn: m.useCallCtors()}}, true
	case kind == wasm.FuncSymbol && name == initTLSName && m.config.SharedMemory:
		return target{place: place{fn: m.useInitTLS()}}, true
	case kind == wasm.GlobalSymbol && name == stackLimitName:
		g := &entity{name: name, global: wasm.GlobalType{Type: wasm.I32, Mutable: true}}
		m.globals = append(m.globals, g)
		return target{entity: g}, true
	case kind == wasm.TableSymbol && name == wasm.FunctionTableName:
		return target{entity: m.useFuncTable()}, true
	case kind == wasm.GlobalSymbol && isValue:
		g := &entity{
			name: name, global: wasm.GlobalType{Type: wasm.I32, Mutable: b.mutable}, value: m.memory.marker(b.value),
		}
		m.globals = append(m.globals, g)
		return target{entity: g}, true
	case kind == wasm.DataSymbol && isValue:
		return target{place: m.memory.marker(b.value)}, true
	}
	section, ok := m.boundedSection(name)
	if !ok || kind != wasm.DataSymbol {
		return target{}, false
	}
	// Code that knows the bounds of a section can reach all of it.
	for _, s := range m.sections[section] {
		m.wake(s.in)
		m.liveSegment(s.in, s.index)
	}
	return target{place: m.memory.marker(func(l *layout) uint32 {
		if strings.HasPrefix(name, sectionStartPrefix) {
			return l.sections[section].start
		}
		return l.sections[section].end
	})}, true
}
