package bind

// This file tells from the IR whether a function is a plain constructor, whose result needs no rule.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// returnsNew reports whether fn surely returns a new block or null, and so no static or cached object.
func (c *checker) returnsNew(fn *ir.Function) bool {
	return fn != nil && !slices.ContainsFunc(fn.Blocks, func(b *ir.Block) bool {
		return b.Last().Op == ir.OpRet && (b.Last().NumArgs() == 0 || !c.isNew(b.Last().Arg(0)))
	})
}

// isNew gives up on a cycle.
func (c *checker) isNew(v *ir.Value) (yes bool) {
	if known, seen := c.news[v]; seen {
		return known
	}
	c.news[v] = false
	switch v.Op {
	case ir.OpConst, ir.OpUndef, ir.OpPoison:
		yes = true
	case ir.OpPhi:
		yes = c.areNew(v.AppendArgs(nil))
	case ir.OpSelect:
		yes = c.areNew(v.AppendArgs(nil)[1:])
	case ir.OpPtrAdd:
		yes = c.isNew(v.Arg(0))
	case ir.OpCall, ir.OpInvoke:
		callee := v.Call().Target()
		yes = v.Call().ResultAttrs().Set&ir.NoAlias != 0 || callee != nil && callee.IsDefined() && c.returnsNew(callee)
		yes = yes && !isRemembered(v, map[*ir.Value]bool{})
	case ir.OpLoad: // of a variable, in IR that has not been optimized
		variable := v.Arg(0)
		yes = variable.Op == ir.OpAlloca && !slices.ContainsFunc(variable.AppendUsers(nil), func(user *ir.Value) bool {
			return user.IsCall() || user.Op == ir.OpStore && !c.isNew(user.Arg(1))
		})
	}
	c.news[v] = yes
	return yes
}

func (c *checker) areNew(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !c.isNew(v) })
}

// isRemembered reports whether the address v is stored in a global variable, or in what one leads to.
// The library may then free the block by itself.
func isRemembered(v *ir.Value, seen map[*ir.Value]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	var copies []*ir.Value
	for _, user := range v.AppendUsers(nil) {
		switch {
		case user.Op == ir.OpPhi, user.Op == ir.OpSelect, user.Op == ir.OpPtrAdd:
			copies = append(copies, user)
		case user.Op == ir.OpLoad && v.Op == ir.OpAlloca:
			copies = append(copies, user)
		case user.Op == ir.OpStore && user.Arg(1) == v && user.Arg(0).Op == ir.OpAlloca:
			copies = append(copies, user.Arg(0))
		case user.Op == ir.OpStore && user.Arg(1) == v && isInGlobal(user.Arg(0)):
			return true
		case user.IsCall() && user.Call().Target() != nil:
			for i, param := range user.Call().Target().Params {
				if i < user.Call().NumArgs() && user.Call().Arg(i) == v {
					copies = append(copies, param)
				}
			}
		}
	}
	return slices.ContainsFunc(copies, func(w *ir.Value) bool { return isRemembered(w, seen) })
}

func isInGlobal(address *ir.Value) bool {
	for address.Op == ir.OpPtrAdd || address.Op == ir.OpLoad {
		address = address.Arg(0)
	}
	return address.Op == ir.OpGlobal
}
