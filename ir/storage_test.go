package ir_test

import (
	"fmt"
	"testing"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

const shrinking = `
define i32 @f(i32 %x, ptr %p) {
entry:
  store <2 x i32> <i32 1, i32 2>, ptr %p
  switch i32 %x, label %join [i32 1, label %a  i32 2, label %b  i32 3, label %join]
a:
  br label %join
b:
  br label %join
join:
  %r = phi i32 [%x, %entry], [%x, %entry], [1, %a], [%x, %b], [%next, %join]
  %next = add i32 %r, %x
  %more = icmp ult i32 %next, 100
  br i1 %more, label %join, label %end
end:
  ret i32 %next
}
define void @g() {
  ret void
}`

// describeWithUses tells the IDs and the orders of uses too.
func describeWithUses(f *ir.Function) string {
	s := text.FormatFunction(f)
	for _, b := range f.Blocks {
		for v := range b.Values() {
			for _, x := range v.Args() {
				s += fmt.Sprint("\n", v.ID, x.ID, ":")
				for u := range x.Uses() {
					s += fmt.Sprint(" ", u.User().ID, u.Index())
				}
			}
		}
	}
	return s
}

func TestRepackChangesNothingButTheMemory(t *testing.T) {
	m, err := text.Parse(new(ir.Sources), "m.ll", []byte(shrinking), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f, g := m.Lookup("f").Func, m.Lookup("g").Func
	first := f.Entry().First()
	if f.Repack(); f.Entry().First() != first {
		t.Error("a body that has not shrunk was moved")
	}
	givenUp := map[*ir.Value]bool{}
	for range 100 {
		b := ir.Before(first)
		v := b.Binary(ir.OpMul, f.Params[0], f.Params[0])
		givenUp[v] = true
		v.Remove()
	}
	want := describeWithUses(f)
	if f.Repack(); f.Entry().First() == first {
		t.Error("a body that has shrunk was not moved")
	}
	reused := false
	for b, i := ir.Before(g.Entry().Last()), int64(0); i < 500; i++ {
		reused = givenUp[b.BinaryInt(ir.OpAdd, g.Int(ir.I32, i), i)] || reused
	}
	if err := ir.Verify(m); err != nil || !reused {
		t.Errorf("error %v; memory reused: %v", err, reused)
	}
	if got := describeWithUses(f); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
