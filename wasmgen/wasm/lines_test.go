package wasm

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"
)

// objectWithLines has steps of every size between its lines, and some functions that are weak or have no lines.
func objectWithLines(r *rand.Rand) *Object {
	o := &Object{Name: "lines.o", Types: []FuncType{{}}, Lines: &LineTable{}}
	for i := range uint32(8) {
		body := bytes.Repeat([]byte{byte(Nop)}, 1+r.IntN(2000))
		var lines []Line
		for offset := 0; offset < len(body) && i != 3; offset += 1 + r.IntN(1<<r.IntN(9)) {
			file := o.Lines.File(SourceFile{Name: []string{"a.c", "/usr/b.h", "ü/c.h"}[r.IntN(3)]})
			lines = AppendLine(lines, Line{uint32(offset), file, r.Uint32N(1 << r.IntN(20)), r.Uint32N(3)})
		}
		o.Funcs, o.Lines.Funcs = append(o.Funcs, Func{Body: body}), append(o.Lines.Funcs, lines)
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
		if got, err := read.SourceLines(); err != nil || !reflect.DeepEqual(got, o.Lines) {
			t.Fatalf("seed %d: got %v, %v\nwant %v", seed, got, err, o.Lines)
		}
	}
}

func TestLineHeaderCannotAskForMuchMemory(t *testing.T) {
	const (
		start       = "\x40\x00\x00\x00\x05\x00\x04\x00\x30\x00\x00\x00\x01\x01\x01\xfb\x0e\x0d" + standardOperands
		paths       = "\x01\x01\x08" // one field, a path, as a string
		one, absurd = "\x01a\x00", "\xff\xff\xff\xff\x0f"
	)
	for header, valid := range map[string]bool{
		start + paths + one + paths + one:    true,
		start + paths + absurd + paths + one: false,
		start + paths + one + paths + absurd: false,
	} {
		if err := checkLineHeader([]byte(header), 0); (err == nil) != valid {
			t.Errorf("%q: %v", header, err)
		}
	}
}

func FuzzSourceLines(f *testing.F) {
	o := objectWithLines(rand.New(rand.NewPCG(1, 0)))
	for i := range o.Funcs {
		o.Funcs[i].Body = []byte{0, byte(End)}
		o.Lines.Funcs[i] = o.Lines.Funcs[i][:min(len(o.Lines.Funcs[i]), 1)]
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
		table, _ := o.SourceLines()
		for i := 0; table != nil && i < len(o.Funcs); i++ {
			for _, l := range table.Funcs[i] {
				if !within(l.Offset, o.Funcs[i].Body) || !within(l.File, table.Files) {
					t.Fatalf("function %d has the line %v", i, l)
				}
			}
		}
	})
}

func TestSourceMap(t *testing.T) {
	table := LineTable{
		Files: []SourceFile{{"/src", "a.c"}, {`C:\src`, `inc\b.h`}},
		Funcs: [][]Line{{{0, 0, 17, 0}, {2, 1, 1, 3}, {3, 1, 0, 0}}, nil, {{1, 0, 2, 1}}},
	}
	got, err := table.SourceMap([]DebugFunc{{Address: 2, Size: 5}, {Address: 8, Size: 2}, {Address: 11, Size: 4}},
		14, SourceFile.Path)
	// [16 0 16 0] [2 1 -16 2] [1] [2] [5 -1 1 -2] [3]
	const want = `{"version":3,"sources":["/src/a.c","C:/src/inc/b.h"],"names":[],"mappings":"gBAgBA,EChBE,C,E,KDCF,G"}`
	if string(got) != want || err != nil {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}
