package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// The walk from a pointer to its object passes at most addressDepth offsets in a row, and mostChoices phis and selects.
const addressDepth, mostChoices = 12, 6

// splitOffset writes p as a base plus a constant number of bytes.
func splitOffset(f *ir.Function, p *ir.Value) (base *ir.Value, offset int64) {
	var sum int32 // addresses wrap
	for range addressDepth {
		inner, c := withConst(p, ir.OpPtrAdd)
		if inner == nil {
			break
		}
		p, sum = inner, sum+int32(c)
	}
	if p.Op == ir.OpGlobal && p.Imm != 0 {
		p, sum = f.Address(p.Global(), 0), sum+int32(p.Imm)
	}
	return p, int64(sum)
}

// rootOf returns the pointer that p is derived from by offsets, by calls that
// return their argument, and by choices between pointers of one root.
func rootOf(f *ir.Function, p *ir.Value) *ir.Value {
	root := stripOffsets(f, p)
	if root.Op != ir.OpPhi && root.Op != ir.OpSelect {
		return root
	}
	var only *ir.Value
	var small [mostChoices]*ir.Value
	choices := append(small[:0], root)
	for i := 0; i < len(choices); i++ {
		if choices[i].NumArgs() > widestAnalysedPhi {
			return root
		}
		for k := firstChoice(choices[i]); k < choices[i].NumArgs(); k++ {
			switch x := stripOffsets(f, choices[i].Arg(k)); {
			case x == only, slices.Contains(choices, x):
			case (x.Op == ir.OpPhi || x.Op == ir.OpSelect) && len(choices) < len(small):
				choices = append(choices, x)
			case only == nil && x.Block == nil, only == nil && x.IsStaticAlloca():
				only = x // the same object on every iteration of a loop
			default:
				return root
			}
		}
	}
	if only == nil {
		return root
	}
	return only
}

func stripOffsets(f *ir.Function, p *ir.Value) *ir.Value {
	for range addressDepth {
		switch {
		case p.Op == ir.OpPtrAdd:
			p = p.Arg(0)
		case p.IsCall() && p.Call().ReturnedArg() >= 0:
			p = p.Call().Arg(p.Call().ReturnedArg())
		case p.Op == ir.OpGlobal && p.Imm != 0:
			return f.Address(p.Global(), 0)
		default:
			return p
		}
	}
	base, _ := splitOffset(f, p) // an offset from a global must not pass for another object
	return base
}

// isDereferenceable reports whether size bytes at p can be read anywhere in the function.
func isDereferenceable(f *ir.Function, p *ir.Value, size int64) bool {
	base, offset := splitOffset(f, p)
	return offset >= 0 && offset+size <= f.ObjectOf(base).Size && (base.Op != ir.OpAlloca || base.IsStaticAlloca())
}

// alignmentOf returns the alignment that p is known to have.
func alignmentOf(f *ir.Function, p *ir.Value) ir.Align {
	base, offset := splitOffset(f, p)
	align := ir.AlignOf(offset)
	for depth := 0; base.Op == ir.OpPtrAdd && depth < addressDepth; depth++ {
		_, scale := asMultiple(base.Arg(1))
		base, offset = splitOffset(f, base.Arg(0))
		align = align.At(offset).At(int64(scale))
	}
	return min(align, f.ObjectOf(base).Align)
}

// ensureAlignment reports whether p is aligned, after raising the alignment of its alloca if that helps.
func ensureAlignment(f *ir.Function, p *ir.Value, align ir.Align) bool {
	const stackAlign = 4 // 16 bytes: more would cost the frame a realignment
	if base, offset := splitOffset(f, p); base.Op == ir.OpAlloca && align <= stackAlign && align.At(offset) == align {
		base.Align = max(base.Align, align)
	}
	return alignmentOf(f, p) >= align
}

// canSpeculate reports whether v may run on paths where it did not.
func canSpeculate(v *ir.Value) bool {
	if v.Op == ir.OpLoad {
		return !isVolatile(v) && isDereferenceable(v.Block.Func, v.Arg(0), v.Type.StoreSize())
	}
	return v.IsSpeculatable()
}

// speculate moves v, which canSpeculate, in front of at.
func speculate(v, at *ir.Value) {
	if v.Op == ir.OpLoad {
		v.DropAssumptions()
		v.Align, v.Aux = min(v.Align, alignmentOf(v.Block.Func, v.Arg(0))), nil
	}
	v.MoveBefore(at)
}
