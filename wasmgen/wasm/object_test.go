package wasm

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/ir/feature"
)

// sampleObject uses every part of an Object. Its relocation sites hold what Encode puts there.
func sampleObject() *Object {
	body := AppendPaddedUleb([]byte{0, byte(Call)}, 0)
	body = appendPaddedSleb(append(body, byte(I32Const)), 2)
	body = AppendPaddedUleb(append(body, byte(CallIndirect)), 0)
	return &Object{
		Name:  "sample.o",
		Types: []FuncType{{[]ValType{}, []ValType{}}, {[]ValType{I32}, []ValType{}}},
		Symbols: []Symbol{
			{Name: "host", Flags: Undefined, ImportModule: "m", ImportName: "n"},
			{Name: "f", Flags: Exported | Weak, ExportName: "f"},
			{Name: "alias", Flags: Exported | Hidden, ExportName: "other"},
			{Name: "p", Kind: DataSymbol, Flags: Local, Offset: 4, Size: 4},
			{Name: "maybe", Kind: DataSymbol, Flags: Undefined | Weak},
			{Name: "g", Kind: GlobalSymbol},
			{Name: StackPointerName, Kind: GlobalSymbol, Flags: Undefined, GlobalType: GlobalType{I32, true}},
			{Name: "tag", Kind: TagSymbol},
			{Name: "table", Kind: TableSymbol},
			{
				Name: FunctionTableName, Kind: TableSymbol, Flags: Undefined | NoStrip,
				GlobalType: GlobalType{Type: FuncRef},
			},
		},
		Funcs: []Func{{Comdat: 1, Body: append(body, 0, byte(End)), Relocs: []Reloc{
			{RelocFuncIndexLEB, 2, 0, 0}, {RelocMemoryAddrSLEB, 8, 3, -2}, {RelocTypeIndexLEB, 14, 0, 0},
		}}},
		Segments: []Segment{{
			Name: ".data.p", Align: 2, Flags: SegmentRetain, Comdat: 1, Size: 8, Data: []byte{1, 2, 3, 4, 0, 0, 0, 0},
			Relocs: []Reloc{{RelocMemoryAddrI32, 4, 4, 0}},
		}},
		Globals:   []Global{{GlobalType{I32, false}, AppendI32Expr(nil, 7)}},
		Tags:      []Tag{{1}},
		Tables:    []Table{{ExternRef, Limits{Min: 1, Max: 2, HasMax: true}}},
		InitFuncs: []InitFunc{{100, 1, 0}},
		Comdats:   []string{"f"},
		Customs:   []Custom{{"note", 1, []byte{9, 1, 0, 0, 0}, []Reloc{{RelocFuncIndexI32, 1, 1, 0}}, 0}},
		Features:  feature.SignExt | feature.ExceptionHandling,
		OneThread: true,
	}
}

func encode(t testing.TB, o *Object) []byte {
	t.Helper()
	data, err := o.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestObjectRoundTrip(t *testing.T) {
	want := sampleObject()
	got, err := ReadObject(want.Name, encode(t, want))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestEncodeFillsIn(t *testing.T) {
	o := sampleObject()
	o.Symbols = o.Symbols[:len(o.Symbols)-1]
	o.Symbols[1].ExportName = ""
	o.Segments[0].Size = 12
	got, err := ReadObject(o.Name, encode(t, o))
	if err != nil {
		t.Fatal(err)
	}
	if want := sampleObject().Symbols; !slices.Equal(got.Symbols, want) {
		t.Errorf("symbols are %+v, want %+v", got.Symbols, want)
	}
	if want := append(o.Segments[0].Data, 0, 0, 0, 0); !bytes.Equal(got.Segments[0].Data, want) {
		t.Errorf("data is %v, want %v", got.Segments[0].Data, want)
	}
}

func TestWasmLdTakesOurObject(t *testing.T) {
	o := sampleObject()
	o.Symbols[1].Flags = Weak // wasm-ld knows one export name for a function
	text, err := Print(convert(t, encode(t, o), "wasm-ld-22", "--no-entry"))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`(import "m" "n" (func $host`, `(export "other"`, `\01\02\03\04`, "funcref", `"note", 5 bytes`,
	} {
		if !bytes.Contains(text, []byte(want)) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
}

func TestVerify(t *testing.T) {
	for want, spoil := range map[string]func(*Object){
		"symbol 1 (f)":       func(o *Object) { o.Symbols[1].Index = 1 },
		"symbol 3 (p)":       func(o *Object) { o.Symbols[3].Offset = 9 },
		"symbol 0 (host)":    func(o *Object) { o.Symbols[0].Type = 2 },
		"no type":            func(o *Object) { o.Funcs[0].Type = 2 },
		"offset 6 is out":    func(o *Object) { o.Funcs[0].Relocs[1].Offset = 6 },
		"offset 5 is out":    func(o *Object) { o.Segments[0].Relocs[0].Offset = 5 },
		"offset 2 has a bad": func(o *Object) { o.Funcs[0].Relocs[0].Index = 3 },
		"size or alignment":  func(o *Object) { o.Segments[0].Size = 7 },
		"comdat":             func(o *Object) { o.Customs[0].Comdat = 2 },
		"constructor":        func(o *Object) { o.InitFuncs[0].Symbol = 3 },
		"too many":           func(o *Object) { o.Segments[0].Size = 3 << 30 },
	} {
		o := sampleObject()
		spoil(o)
		if _, err := o.Encode(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadObjectErrors(t *testing.T) {
	for data, want := range map[string]string{
		"\x7fELF":                   "not a WebAssembly file",
		"\x00asm\x0d\x00\x01\x00":   "version",
		Header:                      "not a relocatable object",
		Header + "\x01\x7f":         "unexpected end",
		Header + "\x03\x00\x03\x00": "repeated section",
		Header + "\x00\x09\x07linking\x02" + "\x01\x05\xff\xff\xff\xff\x0f":     "unexpected end",
		Header + "\x00\x09\x07linking\x02" + "\x02\x06\x01\x00\x00\x02\x04\x00": "wasm64",
	} {
		if _, err := ReadObject("x.o", []byte(data)); err == nil || !strings.Contains(err.Error(), want) ||
			!strings.HasPrefix(err.Error(), "x.o: ") {
			t.Errorf("%q gives %v, want %q", data, err, want)
		}
	}
}

func TestDebugSectionsAreSkipped(t *testing.T) {
	o, err := ReadObject("a.o",
		convert(t, []byte("int x; int f(void) { return x; }"), "clang-22", "--target=wasm32", "-g", "-c", "-xc"))
	if err != nil || len(o.Customs) != 0 || len(o.Funcs) != 1 {
		t.Fatalf("got %+v, %v", o, err)
	}
	convert(t, encode(t, o), "wasm-ld-22", "--no-entry", "--export=f")
}

// FuzzReadObject checks that what is read can be written and read again.
func FuzzReadObject(f *testing.F) {
	f.Add(encode(f, sampleObject()))
	f.Fuzz(func(t *testing.T, data []byte) {
		o, err := ReadObject("fuzz.o", data)
		if err != nil {
			return
		}
		again, err := o.Encode()
		if err != nil {
			return // aligned so widely that it does not fit
		}
		if _, err := ReadObject("fuzz.o", again); err != nil {
			t.Fatal(err)
		}
	})
}
