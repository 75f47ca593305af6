package opt

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A packing is some phis and selects of an integer that only carries the fields of a struct, because
// the struct was copied as a whole before its fields could be seen.
type packing struct {
	choices []*ir.Value
	reads   []fieldRead
}

// A fieldRead is a truncation or right shift that takes some bits out of a choice.
type fieldRead struct {
	v, choice *ir.Value
	offset    int
	t         *ir.Type
}

// A packing has at most so many phis and selects, and reads.
const mostPackedChoices, mostFieldReads = 12, 12

// unpack gives each field of the packing around phi its own phis and selects, and reports whether it did.
//
//	%p = phi i64 [%a | %b << 32], ...
//	%y = lshr %p, 32                   =>   %y = zext (phi i32 [%b], ...)
func unpack(phi *ir.Value) bool {
	p := packing{choices: []*ir.Value{phi}}
	packs := false
	for i := 0; i < len(p.choices); i++ {
		choice := p.choices[i]
		if choice.NumArgs() > widestAnalysedPhi || !p.addUsers(choice) {
			return false
		}
		for k := firstChoice(choice); k < choice.NumArgs(); k++ {
			switch x := choice.Arg(k); x.Op {
			case ir.OpPhi, ir.OpSelect:
				p.addChoice(x)
			case ir.OpInvoke:
				return false
			case ir.OpOr:
				packs = packs || x.Arg(0).Op == ir.OpShl || x.Arg(1).Op == ir.OpShl
			}
		}
		if len(p.choices) > mostPackedChoices || len(p.reads) > mostFieldReads {
			return false
		}
	}
	if !packs || !p.hasDisjointFields() {
		return false
	}
	built := map[fieldRead]*ir.Value{}
	for _, r := range p.reads {
		at := ir.Before(r.v)
		r.v.Replace(at.Resize(ir.OpZExt, p.field(built, fieldRead{nil, r.choice, r.offset, r.t}), r.v.Type))
	}
	return true
}

func (p *packing) addChoice(v *ir.Value) {
	if !slices.Contains(p.choices, v) {
		p.choices = append(p.choices, v)
	}
}

// addUsers reports whether each user of a choice is another or reads a field.
func (p *packing) addUsers(choice *ir.Value) bool {
	for u := range choice.Uses() {
		v := u.User()
		switch x, n := withConst(v, ir.OpLShr); {
		case len(p.choices) > mostPackedChoices || len(p.reads) > mostFieldReads:
			return false
		case v.Op == ir.OpPhi, v.Op == ir.OpSelect:
			p.addChoice(v)
		case v.Op == ir.OpTrunc:
			p.reads = append(p.reads, fieldRead{v, choice, 0, v.Type})
		case x == nil || n == 0 || n >= uint64(v.Type.Bits):
			return false
		case v.OnlyUser() != nil && v.OnlyUser().Op == ir.OpTrunc && v.OnlyUser().Type.Bits+int(n) <= v.Type.Bits:
			p.reads = append(p.reads, fieldRead{v.OnlyUser(), choice, int(n), v.OnlyUser().Type})
		default:
			p.reads = append(p.reads, fieldRead{v, choice, int(n), ir.Int(v.Type.Bits - int(n))})
		}
	}
	return true
}

func (p *packing) hasDisjointFields() bool {
	for _, a := range p.reads {
		for _, b := range p.reads {
			if a.offset <= b.offset && b.offset < a.offset+a.t.Bits && (a.offset != b.offset || a.t != b.t) {
				return false
			}
		}
	}
	return len(p.reads) > 0
}

// field returns the bits that r names, of any value. They are available wherever that is.
func (p *packing) field(built map[fieldRead]*ir.Value, r fieldRead) *ir.Value {
	x := r.choice
	if built[r] != nil {
		return built[r]
	}
	of := func(i int) *ir.Value { return p.field(built, fieldRead{nil, x.Arg(i), r.offset, r.t}) }
	switch x.Op {
	case ir.OpPhi:
		built[r] = x.Block.NewPhi(r.t)
		for i := range x.NumArgs() {
			built[r].AddArg(of(i))
		}
	case ir.OpSelect:
		f, at := x.Block.Func, ir.Before(x)
		built[r] = at.Select(x.Arg(0), f.Poison(r.t), f.Poison(r.t)) // first, since it may lie on a cycle
		built[r].SetArgs(x.Arg(0), of(1), of(2))
	default:
		at := ir.AtStart(p.choices[0].Block.Func.Entry())
		if x.Block != nil {
			at = ir.After(x)
		}
		built[r] = at.Cast(ir.OpTrunc, at.BinaryInt(ir.OpLShr, x, int64(r.offset)), r.t)
	}
	return built[r]
}
