package refine

import (
	"iter"
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/opt"
)

// Shrink returns a smaller module and plan that also give a finding, after the same pass.
func Shrink(source string, plan Plan, pass string) (string, Plan) {
	fails := func(source string, plan Plan) bool {
		s, err := New(source)
		if err != nil {
			return false
		}
		found := s.Check(plan)
		return found != nil && found.Pass == pass
	}
	for size := 0; size != len(source); {
		size = len(source)
		for i := len(plan.Passes) - 1; i >= 0 && len(plan.Passes) > 1; i-- {
			if shorter := (Plan{Passes: slices.Delete(slices.Clone(plan.Passes), i, i+1)}); fails(source, shorter) {
				plan = shorter
			}
		}
		source = reduce(source, func(smaller string) bool { return fails(smaller, plan) })
	}
	return source, plan
}

// reduce tries each edit on each instruction, and keeps those after which the module still fails.
func reduce(source string, fails func(string) bool) string {
	for _, e := range edits {
		for n := count(source) - 1; n >= 0; n-- {
			if smaller := edited(source, n, e); smaller != "" && smaller != source && fails(smaller) {
				source = smaller
			}
		}
	}
	return source
}

// An edit simplifies an instruction, and reports whether it could.
type edit func(v *ir.Value) bool

var edits = []edit{
	func(v *ir.Value) bool { return takeEdge(v, 0) },
	func(v *ir.Value) bool { return takeEdge(v, 1) },
	func(v *ir.Value) bool { return !v.Op.IsPure() && remove(v, nil) },
	func(v *ir.Value) bool { return v.Op.IsPure() && remove(v, nil) },
	func(v *ir.Value) bool { return v.NumArgs() > 0 && v.Op != ir.OpPhi && remove(v, v.Arg(0)) },
	func(v *ir.Value) bool { return v.NumArgs() > 1 && v.Op != ir.OpPhi && remove(v, v.Arg(1)) },
	func(v *ir.Value) bool {
		if v.DropAssumptions(); v.Op == ir.OpLoad || v.Op == ir.OpStore {
			v.Aux = nil
		}
		return true
	},
	joinBlocks,
}

func joinBlocks(v *ir.Value) bool {
	b := v.Block
	if v.Op != ir.OpBr || len(b.Succ(0).Preds) != 1 || b.Succ(0).HasPhis() {
		return false
	}
	next := b.Succ(0)
	b.KeepSuccs()
	v.Remove()
	for moved := range next.Values() {
		moved.MoveToEnd(b)
	}
	b.TakeSuccs(next)
	return true
}

func takeEdge(v *ir.Value, i int) bool {
	if !v.Op.IsTerminator() || len(v.Block.Succs) < 2 {
		return false
	}
	if v.Op == ir.OpInvoke {
		v.InvokeToCall()
	} else {
		v.Block.JumpTo(i)
	}
	return true
}

// remove replaces an instruction by a value or, if that is nil, by zero. It reports whether it could.
func remove(v, by *ir.Value) bool {
	if v.Op == ir.OpInvoke {
		f := v.Block.Func
		defer f.SortBlocks()
		v = v.InvokeToCall()
	}
	switch {
	case v.Op.IsTerminator(), v.Op == ir.OpLandingPad, v.Op == ir.OpAlloca && v.IsUsed(),
		by != nil && by.Type != v.Type:
		return false
	case by != nil:
		v.ReplaceUses(by)
	case v.IsUsed():
		v.ReplaceUses(v.Block.Func.Zero(v.Type))
	}
	v.Remove()
	return true
}

func instructions(m *ir.Module) iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		for _, f := range m.Definitions() {
			for _, b := range f.Blocks {
				for v := range b.Values() {
					if !yield(v) {
						return
					}
				}
			}
		}
	}
}

func count(source string) int {
	m, err := parse(source)
	if err != nil {
		return 0
	}
	return len(slices.Collect(instructions(m)))
}

// edited applies an edit to instruction n, and removes what that leaves unused. It returns "" if it does not apply.
func edited(source string, n int, e edit) string {
	m, err := parse(source)
	if err != nil {
		return ""
	}
	all := slices.Collect(instructions(m))
	if n >= len(all) || !e(all[n]) {
		return ""
	}
	for _, f := range m.Definitions() {
		f.SortBlocks()
	}
	for _, v := range slices.Backward(slices.Collect(instructions(m))) {
		if !v.IsUsed() && (v.Op.IsPure() || v.Op == ir.OpAlloca) {
			v.Remove()
		}
	}
	opt.RemoveUnreached(m)
	return format(m)
}
