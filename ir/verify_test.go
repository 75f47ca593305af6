package ir_test

import (
	"strings"
	"testing"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

func parse(t *testing.T, sources *ir.Sources, src string) *ir.Module {
	t.Helper()
	m, err := text.Parse(sources, "in.ll", []byte(src), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// These are the mistakes that a pass can make and no input can express.
func TestVerifyFindsBrokenPasses(t *testing.T) {
	const src = `
@v = global ptr @v
define i32 @g(i32 %y) { ret i32 1 }
define i32 @f(i1 %c) {
  %a = load i32, ptr @v
  %b = add i32 %a, 1
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %r = phi i32 [ %a, %0 ], [ %b, %then ]
  ret i32 %r
}`
	var m *ir.Module
	var f, g *ir.Function
	var load, add *ir.Value
	for _, c := range []struct {
		word  string
		spoil func()
	}{
		{"dominate", func() { add.MoveBefore(load) }},
		{"dominate", func() { add.MoveBefore(f.Blocks[2].Last()) }},
		{"missing", func() { add.SetArg(0, nil) }},
		{"not in the function", func() { g.Entry().Last().SetArg(0, add) }},
		{"another function", func() { add.SetArg(1, g.Int(ir.I32, 5)) }},
		{"invalid add", func() { add.SetArg(1, f.Int(ir.I64, 1)) }},
		{"wrong ID", func() { add.ID = load.ID }},
		{"no terminator", func() { f.Blocks[1].Last().Remove() }},
		{"link back", func() { f.Entry().Succs[0].Index = 1 }},
		{"successors", func() { f.Entry().AddEdge(f.Blocks[1]) }},
		{"predecessors", func() { f.Blocks[2].First().AddArg(add) }},
		{"parameter", func() { f.Sig = g.Sig }},
		{"not in the module", func() { m.RemoveGlobals(func(g *ir.Global) bool { return g.Var != nil }) }},
		{"relocation", func() { m.Lookup("v").Var.Size = 3 }},
	} {
		m = parse(t, &ir.Sources{}, src)
		f, g = m.Lookup("f").Func, m.Lookup("g").Func
		load, add = f.Entry().First(), f.Entry().First().Next()
		c.spoil()
		if err := ir.VerifyGlobals(m); err != nil && strings.Contains(err.Error(), c.word) {
			continue
		}
		if err := ir.VerifyFunction(m, f); err == nil || !strings.Contains(err.Error(), c.word) {
			t.Errorf("got %v, want %q for\n%s", err, c.word, text.FormatFunction(f))
		}
	}
}
