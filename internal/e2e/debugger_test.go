package e2e

import (
	std "debug/dwarf"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/wasmgen/dwarf"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const debuggedProgram = "testdata/debugger/program.c"

func TestDebuggerReadsVariables(t *testing.T) {
	clang, node := testenv.Tool(t, "clang-22"), testenv.Tool(t, "node")
	for name, flags := range map[string]string{
		"plain.ll": "-O0 -S -emit-llvm", "raw.bc": "-O2 -Xclang -disable-llvm-passes -c -emit-llvm",
		"optimized.ll": "-O2 -S -emit-llvm", "plain.o": "-O0 -c", "five.o": "-O0 -c -gdwarf-5",
		"copied.o": "-O0 -c -DSELECTS", "copied-five.o": "-O0 -c -DSELECTS -gdwarf-5",
	} {
		path := filepath.Join(t.TempDir(), name)
		args := append(strings.Fields(flags), "--target=wasm32", "-g", debuggedProgram, "-o", path)
		if out, err := exec.Command(clang, args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		copied := strings.HasPrefix(name, "copied")
		for _, level := range []irwasm.Level{irwasm.O0, irwasm.O2} {
			t.Run(fmt.Sprint(name, " ", level), func(t *testing.T) {
				d := newDebugger(t, moduleOf(t, irwasm.Options{
					Level: level, Debug: true, NoEntry: true, AllowUndefined: true, StackSize: 4096,
					Exports: []string{"test", "countdown"}, Linker: irwasm.Linker{Plain: copied},
				}, irwasm.File(path)))
				d.complete = level == irwasm.O0 && name != "optimized.ll" || copied
				d.strict = name == "raw.bc"
				d.run(node)
			})
		}
	}
}

type debugger struct {
	*testing.T
	module           []byte
	code             uint32      // where the content of the code section starts
	info             *dwarf.Info // with the whole code section as function 0
	rows             []std.LineEntry
	complete, strict bool // every variable must be there; those with a mark must
}

type stop struct {
	Offset uint32
	Locals []uint32
	Memory []byte
}

func newDebugger(t *testing.T, module []byte) *debugger {
	d := &debugger{T: t, module: module}
	for at := len(wasm.Header); d.code == 0; {
		size, n := binary.Uvarint(module[at+1:])
		if wasm.SectionID(module[at]) == wasm.CodeSection {
			d.code = uint32(at + 1 + n)
		}
		at += 1 + n + int(size)
	}
	outline, err := wasm.ReadOutline(module)
	source := dwarf.Source{Sections: map[string][]byte{}, Starts: []uint32{0}, Sizes: []uint32{uint32(len(module))}}
	for _, s := range outline.Customs {
		source.Sections[s.Name] = s.Data
	}
	for address := range int32(wasm.PageSize) { // each address is the symbol of itself
		source.Symbols = append(source.Symbols, dwarf.Reloc{Kind: dwarf.OfData, Addend: address + 1})
	}
	if err == nil {
		d.info, err = dwarf.Read(source)
	}
	if err != nil {
		t.Fatal(err)
	}
	d.readRows(source.Sections)
	return d
}

// readRows leaves out those of dead code, and those that only go on with a line.
func (d *debugger) readRows(sections map[string][]byte) {
	data, _ := dwarf.Open(sections)
	for units := data.Reader(); ; units.SkipChildren() {
		unit, _ := units.Next()
		if unit == nil {
			return
		}
		rows, _ := data.LineReader(unit)
		for row, last := (std.LineEntry{}), (std.LineEntry{}); rows.Next(&row) == nil; last = row {
			if row.Address < uint64(len(d.module)) && (row.Line != last.Line || row.Column != last.Column) {
				d.rows = append(d.rows, row)
			}
		}
	}
}

func (d *debugger) run(node string) {
	text, _ := os.ReadFile(debuggedProgram)
	path := filepath.Join(d.TempDir(), "program.wasm")
	if err := os.WriteFile(path, d.module, 0o600); err != nil {
		d.Fatal(err)
	}
	// Each store into sink is one stop.
	args, lineAt, wanted := []string{"testdata/debugger/stop.mjs", path}, map[uint32]uint32{}, map[uint32][]string{}
	for i, line := range strings.Split(string(text), "\n") {
		if _, values, ok := strings.Cut(line, "; // "); ok {
			number, column := uint32(i+1), strings.Index(line, "=")+1
			wanted[number] = strings.Fields(values)
			for _, row := range d.rows {
				if at := uint32(row.Address); row.Line == int(number) && row.Column == column {
					lineAt[at], args = number, append(args, fmt.Sprint(d.code+at))
				}
			}
		}
	}
	out, err := exec.Command(node, args...).CombinedOutput()
	var stops []stop
	if err != nil || json.Unmarshal(out, &stops) != nil {
		d.Fatalf("%v: %.1000s", err, out)
	}
	visits := map[uint32]int{}
	for _, s := range stops {
		s.Offset -= d.code
		line := lineAt[s.Offset]
		for _, want := range wanted[line] {
			d.check(s, line, want, visits[line])
		}
		visits[line]++
	}
	if len(visits) != len(wanted) {
		d.Errorf("the stops by line are %v, want %d lines", visits, len(wanted))
	}
}

func (d *debugger) check(s stop, line uint32, want string, visit int) {
	want, marked := strings.CutSuffix(want, "!")
	path, list, _ := strings.Cut(want, "=")
	values := strings.Split(list, ",")
	got, ok := d.read(s, path)
	if !ok && (d.complete || marked && d.strict) {
		d.Errorf("line %d: %s is missing", line, path)
	} else if ok && (visit >= len(values) || fmt.Sprint(got) != values[visit]) {
		d.Errorf("line %d, visit %d: %s is %d, want %s", line, visit, path, got, list)
	}
}

func attribute[T any](e *dwarf.Entry, attr std.Attr) (value T) {
	for _, f := range e.Fields {
		if v, ok := f.Value.(T); ok && f.Attr == attr {
			return v
		} else if f.Attr == std.AttrAbstractOrigin && attr != std.AttrRanges {
			value = attribute[T](f.Value.(*dwarf.Entry), attr)
		}
	}
	return value
}

func named(scope *dwarf.Entry, name string) *dwarf.Entry {
	for _, e := range scope.Children {
		if attribute[string](e, std.AttrName) == name && e.Tag != std.TagStructType {
			return e
		}
	}
	return nil
}

// read returns a variable or its field, from the innermost scope that has it.
func (d *debugger) read(s stop, path string) (value uint32, ok bool) {
	name, field, _ := strings.Cut(path, ".")
	holds := func(r dwarf.Range) bool { return r.From <= s.Offset && s.Offset < r.To }
	var variable *dwarf.Entry
	var base uint32
	scope := &dwarf.Entry{}
	for _, unit := range d.info.Units {
		scope.Children = append(scope.Children, unit.Children...)
	}
	for scope != nil {
		if e := named(scope, name); e != nil {
			variable = e
		}
		if expr := attribute[dwarf.Expr](scope, std.AttrFrameBase); len(expr) > 0 && expr[0].Space == dwarf.Local {
			base = s.Locals[expr[0].Index]
		}
		children := scope.Children
		scope = nil
		for _, e := range children {
			if slices.ContainsFunc(attribute[[]dwarf.Range](e, std.AttrRanges), holds) {
				scope = e
			}
		}
	}
	if variable == nil {
		return 0, false
	}
	expr := attribute[dwarf.Expr](variable, std.AttrLocation)
	for _, l := range attribute[[]dwarf.Location](variable, std.AttrLocation) {
		if holds(l.Range) {
			expr = l.Expr
		}
	}
	for _, op := range expr {
		switch operand, _ := binary.Uvarint([]byte(op.Rest)); op.Code {
		case dwarf.OpWasm:
			value = s.Locals[op.Index]
		case dwarf.OpAddr:
			value = uint32(op.Addend)
		case dwarf.OpConstu:
			value = uint32(operand)
		case dwarf.OpFbreg:
			value = base + uint32(operand&^(1<<(7*len(op.Rest)-1))) - uint32(operand&(1<<(7*len(op.Rest)-1)))
		case dwarf.OpStackValue:
			return value, true
		default:
			d.Fatalf("%s is at %v", path, expr)
		}
	}
	t := attribute[*dwarf.Entry](variable, std.AttrType)
	if field != "" {
		member := named(t, field)
		value += uint32(attribute[int64](member, std.AttrDataMemberLoc))
		t = attribute[*dwarf.Entry](member, std.AttrType)
	}
	var word [4]byte
	copy(word[:attribute[int64](t, std.AttrByteSize)], s.Memory[value:])
	return binary.LittleEndian.Uint32(word[:]), len(expr) > 0
}
