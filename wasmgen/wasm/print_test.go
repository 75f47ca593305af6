package wasm

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// moduleWith returns a module of one function with the given code, and one of all that code can refer to.
func moduleWith(code []byte) []byte {
	b := []byte(Header)
	add := func(id SectionID, entry []byte) { b = (&Vector{1, entry}).AppendSection(b, id) }
	add(TypeSection, FuncType{}.Append(nil))
	add(FunctionSection, []byte{0})
	add(TableSection, Table{FuncRef, Limits{Min: 1}}.Append(nil))
	add(MemorySection, Limits{Min: 1, Max: 2, HasMax: true}.Append(nil))
	add(TagSection, []byte{0, 0})
	add(GlobalSection, AppendI32Expr(GlobalType{I32, true}.Append(nil), math.MaxUint32))
	add(ExportSection, append(AppendName(nil, `a"é`), byte(ExternFunc), 0))
	add(ElementSection, append(AppendI32Expr([]byte{segmentActive}, 0), 1, 0))
	b = append(b, byte(DataCountSection), 1, 1)
	add(CodeSection, AppendSized(nil, append(append([]byte{1, 2, byte(I64)}, code...), byte(End))))
	add(DataSection, AppendName(AppendI32Expr([]byte{segmentActive}, 8), strings.Repeat("a\n\x00\\\xff", 20)))
	return b
}

// everyInstruction returns code, which need not be well typed, with each instruction that wabt knows.
func everyInstruction() []byte {
	lanes := "\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x1f"
	samples := map[Imm]string{
		ImmBlock: "\x7f\x0c\x00\x0c\x01\x0b", ImmLabel: "\x00", ImmLabels: "\x02\x00\x00\x00", ImmFunc: "\x00",
		ImmTypeTable: "\x00\x00", ImmTag: "\x00", ImmLocal: "\x01", ImmGlobal: "\x00", ImmTable: "\x00",
		ImmTwoTables: "\x00\x00", ImmElemTable: "\x00\x00", ImmSegment: "\x00", ImmMemory: "\x00",
		ImmTwoMemories: "\x00\x00", ImmDataMemory: "\x00\x00", ImmMemArg: "\x00\x00", ImmMemArgLane: "\x00\x00\x01",
		ImmLane: "\x01", ImmShuffle: lanes, ImmV128: lanes, ImmI32: "\x7f", ImmI64: "\x80\x01",
		ImmF32: "\x01\x00\x80\xff", ImmF64: "\x00\x00\x00\x00\x00\x00\xf0\x7f", ImmValTypes: "\x01\x70",
		ImmHeapType: "\x6f",
	}
	var code []byte
	for op := range numOpcodes {
		if !op.valid() || op == End || op == Else || op == TryTable || op == ThrowRef {
			continue
		}
		code = append(op.Append(code), samples[op.Imm()]...)
		if op.Imm() == ImmMemArg || op.Imm() == ImmMemArgLane {
			code = append(append(op.Append(code), op.NaturalAlign(), 5), samples[op.Imm()][2:]...)
		}
	}
	return code
}

// The text must assemble to the same bytes, which checks the opcode table against wabt's too.
func TestPrintAssemblesAgain(t *testing.T) {
	code := everyInstruction()
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		code = binary.LittleEndian.AppendUint32(F32Const.Append(code), random.Uint32())
		code = binary.LittleEndian.AppendUint64(F64Const.Append(code), random.Uint64())
	}
	module := moduleWith(code)
	text, err := Print(module)
	if err != nil {
		t.Fatal(err)
	}
	again := convert(t, text, "wat2wasm", "--no-check", "--enable-exceptions", "--enable-tail-call",
		"--enable-threads")
	if !bytes.Equal(again, module) {
		other, _ := Print(again)
		t.Errorf("this text:\n%s\nassembles to:\n%s", text, other)
	}
}

func TestPrintSharedMemoryAndSecondTable(t *testing.T) {
	module := convert(t, []byte(`(module (table 1 externref) (table 1 funcref) (memory 1 2 shared)
		(func) (elem (table 1) (i32.const 0) func 0))`), "wat2wasm", "--enable-threads")
	text, err := Print(module)
	if err != nil || !bytes.Equal(convert(t, text, "wat2wasm", "--enable-threads"), module) {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestPrintNamesAndLabels(t *testing.T) {
	code := []byte{
		byte(Block), EmptyBlock, byte(TryTable), EmptyBlock, 2, Catch, 0, 0, CatchAllRef, 1,
		byte(GlobalGet), 0, byte(If), 0, byte(Call), 0, byte(Else), byte(Br), 2, byte(End), byte(End), byte(End),
	}
	names := (&Vector{1, AppendName([]byte{0}, "f(x y)")}).AppendSubsection(nil, FuncNames)
	names = (&Vector{1, AppendName([]byte{0}, "f;x,y;")}).AppendSubsection(names, GlobalNames)
	text, err := Print(AppendCustom(moduleWith(code), NameSection, names))
	want := `
  (func $f_x_y_ (type 0)
    (local i64 i64)
    block $L1
      try_table $L2 (catch 0 $L1) (catch_all_ref 1)
        global.get $f_x_y_.0
        if $L3 (type 0)
          call $f_x_y_
        else
          br $L1
        end
      end
    end)
`
	if err != nil || !strings.Contains(string(text), want) {
		t.Errorf("got %s, %v\nwant %s", text, err, want)
	}
}

func FuzzPrint(f *testing.F) {
	f.Add(moduleWith(everyInstruction()))
	f.Add(moduleWith(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := Print(data); err == nil && !bytes.HasPrefix(text, []byte("(module")) {
			t.Fatalf("got %s", text)
		}
	})
}
