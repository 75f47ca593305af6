package normal

// A type test asks whether a vtable belongs to a class. Where the answer is only assumed, as for
// -fwhole-program-vtables, it is yes. Control-flow integrity acts on the answer, and is refused, not dropped.

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

func addTypeTests(add intrinsicAdder) {
	add(0, 1, (*Builder).typeTest, "type.test public.type.test")
	add(0, 2, func(b *Builder, c *Call) *ir.Value {
		b.toI32(c, 1)
		return b.tested(c, b.Load(ir.Ptr, b.PtrAdd(c.Args[0], c.Args[1], 0), 0))
	}, "type.checked.load")
	add(0, 2, func(b *Builder, c *Call) *ir.Value { return b.tested(c, b.loadRelative(c)) },
		"type.checked.load.relative")
}

func (b *Builder) typeTest(*Call) *ir.Value {
	answer := b.Emit(ir.OpFreeze, ir.I1, b.Func.Bool(true)) // an instruction, so that its uses are its own
	b.typeTests = append(b.typeTests, answer)
	return answer
}

func (b *Builder) tested(c *Call, loaded *ir.Value) *ir.Value {
	return b.InsertValue(b.InsertValue(b.Func.Poison(c.Result), loaded, []int64{0}), b.typeTest(c), []int64{1})
}

// checkTypeTests follows each answer to all that it decides.
func (b *Builder) checkTypeTests() {
	if len(b.typeTests) == 0 {
		return
	}
	seen := map[*ir.Value]bool{}
	for _, test := range b.typeTests {
		for work := []*ir.Value{test}; len(work) > 0; {
			for use := range slicex.Pop(&work).Uses() {
				switch user := use.User(); {
				case seen[user], user.Op == ir.OpAssume, user.Op == ir.OpExtractValue && user.Type != ir.I1:
				case user.Op == ir.OpPhi, user.Op.IsPure():
					seen[user], work = true, append(work, user)
				default:
					b.FailAt(test.Pos, "unsupported type test whose answer is used: compile without -fsanitize=cfi")
				}
			}
		}
	}
}
