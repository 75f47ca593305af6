package wasm

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/irwasm/irwasm/wasmgen/dwarf"
)

// objectWithLines has steps of every size between its lines, and some functions that are weak or have no lines.
func objectWithLines(r *rand.Rand) *Object {
	o := &Object{Name: "lines.o", Types: []FuncType{{}}, Debug: &dwarf.Info{}}
	unit := dwarf.NewUnit(dwarf.SourceFile{Name: "a.c"})
	o.Debug.Units = append(o.Debug.Units, unit)
	for i := range uint32(8) {
		body := bytes.Repeat([]byte{byte(Nop)}, 1+r.IntN(2000))
		var lines []dwarf.Line
		for offset := 0; offset < len(body) && i != 3; offset += 1 + r.IntN(1<<r.IntN(9)) {
			file := o.Debug.File(dwarf.SourceFile{Name: []string{"a.c", "/usr/b.h", "ü/c.h"}[r.IntN(3)]})
			lines = dwarf.AppendLine(lines, dwarf.Line{
				Offset: uint32(offset), File: file, Line: r.Uint32N(1 << r.IntN(20)), Column: r.Uint32N(3),
				Flags: dwarf.LineFlags(r.IntN(4)),
			})
		}
		o.Funcs, o.Debug.Funcs = append(o.Funcs, Func{Body: body}), append(o.Debug.Funcs, lines)
		unit.AddFunc(i, "f", uint32(len(body)))
		o.Symbols = append(o.Symbols, Symbol{Name: string(rune('a' + i)), Index: i, Flags: SymbolFlags(i) & Weak})
	}
	return o
}

// The reader is built on the standard library's, so this checks the writer against that.
func TestLinesSurviveAnObjectFile(t *testing.T) {
	for seed := range uint64(50) {
		o := objectWithLines(rand.New(rand.NewPCG(seed, 0)))
		data, err := o.Encode()
		if err != nil {
			t.Fatal(err)
		}
		read, err := ReadObject(o.Name, data)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := read.DebugInfo(nil); err != nil || !reflect.DeepEqual(got.LineTable, o.Debug.LineTable) {
			t.Fatalf("seed %d: got %v, %v\nwant %v", seed, got, err, o.Debug)
		}
	}
}

func FuzzDebugInfo(f *testing.F) {
	o := objectWithLines(rand.New(rand.NewPCG(1, 0)))
	for i := range o.Funcs {
		o.Funcs[i].Body = []byte{0, byte(End)}
		o.Debug.Funcs[i] = o.Debug.Funcs[i][:min(len(o.Debug.Funcs[i]), 1)]
	}
	data, err := o.Encode()
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		o, err := ReadObject("fuzz.o", data)
		if err != nil {
			return
		}
		for _, only := range [][]bool{nil, slices.Repeat([]bool{true}, len(o.Funcs))} {
			table, _ := o.DebugInfo(only)
			for i := 0; table != nil && i < len(o.Funcs); i++ {
				for _, l := range table.Funcs[i] {
					if !within(l.Offset, o.Funcs[i].Body) || !within(l.File, table.Files) {
						t.Fatalf("function %d has the line %v", i, l)
					}
				}
			}
		}
	})
}
