package legalize

import "github.com/irwasm/irwasm/ir"

// A small aggregate is a bundle of its fields. It is a real struct only where
// it crosses the edge of the function, as several wasm results.

func addAggregateRules(t *ruleTable) {
	t.set((*lowering).extractValue, ir.OpExtractValue)
	t.set((*lowering).insertValue, ir.OpInsertValue)
	t.set((*lowering).unpackResults, ir.OpCall, ir.OpInvoke, ir.OpLandingPad)
	t.set((*lowering).packResults, ir.OpRet, ir.OpResume)
}

func hasResults(v *ir.Value) bool { return v.IsCall() || v.Op == ir.OpLandingPad }

func isExit(v *ir.Value) bool { return v.Op == ir.OpRet || v.Op == ir.OpResume }

func isMustTail(v *ir.Value) bool { return v.Op == ir.OpCall && v.Call().Tail == ir.TailMust }

// isLegalStructUse reports whether v is one of the ways in which a struct may stay.
func isLegalStructUse(v *ir.Value) bool {
	switch {
	case v.Op == ir.OpExtractValue:
		return hasResults(v.Arg(0))
	case isExit(v):
		return isMustTail(v.Arg(0)) || isResultChain(v.Arg(0))
	case !hasResults(v) || !v.Type.IsAggregate():
		return false
	}
	for use := range v.Uses() {
		if use.User().Op != ir.OpExtractValue {
			return isMustTail(v)
		}
	}
	return true
}

// isResultChain reports whether v ends a chain that sets each field once, in order.
func isResultChain(v *ir.Value) bool {
	for i := v.Type.NumParts() - 1; i >= 0; i-- {
		if v.Op != ir.OpInsertValue || v.Imm != uint64(i) {
			return false
		}
		v = v.Arg(0)
	}
	return v.IsUndefined()
}

// isResultChainLink reports whether v is an insertvalue on its way out of the
// function. Whether the chain is complete is asked of the exit. A pass
// rebuilds even a legal chain, as it meets the links before it knows that.
func isResultChainLink(v *ir.Value) bool {
	if v.Op != ir.OpInsertValue {
		return false
	}
	user := v.OnlyUser()
	return user != nil && user.Block == v.Block && (isExit(user) || user.Op == ir.OpInsertValue && user.Arg(0) == v)
}

func (l *lowering) extractValue(v *ir.Value) *ir.Value {
	return l.markShared(l.part(v.Arg(0), int(v.Imm)))
}

func (l *lowering) insertValue(v *ir.Value) *ir.Value { return l.withPart(v, int(v.Imm)) }

// hasNativeFields reports whether t is a struct that wasm can pass as several results.
func (l *lowering) hasNativeFields(t *ir.Type) bool {
	for _, field := range t.Fields {
		if l.classOf(field) != native {
			return false
		}
	}
	return t.Kind == ir.KindStruct
}

func (l *lowering) unpackResults(v *ir.Value) *ir.Value {
	if !l.hasNativeFields(v.Type) {
		return l.unsupported(v)
	}
	fields := make([]*ir.Value, len(v.Type.Fields))
	v.ReplaceUses(l.join(v.Type, fields...))
	after := ir.After(v)
	for i := range fields {
		fields[i] = after.Extract(v, int64(i))
	}
	return v
}

func (l *lowering) packResults(v *ir.Value) *ir.Value {
	results := v.Arg(0)
	if !l.hasNativeFields(results.Type) {
		return l.unsupported(v)
	}
	chain := l.f.Poison(results.Type)
	for i, field := range l.parts(results) {
		chain = l.b.Insert(chain, field, int64(i))
	}
	l.b.Clone(v, chain)
	return nil
}
