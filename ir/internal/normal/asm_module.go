package normal

// The directives of module-level assembly. Each section of data is one variable, and its labels are aliases.

import (
	"encoding/binary"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// AsmDefinitions returns the symbols that the module-level assembly defines for others.
func (m *Module) AsmDefinitions() (names []string) {
	linkages := asmLinkages(m.asm)
	for _, s := range m.asm {
		if name, isLabel := s.label(); isLabel && !linkages(name).IsLocal() {
			names = append(names, name)
		}
	}
	return names
}

func (s statement) label() (name string, isLabel bool) {
	name, isLabel = strings.CutSuffix(s.name, ":")
	return strings.Trim(name, `"`), isLabel
}

// asmLinkages returns what the directives say of the linkage of each label.
func asmLinkages(list []statement) func(name string) ir.Linkage {
	stated := map[string]ir.Linkage{}
	for _, s := range list {
		switch s.name {
		case ".weak":
			stated[s.word(0)] = ir.Weak
		case ".globl", ".global":
			stated[s.word(0)] = max(stated[s.word(0)], ir.External)
		}
	}
	return func(name string) ir.Linkage {
		if linkage, ok := stated[name]; ok {
			return linkage
		}
		return ir.Internal
	}
}

// An asmFile is the module-level assembly while it is read.
type asmFile struct {
	*assembler
	linkage  func(name string) ir.Linkage
	section  string
	retained map[string]bool // by section
	contents map[string]*ir.Variable
	tags     map[string]bool
}

// declare reads a directive that gives the type of a symbol or does not matter, and reports whether it is one.
func (a *assembler) declare() bool {
	switch a.name {
	case ".functype":
		a.signatures[a.word(0)] = a.signature()
	case ".globaltype":
		a.globals[a.word(0)] = append(a.types(a.word(1)), ir.I32)[0]
	case ".type", ".size", ".file", ".ident", ".loc", ".lto_set_conditional":
	default:
		return false
	}
	return true
}

func (a *assembler) moduleLevel(list []statement) {
	file := asmFile{
		assembler: a, linkage: asmLinkages(list), section: ".text",
		retained: map[string]bool{}, contents: map[string]*ir.Variable{}, tags: map[string]bool{},
	}
	for _, s := range list {
		a.at(s)
		a.declare()
	}
	for _, s := range list {
		if name, isLabel := s.label(); isLabel && a.globals[name] != nil {
			a.at(s)
			file.defineGlobal(name)
		}
	}
	for rest := list; len(rest) > 0; {
		a.at(rest[0])
		rest = rest[1:]
		if name, isLabel := a.label(); !isLabel {
			file.directive()
		} else if a.signatures[name] != nil {
			rest = file.defineFunction(name, rest)
		} else if a.globals[name] == nil && !file.tags[name] && !file.isInText(name) {
			file.defineData(name)
		}
	}
	for _, s := range list {
		a.at(s)
		file.describe()
	}
	file.moveCustomSections()
}

// isInText reports whether a label only marks a place between functions.
func (f *asmFile) isInText(label string) bool {
	return strings.HasPrefix(label, ".L") && strings.HasPrefix(f.section, ".text")
}

// defineGlobal keeps a wasm global in memory, which only code outside this assembly could notice.
func (f *asmFile) defineGlobal(name string) {
	if !f.linkage(name).IsLocal() {
		f.refuse("a wasm global must be local to its file")
	}
	t := f.globals[name]
	v := f.NewVariable(name+".global", t.StoreSize(), f.alignOf(t))
	v.Linkage, v.Pos, v.Init, f.own[name] = ir.Internal, f.Pos, &ir.Data{}, &v.Global
}

// claim returns the declaration that a label is to define.
func (f *asmFile) claim(name string) *ir.Global {
	g := f.symbol(name)
	if !g.IsDeclaration() {
		f.Fail("@%s is defined twice", name)
	}
	if (g.Func != nil) != (f.signatures[name] != nil) {
		f.Fail("@%s is both a function and data; in asm, a function needs a .functype", name)
	}
	g.Linkage = f.linkage(name)
	g.Hidden = g.Hidden && !g.Linkage.IsLocal()
	return g
}

// defineFunction returns the statements after the function. Calls from IR keep their own types, which are adapted.
func (f *asmFile) defineFunction(name string, body []statement) []statement {
	fn := f.claim(name).Func
	fn.Sig, fn.Attrs, fn.Pos, fn.ImportModule, fn.ImportName = f.signatures[name], ir.NoAttrs, f.Pos, "", ""
	c := f.beginCode(fn)
	c.locals, c.mayReturn = slices.Clone(fn.Params), true
	var results []*ir.Type
	if fn.Sig.Result() != ir.Void {
		results = append(results, fn.Sig.Result())
	}
	rest := c.run(body, results)
	if !c.dead {
		c.Ret(c.stack...)
	}
	c.finish()
	return rest
}

func (f *asmFile) defineData(name string) {
	g, v := f.claim(name), f.content()
	g.Var, g.Alias = nil, &ir.Address{Global: &v.Global, Offset: v.Size}
}

// content returns the variable that holds the current section.
func (f *asmFile) content() *ir.Variable {
	if f.contents[f.section] == nil {
		kind, _, _ := strings.Cut(strings.TrimPrefix(f.section, "."), ".")
		if kind == "text" || kind == "tdata" || kind == "tbss" {
			f.refuse("data cannot be in the section " + f.section)
		}
		v := f.NewVariable(".asm"+f.section, 0, 0)
		v.Linkage, v.Pos, v.Init, v.Constant = ir.Internal, f.Pos, &ir.Data{}, kind == "rodata"
		if kind != "rodata" && kind != "data" && kind != "bss" {
			v.Section, v.Retained = f.section, true
		}
		v.Retained, v.NoStrip = v.Retained || f.retained[f.section], f.retained[f.section]
		f.contents[f.section] = v
	}
	return f.contents[f.section]
}

var dataSizes = map[string]int64{
	".int8": 1, ".byte": 1, ".int16": 2, ".short": 2, ".int32": 4, ".int": 4, ".long": 4, ".int64": 8, ".quad": 8,
}

func (f *asmFile) directive() {
	switch f.name {
	case ".globl", ".global", ".weak", ".hidden", ".no_dead_strip", ".export_name", ".import_module", ".import_name":
	case ".text", ".data", ".bss":
		f.section = f.name
	case ".section":
		f.section = f.word(0)
		f.retained[f.section] = f.retained[f.section] || strings.Contains(f.word(1), "R")
	case ".tagtype": // the runtime stands for those of LLVM, which libraries define
		if f.tags[f.word(0)] = true; f.word(0) != "__cpp_exception" && f.word(0) != "__c_longjmp" {
			f.refuse("a tag cannot be declared")
		}
	case ".p2align":
		if align := f.integer(f.word(0)); !strings.HasPrefix(f.section, ".text") {
			v := f.content()
			align := ir.Align(min(uint64(align), uint64(ir.MaxAlign)))
			v.Align = max(v.Align, align)
			f.skip(align.Up(v.Size) - v.Size)
		}
	case ".skip", ".zero", ".space":
		if f.skip(f.integer(f.word(0))); f.word(1) != "" && f.integer(f.word(1)) != 0 {
			f.refuse("it can only fill with zeros")
		}
	case ".ascii":
		f.put(f.quoted())
	case ".asciz", ".string":
		f.put(append(f.quoted(), 0))
	default:
		if size := dataSizes[f.name]; size > 0 {
			f.putNumbers(size)
		} else if !f.declare() {
			f.refuse("outside a function, this is no directive that irwasm knows")
		}
	}
}

func (f *asmFile) skip(n int64) {
	v := f.content()
	if n < 0 || n > maxInitialized-v.Size {
		f.refuse("the section is too large")
	}
	v.Size += n
}

func (f *asmFile) put(data []byte) {
	v := f.content()
	copy(f.Reserve(v.Init, v.Size, int64(len(data))), data)
	f.skip(int64(len(data)))
}

func (f *asmFile) putNumbers(size int64) {
	for _, text := range f.words() {
		switch x, v := f.expression(text), f.content(); {
		case x.Global == nil:
			f.put(binary.LittleEndian.AppendUint64(nil, uint64(x.Offset))[:size])
		case size == ir.Ptr.StoreSize():
			v.Init.Relocs = append(v.Init.Relocs, ir.Reloc{At: v.Size, Address: x})
			f.skip(size)
		default:
			f.refuse("an address takes four bytes")
		}
	}
}

// quoted reads a string with the escapes of C.
func (f *asmFile) quoted() (data []byte) {
	text, opened := strings.CutPrefix(f.operands, `"`)
	for opened && text != `"` && text != "" {
		if text[0] != '\\' && text[0] != '"' {
			data, text = append(data, text[0]), text[1:]
		} else if digits := text[1:min(4, len(text))]; text[0] == '\\' && strings.IndexAny(digits, "01234567") == 0 {
			digits = digits[:len(digits)-len(strings.TrimLeft(digits, "01234567"))]
			data, text = append(data, byte(f.integer("0"+digits))), text[1+len(digits):]
		} else if c, _, rest, err := strconv.UnquoteChar(text, '"'); err == nil {
			data, text = append(data, byte(c)), rest
		} else {
			break
		}
	}
	if text != `"` || !opened {
		f.refuse("expected one string")
	}
	return data
}

// describe applies a directive that says more of a symbol, now that all are defined.
func (f *asmFile) describe() {
	g := f.Lookup(f.word(0))
	switch {
	case g == nil:
	case f.name == ".hidden":
		g.Hidden = !g.Linkage.IsLocal()
	case f.name == ".no_dead_strip":
		g.Retained, g.NoStrip = true, true
	case f.name == ".weak" && g.IsDeclaration():
		g.Linkage = ir.ExternWeak
	case f.name == ".weak":
		g.Linkage = ir.Weak
	case (f.name == ".globl" || f.name == ".global") && g.Linkage.IsLocal():
		g.Linkage = ir.External
	case g.Func == nil:
	case f.name == ".export_name":
		g.Func.ExportName = f.word(1)
	case f.name == ".import_module":
		g.Func.ImportModule = f.word(1)
	case f.name == ".import_name":
		g.Func.ImportName = f.word(1)
	}
}

func (f *asmFile) moveCustomSections() {
	for _, section := range slices.Sorted(maps.Keys(f.contents)) {
		v := f.contents[section]
		if name, isCustom := strings.CutPrefix(section, ".custom_section."); isCustom {
			if len(v.Init.Relocs) > 0 {
				f.FailAt(v.Pos, "unsupported asm: the custom section %s holds an address", name)
			}
			f.Sections = append(f.Sections, ir.CustomSection{Name: name, Data: v.Init.Dense(v.Size)})
			v.Section, v.Retained, v.NoStrip = "", false, false
		}
	}
}
