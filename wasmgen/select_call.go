package wasmgen

import (
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// checkSignature reports a function type that the target cannot express.
func (g *generator) checkSignature(sig *ir.Type, pos ir.Pos) {
	result := sig.Result()
	ok := result == ir.Void || valType(result) != 0 || result.Kind == ir.KindStruct
	for _, list := range [...][]*ir.Type{sig.Params(), result.Fields} {
		for _, t := range list {
			ok = ok && valType(t) != 0
		}
	}
	if !ok || sig.Variadic {
		g.failf(pos, "WebAssembly has no function type like %s", sig)
	} else if len(result.Fields) > 1 && !g.Features.Has(feature.MultiValue) {
		g.failf(pos, "returning %s needs the feature multivalue", result)
	}
}

// returnsArg is the imm of a call node whose result is its operand i.
func returnsArg(i int) int64 { return int64(i) + 1 }

// call adds a call that may have any effect.
func (g *generator) call(callee ref, sig *ir.Type, args []ref) ref {
	if g.nodes[callee].typ == wasm.FuncRef {
		return g.callReference(callee, sig, args)
	}
	var r ref
	if target := g.functionAt(callee); target != nil &&
		(target.Sig == sig || funcType(target.Sig).Equal(funcType(sig))) {
		r = g.effect(writes, wasm.Call, valType(sig.Result()), args...)
		g.nodes[r].sym = g.nodes[callee].sym
	} else {
		// Through the table, a call of the wrong type validates and traps only when it is reached.
		r = g.effect(writes, wasm.CallIndirect, valType(sig.Result()), append(args, callee)...)
		g.nodes[r].sym = g.signatureOf(sig)
	}
	return r
}

// signatureOf returns an index into body.signatures. Equal types mostly share one, so that equal calls look alike.
func (g *generator) signatureOf(sig *ir.Type) symbolRef {
	const recent = 16
	list := g.out.signatures
	for i := len(list) - 1; i >= max(len(list)-recent, 0); i-- {
		if list[i] == sig {
			return symbolRef(i)
		}
	}
	g.out.signatures = append(list, sig)
	return symbolRef(len(list))
}

// functionAt returns the function whose address r is, or nil.
func (g *generator) functionAt(r ref) *ir.Function {
	switch n := &g.nodes[r]; {
	case n.op != opFuncAddr:
		return nil
	case n.sym <= firstHelper:
		return g.out.helpers[firstHelper-n.sym]
	default:
		return aliasee(g.module.Globals[n.sym-1]).Global.Func
	}
}

func (g *generator) selectCall(v *ir.Value) {
	c, s := v.Call(), &g.selection
	g.checkSignature(c.Sig, v.Pos)
	s.args = s.args[:0]
	for i := range c.NumArgs() {
		s.args = append(s.args, g.use(c.Arg(i)))
	}
	r := g.call(g.use(v.Arg(0)), c.Sig, s.args)
	if c.Tail == ir.TailMust {
		g.makeTailCall(v, r)
		return
	}
	if n := &g.nodes[r]; g.Optimize {
		if !v.HasEffect() && !v.Arg(0).Type.IsRef() {
			// Any call may use the table through which a funcref is called.
			if n.effects = 0; v.Access() != 0 || g.References {
				n.effects = reads
			}
		}
		if n.typ != 0 && !isNarrow(v.Type) {
			n.imm = returnsArg(c.ReturnedArg())
		}
	}
	for _, t := range v.Type.Fields {
		g.node(opResult, valType(t), r)
	}
	g.defineInRange(v, r)
}

// makeTailCall ends the block with the call r, in place of the return that follows it.
func (g *generator) makeTailCall(v *ir.Value, r ref) {
	if !g.Features.Has(feature.TailCall) {
		g.failf(v.Pos, "a musttail call needs the feature tail-call")
	}
	if len(v.Block.Succs) > 0 {
		g.failf(v.Pos, "a musttail call must be followed by a return")
	}
	if v.Arg(0).Type.IsRef() && v.Call().NumArgs() > mostTailArguments {
		g.failf(v.Pos, "a musttail call of a funcref can have at most %d arguments", mostTailArguments)
	}
	n := &g.nodes[r]
	n.op, n.typ = n.op+(wasm.ReturnCall-wasm.Call), 0
	g.endBlock(r)
	g.define(v, g.selection.zero)
}

// part returns field i of a struct of results.
func (g *generator) part(v *ir.Value, i int) ref {
	for v.Op == ir.OpInsertValue && v.Imm != uint64(i) {
		v = v.Arg(0)
	}
	switch v.Op {
	case ir.OpInsertValue:
		return g.use(v.Arg(1))
	case ir.OpConstParts:
		return g.use(v.Arg(i))
	case ir.OpCall:
		return g.use(v) + 1 + ref(i)
	}
	return g.constant(valType(v.Type.Fields[i]), 0)
}

func (g *generator) selectExtract(v *ir.Value) {
	if v.Arg(0).Type.Kind != ir.KindStruct {
		g.unsupported(v)
		return
	}
	g.define(v, g.part(v.Arg(0), int(v.Imm)))
}

func (g *generator) selectReturn(v *ir.Value) {
	s := &g.selection
	s.args = s.args[:0]
	for _, result := range v.Args() {
		if result.Type.Kind != ir.KindStruct {
			s.args = append(s.args, g.use(result))
		}
		for i := range result.Type.Fields {
			s.args = append(s.args, g.part(result, i))
		}
	}
	g.endBlock(g.node(wasm.Return, 0, s.args...))
}
