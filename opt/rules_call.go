package opt

import "github.com/irwasm/irwasm/ir"

func simplifyCall(s *simplifier, v *ir.Value) *ir.Value {
	call := v.Call()
	switch {
	case call.Tail == ir.TailMust:
		return nil
	case call.Has(ir.NoReturn) && v.Op == ir.OpCall && v.Next().Op != ir.OpUnreachable:
		s.truncate(v.Next())
		return v
	case v.Op == ir.OpInvoke && (call.Has(ir.NoUnwind) || onlyResumes(v)):
		s.reshaped = true
		v.InvokeToCall()
		return v
	}
	if i := call.ReturnedArg(); i >= 0 && v.IsUsed() && !s.lowered {
		v.ReplaceUses(call.Arg(i))
		return v
	}
	if v.Type == ir.Ptr && !s.lowered {
		if w := s.keepOffHeap(call); w != nil {
			return w
		}
	}
	if call.Callee != nil && !call.Callee.IsDefined() {
		return s.simplifyLibraryCall(call)
	}
	return nil
}

// editCall gives a call its own copy of its description, to be changed. The copy
// makes no claim that the call is a tail call, which other arguments could falsify.
func editCall(v *ir.Value) *ir.CallSite {
	site := *v.Call().CallSite
	site.Attrs = site.Attrs.Clone(v.NumArgs() - 1)
	if site.Tail == ir.TailMay {
		site.Tail = ir.TailNone
	}
	v.Aux = &site
	return &site
}
