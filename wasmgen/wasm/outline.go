package wasm

// An Outline is what a host sees of a linked module.
type Outline struct {
	Imports, Exports []Extern
	Customs          []Custom // each with its name and data
}

// An Extern is an import or an export.
type Extern struct {
	Module, Name string // an export has no Module
	Kind         ExternKind
	Type         FuncType // of a function
	Limits       Limits   // of an imported memory or table
}

// ReadOutline reads a module without its code and data. The result refers to module.
func ReadOutline(module []byte) (*Outline, error) {
	var (
		o            Outline
		types, funcs []FuncType
	)
	at := func(d *decoder, list []FuncType, i uint32) FuncType {
		if uint64(i) >= uint64(len(list)) {
			d.failf("index %d is out of range", i)
			return FuncType{}
		}
		return list[i]
	}
	sections, fault := readSections(module)
	for i := range sections {
		switch s, d := &sections[i], &sections[i].decoder; s.id {
		case CustomSection:
			o.Customs = append(o.Customs, Custom{Name: s.title, Data: s.buf})
		case TypeSection:
			types = d.funcTypes()
		case ImportSection:
			o.Imports = vector(d, func(e *Extern) {
				entry := d.importEntry()
				*e = Extern{Module: entry.module, Name: entry.name, Kind: entry.kind, Limits: entry.table.Limits}
				if e.Kind == ExternFunc {
					e.Type = at(d, types, entry.typ)
					funcs = append(funcs, e.Type)
				}
			})
		case FunctionSection:
			d.each(func() { funcs = append(funcs, at(d, types, d.u32())) })
		case ExportSection:
			o.Exports = vector(d, func(e *Extern) {
				e.Name, e.Kind = d.name(), ExternKind(d.byte())
				if index := d.u32(); e.Kind == ExternFunc {
					e.Type = at(d, funcs, index)
				}
			})
		}
	}
	return &o, *fault
}
