package frequency_test

import (
	"testing"

	"github.com/irwasm/irwasm/internal/frequency"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
)

const source = `
define void @f(i1 %c, i32 %x) {
entry:
  %not = xor i1 %c, true
  br i1 %c, label %failing, label %checked
failing:
  br label %failed
failed:
  unreachable
checked:
  br i1 %not, label %hinted, label %forked, !prof !{!"branch_weights", i32 1, i32 2000}
hinted:
  br label %forked
forked:
  br i1 %c, label %arm, label %header
arm:
  br label %header
header:
  br i1 %c, label %body, label %after
body:
  br i1 %c, label %sometimes, label %header
sometimes:
  br label %header
after:
  ret void
}`

func TestEstimate(t *testing.T) {
	m, err := text.Parse(new(ir.Sources), "f.ll", []byte(source), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f := m.Lookup("f").Func
	for _, b := range f.Blocks {
		if b.Name == "checked" {
			b.KeepSuccs(1, 0) // the hint must follow its edge
		}
	}
	f.SortBlocks()
	estimate := new(frequency.Estimate).Compute(f, f.Dominators(), f.FindLoops(f.Dominators()))
	want := map[string]float32{
		"entry": 1, "checked": 1, "forked": 1, "arm": 0.5, "header": 4, "body": 4, "sometimes": 2, "after": 1,
	}
	for _, b := range f.Blocks {
		if runs, usual := want[b.Name]; estimate.IsRare(b) == usual || usual && estimate.Runs(b) != runs {
			t.Errorf("%s runs %g times, want %g; rare: %t", b.Name, estimate.Runs(b), runs, estimate.IsRare(b))
		}
	}
}
