package ir_test

import (
	"errors"
	"testing"

	"github.com/irwasm/irwasm/ir"
)

func TestLayout(t *testing.T) {
	wasm := ir.Wasm32
	i386, err := ir.ParseLayout("e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128")
	if err != nil {
		t.Fatal(err)
	}
	mixed := []*ir.Type{ir.I8, ir.F64, ir.I16}
	for _, c := range []struct {
		layout      *ir.Layout
		t           *ir.Type
		size, align int64
	}{
		{wasm, ir.I1, 1, 1},
		{wasm, ir.Int(24), 4, 4},
		{wasm, ir.Int(65), 16, 16},
		{wasm, ir.Int(256), 32, 16},
		{wasm, ir.Vector(ir.F32, 3), 16, 16},
		{wasm, ir.Vector(ir.I1, 9), 2, 2},
		{wasm, ir.Vector(ir.I64, 4), 32, 32},
		{wasm, wasm.Struct(mixed, false), 24, 8},
		{wasm, wasm.Struct(mixed, true), 11, 1},
		{wasm, wasm.Struct(nil, false), 0, 1},
		{wasm, wasm.Array(ir.Int(24), 3), 12, 4},
		{wasm, wasm.Array(wasm.Array(ir.I8, 1<<40), 1<<40), ir.HugeSize, 1},
		{i386, ir.I64, 8, 4},
		{i386, i386.Struct(mixed, false), 16, 4},
	} {
		if size, align := c.layout.SizeOf(c.t), c.layout.AlignOf(c.t).Bytes(); size != c.size || align != c.align {
			t.Errorf("%s has size %d and alignment %d, want %d and %d", c.t, size, align, c.size, c.align)
		}
	}
	for typ, want := range map[*ir.Type]int64{
		ir.I8: 1, ir.I64: 8, ir.F64: 8, i386.Array(ir.I8, 16): 1, i386.Array(ir.I8, 17): 16,
		i386.Array(i386.Struct(mixed[:1], true), 2): 8, ir.Vector(ir.I64, 4): 32,
	} {
		if got := i386.DefinitionAlign(typ).Bytes(); got != want {
			t.Errorf("a variable of type %s has the alignment %d, want %d", typ, got, want)
		}
	}
	if wasm.Struct(mixed, false) == i386.Struct(mixed, false) || wasm.Struct(mixed, true) != i386.Struct(mixed, true) {
		t.Error("two structs must be one type exactly if their offsets agree")
	}
}

func TestRefusedLayouts(t *testing.T) {
	for spec, want := range map[string]error{
		"E-p:32:32": ir.ErrBigEndian, "e": ir.ErrPointerSize, "e-p:16:16": nil, "p:32:32-i8:7": nil,
	} {
		if _, err := ir.ParseLayout(spec); err == nil || want != nil && !errors.Is(err, want) {
			t.Errorf("%s gives error %v", spec, err)
		}
	}
}
