package ir_test

import (
	"testing"

	"github.com/irwasm/irwasm/ir"
)

func TestCallEffects(t *testing.T) {
	const pure = " nounwind willreturn memory(none)"
	for _, c := range []struct {
		declaration, call string
		access            ir.Access
		capture           ir.Capture
		effect            bool
		returned          int
	}{
		{"ptr @g(ptr)", "ptr @g(ptr %p)", ir.ReadsWrites, ir.Captured, true, -1},
		{"ptr @g(ptr returned captures(ret: address))" + pure, "ptr @g(ptr %p)", 0, ir.CapturedInResult, false, 0},
		{
			"ptr @g(ptr readonly)", "ptr @g(ptr nocapture %p) argmemonly nounwind willreturn",
			ir.Reads, ir.NotCaptured, false, -1,
		},
		{"ptr @g(ptr) memory(none) nounwind mustprogress", "ptr @g(ptr %p)", 0, ir.Captured, true, -1},
		{"ptr @g(ptr) memory(none)", "ptr @g(ptr %p)", 0, ir.Captured, true, -1},
		// The copy is read whatever the callee promises, and is not what it returns.
		{"ptr @g(ptr returned byval(i32))" + pure, "ptr @g(ptr %p)", ir.Reads, ir.NotCaptured, false, -1},
		{"ptr @g(ptr inalloca(i32))" + pure, "ptr @g(ptr %p)", ir.ReadsWrites, ir.Captured, true, -1},
		// Of a callee of another type, only the way of passing counts.
		{"ptr @g(ptr returned readnone nocapture)" + pure, "i32 @g(ptr %p)", ir.ReadsWrites, ir.Captured, true, -1},
		{"ptr @g(ptr byval(i32))" + pure, "i32 @g(ptr %p)", ir.Reads, ir.NotCaptured, true, -1},
	} {
		m := parse(t, &ir.Sources{}, "declare "+c.declaration+"\ndefine void @f(ptr %p) { call "+c.call+"\nret void }")
		v := m.Lookup("f").Func.Entry().First()
		call := v.Call()
		if call.ArgAccess(0) != c.access || call.ArgCapture(0) != c.capture || v.HasEffect() != c.effect ||
			call.ReturnedArg() != c.returned {
			t.Errorf("%s called as %s: access %d, capture %d, effect %v, returned %d",
				c.declaration, c.call, call.ArgAccess(0), call.ArgCapture(0), v.HasEffect(), call.ReturnedArg())
		}
	}
}

func TestInstructionEffects(t *testing.T) {
	for instruction, want := range map[string]struct{ effect, speculatable bool }{
		"add nsw i32 %x, 1":          {false, true},
		"udiv i32 %x, -1":            {false, true},
		"sdiv i32 %x, -1":            {false, false},
		"urem i32 1, %x":             {false, false},
		"load i8, ptr null":          {false, false},
		"load volatile i8, ptr null": {true, false},
		"store i8 0, ptr null":       {true, false},
		"call void @llvm.trap()":     {true, false},
	} {
		v := parse(t, &ir.Sources{},
			"define void @f(i32 %x) {\n"+instruction+"\nret void }").Lookup("f").Func.Entry().First()
		if v.HasEffect() != want.effect || v.IsSpeculatable() != want.speculatable {
			t.Errorf("%s: effect %v, speculatable %v", instruction, v.HasEffect(), v.IsSpeculatable())
		}
	}
}
