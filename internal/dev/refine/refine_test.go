package refine

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/dev/irgen"
)

func TestRefinementGoesOneWay(t *testing.T) {
	const wrap = "@g = global i4 0\ndefine i4 @f(i4 %x, i1 %c) {\nBODY\n}"
	for _, c := range []struct{ looser, tighter string }{
		{"%r = add nsw i4 %x, 1\nret i4 %r", "%r = add i4 %x, 1\nret i4 %r"},
		{"ret i4 poison", "ret i4 undef"},
		{"%r = or i4 undef, 1\nret i4 %r", "ret i4 3"},
		{"ret i4 %x", "%r = freeze i4 %x\nret i4 %r"},
		{"%q = udiv i4 1, %x\nret i4 0", "ret i4 0"},
		{"store i4 %x, ptr @g\nret i4 0", "%y = freeze i4 %x\nstore i4 %y, ptr @g\nret i4 0"},
		{"br i1 %c, label %end, label %end\nend:\nret i4 0", "ret i4 0"},
	} {
		refines := func(before, after string) bool {
			s, err := New(strings.Replace(wrap, "BODY", before, 1))
			if err != nil {
				t.Fatal(err)
			}
			m, err := parse(strings.Replace(wrap, "BODY", after, 1))
			if err != nil {
				t.Fatal(err)
			}
			for _, trial := range s.trials {
				if s.try(m, trial) != nil {
					return false
				}
			}
			return true
		}
		if !refines(c.looser, c.tighter) || refines(c.tighter, c.looser) {
			t.Errorf("only the second should refine the first:\n%s\n\n%s", c.looser, c.tighter)
		}
	}
}

func TestReduceKeepsLittleElse(t *testing.T) {
	const needle, mostLeft = "call void @show", 12
	source := irgen.Code(rand.New(rand.NewPCG(1, 0)), 1, true)
	small := reduce(source, func(source string) bool {
		_, err := parse(source)
		return err == nil && strings.Contains(source, needle)
	})
	if !strings.Contains(small, needle) || count(small) > mostLeft {
		t.Errorf("%d instructions became:\n%s", count(source), small)
	}
}

func BenchmarkSeed(b *testing.B) {
	for seed := uint64(1); b.Loop(); seed++ {
		if _, err := Seed(seed); err != nil {
			b.Fatal(err)
		}
	}
}
