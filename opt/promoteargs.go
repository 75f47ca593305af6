package opt

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// Values beyond these counts would not stay in registers across the call.
const (
	mostCopiedParts  = 12 // of a byval or inalloca parameter
	mostPointedParts = 3  // behind a plain pointer, where no copy is saved
	mostResultParts  = 4
	mostParameters   = 32
)

// promoteArguments makes a closed function take the values behind a pointer
// parameter instead of the pointer, and return the values that it would
// store through one. It goes from the callees up, so that a struct that is
// only handed on is promoted all the way. It is linear.
//
//	define @f(ptr byval({i32, i32}) %p)   =>   define @f(i32 %p.0, i32 %p.4)
func promoteArguments(o *optimizer) error {
	callers := o.m.FindCallers(o.Pool)
	for _, f := range o.closedFunctions(callers) {
		o.withBody(f, func(c *body) {
			p := argumentPromoter{body: c, calls: callers.Of(f), split: &c.scratch.splitter}
			p.split.f = f
			for i := len(f.Params) - 1; i >= 0; i-- {
				if f.Params[i].Type == ir.Ptr && f.Params[i].IsUsed() {
					p.promoteParameter(i)
				}
			}
		})
	}
	return nil
}

type argumentPromoter struct {
	*body
	calls []*ir.Value
	split *splitter
}

func (p *argumentPromoter) promoteParameter(i int) {
	param, s := p.f.Params[i], p.split
	o, size := p.f.ObjectOf(param), int64(foldableOffset)
	if o.Whole {
		size = o.Size
	}
	if !s.collect(param, size) || !s.cut() || len(s.pieces) == 0 || len(p.f.Params)+len(s.pieces) > mostParameters ||
		slices.ContainsFunc(s.pieces, func(part piece) bool { return part.t == nil || !part.t.IsScalar() }) {
		return
	}
	writes := slices.ContainsFunc(s.accesses, func(a access) bool { return !a.reads })
	switch passing := p.f.ParamPassing(i); {
	case passing == ir.ByCopy && len(s.pieces) <= mostCopiedParts,
		passing == ir.InPlace && !writes && len(s.pieces) <= mostCopiedParts && p.readsFirst(param),
		passing == ir.ByPointer && !writes && len(s.pieces) <= mostPointedParts && p.callersPassAllocas(i) &&
			p.readsFirst(param):
		p.passValues(i)
	case passing == ir.ByPointer && writes && o.Fresh && len(s.pieces) <= mostResultParts &&
		p.f.Sig.Result() == ir.Void && p.writesFirst(i):
		p.returnValues(i)
	}
}

// callersPassAllocas reports whether the loads are safe in every caller, and likely to vanish there.
func (p *argumentPromoter) callersPassAllocas(i int) bool {
	for _, v := range p.calls {
		caller, arg := v.Block.Func, v.Arg(i+1)
		if base, _ := splitOffset(caller, arg); base.Op != ir.OpAlloca ||
			!isDereferenceable(caller, arg, p.split.cuts[len(p.split.cuts)-1]) {
			return false
		}
	}
	return true
}

// readsFirst reports whether every read of the parameter comes before anything that may write its memory.
func (p *argumentPromoter) readsFirst(param *ir.Value) bool {
	a := p.aliases()
	l, unread := a.around(param), len(p.split.accesses)
	for _, b := range p.f.Blocks {
		for v := range b.Values() {
			if b == p.f.Entry() && isPlainAccess(v) && slices.ContainsFunc(p.split.accesses, func(r access) bool {
				return r.v == v
			}) {
				unread--
			}
			if unread == 0 || v.Access()&ir.Writes != 0 && a.mayWrite(v, l) {
				return unread == 0
			}
		}
	}
	return true
}

