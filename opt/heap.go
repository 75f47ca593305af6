package opt

import (
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// A heapRole is what a call does with the heap, where the language lets a compiler leave it out.
type heapRole uint8

const (
	allocates heapRole = 1 + iota
	allocatesZeros
	frees
)

// roleOf knows the functions of C, those that C++'s new and delete expressions call, and Rust's global allocator.
func (o *optimizer) roleOf(call ir.Call) heapRole {
	if call.Callee == nil {
		return 0
	}
	name, n := call.Callee.Name, call.NumArgs()
	inC, inCxx := func() bool { return o.library[call.Callee] && !call.Has(ir.NoBuiltin) }, call.Attrs.Has(ir.Builtin)
	// A pass may have dropped parameters, so their number counts.
	switch {
	case name == "malloc" && inC(), inCxx && n == 1 && (name == "_Znwm" || name == "_Znam"),
		n == 2 && strings.HasSuffix(name, "__rust_alloc"):
		return allocates
	case name == "calloc" && inC(), n == 2 && strings.HasSuffix(name, "__rust_alloc_zeroed"):
		return allocatesZeros
	case name == "free" && inC(), inCxx && n == 1 && (name == "_ZdlPv" || name == "_ZdaPv"),
		inCxx && n == 2 && (name == "_ZdlPvm" || name == "_ZdaPvm"),
		n == 3 && strings.HasSuffix(name, "__rust_dealloc"):
		return frees
	}
	return 0
}

func isRustAllocator(name string) bool {
	return strings.HasSuffix(name, "__rust_alloc") || strings.HasSuffix(name, "__rust_alloc_zeroed") ||
		strings.HasSuffix(name, "__rust_dealloc")
}

// isFreeOf reports whether v ends the life of the allocation that p is the start of.
func (o *optimizer) isFreeOf(v, p *ir.Value) bool {
	return v.Op == ir.OpCall && v.NumArgs() > 1 && v.Arg(1) == p && v.Type == ir.Void && o.roleOf(v.Call()) == frees
}

const (
	largestLocalAllocation = 128 // bytes
	heapAlign              = 4   // 16 bytes: what malloc and new give
)

// keepOffHeap makes an alloca of an allocation that is freed and never leaves the function, if it
// can then become registers or nothing reads it. It is linear in the uses.
func (s *simplifier) keepOffHeap(call ir.Call) *ir.Value {
	v, role := call.Value, s.roleOf(call)
	if role != allocates && role != allocatesZeros {
		return nil
	}
	use, ok := s.localUseOf(v)
	size, small := smallSizeOf(call)
	// A C program may well ask whether a large allocation fails.
	if !ok || len(use.ends) == 0 || !small && s.library[call.Callee] && use.tested ||
		use.read && (!small || use.indexed) {
		return nil
	}
	if v.Op == ir.OpInvoke {
		s.reshaped = true
		v.InvokeToCall()
		return v
	}
	if !use.read {
		for _, write := range use.writes {
			s.remove(write)
		}
		size = 1
	}
	for _, end := range use.ends {
		at := ir.Before(end)
		at.Emit(ir.OpLifetimeEnd, ir.Void, v)
		s.remove(end)
	}
	slot := s.b.Slot(size, heapAlign)
	if s.b.Emit(ir.OpLifetimeStart, ir.Void, slot); role == allocatesZeros {
		s.b.MemSet(slot, heapAlign, s.f.Zero(ir.I8), size)
	}
	return slot
}

// smallSizeOf returns the size of an allocation, and reports whether that is a small constant.
func smallSizeOf(call ir.Call) (size int64, small bool) {
	for i := range call.NumArgs() {
		if x := call.Arg(i); !x.IsWordConst() || x.Imm == 0 || x.Imm > largestLocalAllocation {
			return 0, false
		}
	}
	size, second := call.Arg(0).Int(), call.Arg(call.NumArgs()-1).Int()
	if call.Callee.Name == "calloc" {
		size *= second
	} else if call.NumArgs() == 2 && second > 1<<heapAlign {
		return 0, false
	}
	return size, size <= largestLocalAllocation
}

// A localUse is all that is done with an allocation.
type localUse struct {
	writes, ends          []*ir.Value
	read, indexed, tested bool
}

// localUseOf reports whether an allocation is only accessed in place, tested for null and freed.
// No phi carries it then, so it cannot outlive an iteration of a loop.
func (s *simplifier) localUseOf(allocation *ir.Value) (use localUse, ok bool) {
	var small [16]*ir.Value
	pointers := append(small[:0], allocation)
	for i := 0; i < len(pointers); i++ {
		for u := range pointers[i].Uses() {
			switch v := u.User(); {
			case isVolatile(v):
				return use, false
			case v.Op == ir.OpPtrAdd:
				pointers, use.indexed = append(pointers, v), use.indexed || !v.Arg(1).IsWordConst()
			case v.Op == ir.OpLoad, isCopy(v) && u.Index() == 1:
				use.read = true
			case isPlainAccess(v) && u.Index() == 0:
				use.writes = append(use.writes, v)
			case i == 0 && v.Op == ir.OpICmp && v.Pred.IsEquality() && v.Arg(1).IsZero():
				use.tested = true
			case u.Index() == 1 && s.isFreeOf(v, allocation):
				use.ends = append(use.ends, v)
			default:
				return use, false
			}
		}
	}
	return use, true
}
