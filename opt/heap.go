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

// keepOffHeap makes an alloca of a small allocation that is freed and never leaves the
// function, so that it becomes registers or is found dead. It is linear in the uses.
func (s *simplifier) keepOffHeap(call ir.Call) *ir.Value {
	v, role := call.Value, s.roleOf(call)
	if role != allocates && role != allocatesZeros {
		return nil
	}
	for i := range call.NumArgs() { // sizes, or an alignment
		if x := call.Arg(i); !x.IsWordConst() || x.Imm == 0 || x.Imm > largestLocalAllocation {
			return nil
		}
	}
	size := int64(call.Arg(0).Imm)
	if call.Callee.Name == "calloc" {
		size *= int64(call.Arg(1).Imm)
	} else if call.NumArgs() == 2 && call.Arg(1).Imm > 1<<heapAlign {
		return nil
	}
	ends := s.endsOfLocal(v)
	if len(ends) == 0 || size > largestLocalAllocation {
		return nil
	}
	if v.Op == ir.OpInvoke {
		s.reshaped = true
		v.InvokeToCall()
		return v
	}
	for _, end := range ends {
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

// endsOfLocal returns the calls that free an allocation, or nil unless it is otherwise only tested
// for null and accessed in place. No phi carries it, so it cannot outlive an iteration of a loop.
func (s *simplifier) endsOfLocal(allocation *ir.Value) (ends []*ir.Value) {
	var indexed, read bool
	var small [16]*ir.Value
	pointers := append(small[:0], allocation)
	for i := 0; i < len(pointers); i++ {
		for u := range pointers[i].Uses() {
			switch v := u.User(); {
			case isVolatile(v):
				return nil
			case v.Op == ir.OpPtrAdd:
				pointers, indexed = append(pointers, v), indexed || !v.Arg(1).IsWordConst()
			case v.Op == ir.OpLoad, isCopy(v) && u.Index() == 1:
				read = true
			case isPlainAccess(v) && u.Index() == 0, v.Op == ir.OpICmp && v.Pred.IsEquality() && v.Arg(1).IsZero():
			case u.Index() == 1 && s.isFreeOf(v, allocation):
				ends = append(ends, v)
			default:
				return nil
			}
		}
	}
	if indexed && read { // it would stay in the frame, where a deep recursion may have no room
		return nil
	}
	return ends
}
