package opt

import "github.com/irwasm/irwasm/ir"

// longestInsertChain bounds the search for the insertion that an extraction reads.
const longestInsertChain = 32

// builtPart returns part i of an aggregate that is a constant or made by insertions, or nil.
func builtPart(f *ir.Function, x *ir.Value, i int64) *ir.Value {
	for n := 0; x.Op == ir.OpInsertValue && n < longestInsertChain; n++ {
		if int64(x.Imm) == i {
			return x.Arg(1)
		}
		x = x.Arg(0)
	}
	if x.IsConstant() {
		return f.ConstPart(x, i)
	}
	return nil
}

func simplifyExtract(s *simplifier, v *ir.Value) *ir.Value {
	x, i := v.Arg(0), int64(v.Imm)
	switch part := builtPart(s.f, x, i); {
	case part != nil:
		return part
	case x.Op == ir.OpSelect && x.HasOneUse():
		return s.b.Select(x.Arg(0), s.b.Extract(x.Arg(1), i), s.b.Extract(x.Arg(2), i))
	case x.Op == ir.OpPhi:
		return s.extractFromPhi(x, i)
	}
	return nil
}

// extractFromPhi takes a part from each input of a phi of aggregates that are built in place.
func (s *simplifier) extractFromPhi(phi *ir.Value, i int64) *ir.Value {
	if phi.NumArgs() > widestAnalysedPhi {
		return nil
	}
	built := false
	for _, x := range phi.Args() {
		if x.Op == ir.OpInvoke || x.Block != nil && !s.visited[x.Block.ID] {
			return nil
		}
		built = built || x.Op == ir.OpInsertValue || x.IsConstant()
	}
	if !built {
		return nil
	}
	parts := phi.AppendArgs(nil)
	for k, x := range parts {
		if parts[k] = builtPart(s.f, x, i); parts[k] == nil {
			at := ir.Before(phi.Block.Pred(k).Last())
			parts[k] = at.Extract(x, i)
		}
	}
	return phi.Block.NewPhi(phi.Type.Part(i), parts...)
}

// simplifyInsert recognizes an aggregate that is rebuilt from the parts of another.
func simplifyInsert(_ *simplifier, v *ir.Value) *ir.Value {
	part := v.Arg(1)
	if part.Op != ir.OpExtractValue || part.Imm != v.Imm || part.Arg(0).Type != v.Type {
		return nil
	}
	whole, x := part.Arg(0), v
	if v.Arg(0) == whole {
		return whole
	}
	for i := v.Type.NumParts() - 1; i >= 0; i-- {
		if x.Op != ir.OpInsertValue || int64(x.Imm) != i {
			return nil
		}
		if part := x.Arg(1); part.Op != ir.OpExtractValue || part.Imm != x.Imm || part.Arg(0) != whole {
			return nil
		}
		x = x.Arg(0)
	}
	return whole
}
