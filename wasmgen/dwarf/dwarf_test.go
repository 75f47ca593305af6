package dwarf

import (
	"debug/dwarf"
	"encoding/binary"
	"reflect"
	"strings"
	"testing"
)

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
		if _, err := cursorAt([]byte(header), 0).lineHeader(nil); (err == nil) != valid {
			t.Errorf("%q: %v", header, err)
		}
	}
}

func TestEntriesCannotMultiplyWhatTheyShare(t *testing.T) {
	const (
		unit, callSite, variable = "\x01\x11\x01\x00\x00", "\x02\x48\x01\x00\x00", "\x03\x34\x00"
		name, flag               = "\x03\x0e", "\x3f\x19"
		many                     = 10_000
	)
	for _, c := range []struct{ fields, before, entry, after string }{
		{name, "", "\x03\x00\x00\x00\x00", ""},
		{strings.Repeat(flag, many), "", "\x03", ""},
		{strings.Repeat(flag, many), "\x02", "\x03", "\x00"},
	} {
		for _, count := range []int{2, many} {
			info := "\x04\x00\x00\x00\x00\x00\x04\x01" + c.before + strings.Repeat(c.entry, count) + c.after + "\x00"
			_, err := Read(Source{Sections: map[string][]byte{
				".debug_abbrev": []byte(unit + callSite + variable + c.fields + "\x00\x00\x00"),
				".debug_info":   append(binary.LittleEndian.AppendUint32(nil, uint32(len(info))), info...),
				".debug_str":    []byte(strings.Repeat("a", many) + "\x00"),
			}})
			if (err != nil) != (count == many) {
				t.Errorf("%d of %q after %q: %v", count, c.entry, c.before, err)
			}
		}
	}
}

func TestSourceMap(t *testing.T) {
	got, err := SourceMap([]SourceFile{{"/src", "a.c"}, {`C:\src`, `inc\b.h`}}, []*Code{
		{Address: 2, Size: 5, Lines: []Line{
			{Line: 17}, {Offset: 2, File: 1, Line: 1, Column: 3}, {Offset: 3, File: 1},
		}},
		{Address: 8, Size: 2},
		{Address: 11, Size: 4, Lines: []Line{{Offset: 1, Line: 2, Column: 1}}},
	}, 14, SourceFile.Path)
	// [16 0 16 0] [2 1 -16 2] [1] [2] [5 -1 1 -2] [3]
	const want = `{"version":3,"sources":["/src/a.c","C:/src/inc/b.h"],"names":[],"mappings":"gBAgBA,EChBE,C,E,KDCF,G"}`
	if string(got) != want || err != nil {
		t.Errorf("got  %s, %v\nwant %s", got, err, want)
	}
}

func TestLocationsFollowCodeAndLocals(t *testing.T) {
	inLocal := func(local uint32) Expr { return Expr{{Code: OpWasm, Index: local}, {Code: OpStackValue}} }
	unit := NewUnit(SourceFile{Name: "a.c"})
	unit.AddFunc(0, "f", 30).Add(dwarf.TagVariable).Set(dwarf.AttrLocation, []Location{
		{Range{0, 4, 10}, inLocal(2)},
		{Range{0, 10, 20}, inLocal(1)},                                // a local that is gone
		{Range{0, 20, 30}, Expr{Signed(OpFbreg, 8)}},                  // no frame base
		{Range{0, 20, 30}, Expr{{Code: OpWasm, Space: operandStack}}}, // the stack of rewritten code
	})
	info := &Info{LineTable{Files: []SourceFile{{Name: "a.c"}}, Funcs: [][]Line{{{Line: 1}}}}, []*Unit{unit}}
	lines := info.Mark([]uint32{30})[0]
	for i, l := range lines {
		lines[i].Offset, lines[i].Was = l.Offset/2, 1+l.Offset
	}
	code := NewCode(100, 15, lines, 1, 31, []uint32{0, Gone, 1})
	source := Source{Sections: map[string][]byte{}, Starts: []uint32{100}, Sizes: []uint32{15}}
	for _, s := range Write(info.Files, Part{Units: info.Units, Funcs: []*Code{code}, Symbol: NoSymbols}) {
		source.Sections[s.Name] = s.Data
	}
	read, err := Read(source)
	if err != nil {
		t.Fatal(err)
	}
	want := []Field{{dwarf.AttrLocation, []Location{{Range{0, 2, 5}, inLocal(1)}}}}
	if got := read.Units[0].Children[0].Children[0].Fields; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