// writesFirst reports whether each piece is written before it is read or the function
// returns, and whether no caller could see it half done, after an exception or a longjmp.
func (p *argumentPromoter) writesFirst(i int) bool {
	if !p.f.Attrs.Has(ir.NoUnwind) || slices.ContainsFunc(p.calls, func(v *ir.Value) bool {
		return v.Op == ir.OpInvoke
	}) {
		return false
	}
	s := p.split
	accesses := make(map[*ir.Value]access, len(s.accesses))
	for _, a := range s.accesses {
		accesses[a.v] = a
	}
	all := lowBits(len(s.pieces))
	written := make([]uint64, p.f.NumBlocks())
	for _, b := range p.f.Blocks {
		var sure uint64
		if len(b.Preds) > 0 {
			sure = all
		}
		for _, e := range b.Preds {
			if e.Block.ID < b.ID {
				sure &= written[e.Block.ID]
			} else if !p.dominators().Dominates(b, e.Block) {
				sure = 0
			}
		}
		for v := range b.Values() {
			// a half-made result is worthless
			if v.IsCall() && !v.AlwaysContinues() && !p.f.Attrs.Param(i).Has(ir.SRet) {
				return false
			}
			if a, ok := accesses[v]; ok {
				first := slices.IndexFunc(s.pieces, func(part piece) bool { return part.end > a.start })
				parts := lowBits(len(s.covered(a))) << max(first, 0)
				if a.reads && parts&^sure != 0 {
					return false
				}
				sure |= parts
			}
		}
		if written[b.ID] = sure; b.Last().Op == ir.OpRet && sure != all {
			return false
		}
	}
	return true
}

// privatize moves the accesses of the parameter to slots, and returns the pieces.
func (p *argumentPromoter) privatize() []piece {
	s := p.split
	s.slots = s.slots[:0]
	s.rewrite(ir.AtStart(p.f.Entry()), 0)
	s.queue = s.queue[:0]
	return s.pieces
}

func (p *argumentPromoter) otherParameters(i int) (before, after []parameter) {
	for k := range p.f.Params {
		if k < i {
			before = append(before, keptParameter(p.f, k))
		} else if k > i {
			after = append(after, keptParameter(p.f, k))
		}
	}
	return before, after
}

func (p *argumentPromoter) passValues(i int) {
	pieces := p.privatize()
	values := make([]*ir.Value, len(pieces))
	for k, part := range pieces {
		values[k] = p.f.NewParam(part.t)
		at := ir.After(part.slot)
		at.Store(part.slot, values[k], 0)
	}
	p.promote(p.split.slots)
	params, after := p.otherParameters(i)
	for k, part := range pieces {
		if values[k].IsUsed() {
			params = append(params,
				parameter{value: values[k], old: -1, argument: func(b *ir.Builder, call ir.Call) *ir.Value {
					address := b.Field(call.Arg(i), part.start)
					return b.Load(part.t, address, alignmentOf(b.Func, address))
				}})
		}
	}
	if p.Remarks != nil && p.f.ParamPassing(i) != ir.ByPointer {
		p.Remarks.Unpass(p.calls, i,
			fmt.Sprintf("is not copied: the callee takes %d of its parts as values", len(params)-i))
	}
	p.changeSignature(p.f, p.calls, append(params, after...), p.f.Sig.Result())
}

func (p *argumentPromoter) returnValues(i int) {
	pieces := p.privatize()
	types := make([]*ir.Type, len(pieces))
	for k, part := range pieces {
		types[k] = part.t
	}
	result := p.m.Layout.Struct(types, false)
	for _, b := range p.f.Blocks {
		if ret := b.Last(); ret.Op == ir.OpRet {
			at, whole := ir.Before(ret), p.f.Poison(result)
			for k, part := range pieces {
				whole = at.Insert(whole, at.Load(part.t, part.slot, 0), int64(k))
			}
			ret.SetArgs(whole)
		}
	}
	p.promote(p.split.slots)
	for _, v := range p.calls {
		v.Type = result
		at := ir.After(v)
		for k, part := range pieces {
			address := at.Field(v.Arg(i+1), part.start)
			at.Store(address, at.Extract(v, int64(k)), alignmentOf(at.Func, address))
		}
	}
	for k := 0; p.Remarks != nil && k < len(p.calls); k++ {
		p.Remarks.Printf(p.calls[k].Pos, "@%s returns %d values instead of writing through argument %d",
			p.f.Name, len(pieces), p.Remarks.Number(p.f, i))
	}
	before, after := p.otherParameters(i)
	p.changeSignature(p.f, p.calls, append(before, after...), result)
}
