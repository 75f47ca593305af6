package wasm32

// IR for another target steps through a va_list by its own rules, and the C library by wasm32's.
// This file finds out which of the two reads the arguments of each variadic function.

import (
	"github.com/irwasm/irwasm/internal/lazy"
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// readers is a set of those who read variadic arguments.
type readers uint8

const (
	byModule readers = 1 << iota
	byLibrary
)

var listTaker = lazy.Regexp(`^v[a-z]*(printf|scanf)$`)

// outsideReaders returns who reads what a function that the module only declares is given.
func (l *lowering) outsideReaders(f *ir.Function) readers {
	_, isStandard := variadicLibraryFunction(f.Name)
	switch {
	case l.InCLibrary != nil && l.InCLibrary(f), l.style.foreign && (isStandard || listTaker().MatchString(f.Name)):
		return byLibrary
	case l.style.foreign: // an object does not say for which target its IR was
		return byModule | byLibrary
	}
	return byModule
}

// findReaders returns the readers of each variadic function, and under nil, of those whose address is taken.
func findReaders(m *ir.Module, outside func(*ir.Function) readers) map[*ir.Function]readers {
	found, callers := map[*ir.Function]readers{}, m.Callers()
	for _, g := range m.Globals {
		f := g.Func
		switch {
		case f == nil || !f.Sig.Variadic:
			continue
		case f.IsDefined():
			found[f] = followLists(f, outside)
		default:
			found[f] = outside(f)
		}
		if callers.IsOpen(f) {
			found[nil] |= found[f]
		}
	}
	return found
}

// A cursor is a value that points at the arguments, or with depth 1 at a va_list that does, and so on.
type cursor struct {
	value *ir.Value
	depth int
}

// followLists follows the va_lists that f starts through memory and into callees.
func followLists(f *ir.Function, outside func(*ir.Function) readers) (found readers) {
	const deepest = 2 // a variable that holds the address of a va_list
	var work []cursor
	seen := map[*ir.Value]bool{}
	follow := func(v *ir.Value, depth int) {
		if depth > deepest || depth > 0 && v.Op == ir.OpGlobal {
			found |= byModule
		} else if !seen[v] {
			seen[v], work = true, append(work, cursor{v, depth})
		}
	}
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.Op == ir.OpVAStart {
				follow(v.Arg(0), 1)
			}
		}
	}
	for len(work) > 0 {
		c := slicex.Pop(&work)
		for use := range c.value.Uses() {
			found |= followUse(use, c.depth, outside, follow)
		}
	}
	return found
}

func followUse(use *ir.Use, depth int, outside func(*ir.Function) readers, follow func(*ir.Value, int)) readers {
	switch v := use.User(); v.Op {
	case ir.OpLoad:
		if depth == 0 {
			return byModule
		}
		follow(v, depth-1)
	case ir.OpStore:
		if use.Index() == 1 {
			follow(v.Arg(0), depth+1)
		}
	case ir.OpVACopy:
		follow(v.Arg(0), depth)
	case ir.OpPhi, ir.OpSelect, ir.OpPtrAdd:
		follow(v, depth)
	case ir.OpCall, ir.OpInvoke:
		switch callee, i := v.Call().Callee, use.Index()-1; {
		case callee != nil && !callee.IsDefined():
			return outside(callee)
		case callee == nil || i < 0 || i >= len(callee.Params):
			return byModule
		default:
			follow(callee.Params[i], depth)
		}
	case ir.OpVAStart, ir.OpLifetimeStart, ir.OpLifetimeEnd, ir.OpICmp:
	default:
		return byModule
	}
	return 0
}
