package bind

// This file tells from the IR whether a function is a plain constructor, whose result needs no rule.
// A library may free any block that it remembers, so where the IR leaves a doubt the answer is no.

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// returnsNew reports whether fn, which may be nil, returns only constants such as null, and new blocks
// that it does not remember.
func (c *checker) returnsNew(fn *ir.Function) bool {
	if known, seen := c.constructors[fn]; seen || fn == nil || !fn.IsDefined() {
		return known
	}
	c.constructors[fn] = false // for a recursion
	for _, b := range fn.Blocks {
		if b.Last().Op != ir.OpRet {
			continue
		}
		for _, v := range origins(b.Last().AppendArgs(nil)...) {
			isConstant := v.Op == ir.OpConst || v.Op == ir.OpUndef || v.Op == ir.OpPoison
			if !isConstant && (!c.allocates(v) || c.isRemembered(v, map[*ir.Value]bool{})) {
				return false
			}
		}
	}
	c.constructors[fn] = true
	return true
}

func (c *checker) allocates(v *ir.Value) bool {
	return v.IsCall() && (v.Call().ResultAttrs().Set&ir.NoAlias != 0 || c.returnsNew(v.Call().Target()))
}

// origins returns the values from which some addresses are made, by choices, offsets and local variables.
func origins(addresses ...*ir.Value) (found []*ir.Value) {
	seen := map[*ir.Value]bool{}
	for i := 0; i < len(addresses); i++ {
		v := addresses[i]
		if seen[v] {
			continue
		}
		switch seen[v] = true; {
		case v.Op == ir.OpPhi:
			addresses = v.AppendArgs(addresses)
		case v.Op == ir.OpSelect:
			addresses = append(addresses, v.Arg(1), v.Arg(2))
		case v.Op == ir.OpPtrAdd:
			addresses = append(addresses, v.Arg(0))
		case v.Op == ir.OpLoad && isVariable(v.Arg(0)):
			for _, user := range v.Arg(0).AppendUsers(nil) {
				if user.Op == ir.OpStore {
					addresses = append(addresses, user.Arg(1))
				}
			}
		default:
			found = append(found, v)
		}
	}
	return found
}

// derives reports whether v makes an address of another.
func derives(v *ir.Value) bool { return v.Op == ir.OpPhi || v.Op == ir.OpSelect || v.Op == ir.OpPtrAdd }

// isVariable reports whether v is an alloca that only its own stores change, as in IR that has not been optimized.
func isVariable(v *ir.Value) bool {
	return v.Op == ir.OpAlloca && !slices.ContainsFunc(v.AppendUsers(nil), func(user *ir.Value) bool {
		return user.IsCall() || derives(user) || user.Op == ir.OpStore && user.Arg(1) == v
	})
}

// isRemembered reports whether v, which is a new block's address or leads to that, may be stored outside the new
// blocks and local variables. A callee that is not known from its IR is taken to keep nothing, as memset and free do.
func (c *checker) isRemembered(v *ir.Value, seen map[*ir.Value]bool) bool {
	if seen[v] {
		return false
	}
	seen[v] = true
	var leads []*ir.Value // the other values that then lead to the block
	for _, user := range v.AppendUsers(nil) {
		switch {
		case derives(user), user.Op == ir.OpLoad && v.Op == ir.OpAlloca:
			leads = append(leads, user)
		case user.Op == ir.OpStore && user.Arg(1) == v:
			for _, holder := range origins(user.Arg(0)) {
				if !seen[holder] && holder.Op != ir.OpAlloca && holder.Op != ir.OpConst && !c.allocates(holder) {
					return true
				}
				leads = append(leads, holder)
			}
		case user.IsCall() && user.Call().Target() != nil:
			for i, param := range user.Call().Target().Params {
				if i < user.Call().NumArgs() && user.Call().Arg(i) == v {
					leads = append(leads, param)
				}
			}
		}
	}
	return slices.ContainsFunc(leads, func(w *ir.Value) bool { return w.Op != ir.OpConst && c.isRemembered(w, seen) })
}
