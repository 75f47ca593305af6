package text

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// A callee is a value, the name of an intrinsic or inline assembly.
type callee struct {
	value            *ir.Value
	intrinsic        string
	asm, constraints string
}

// callInstruction reads a call or invoke after its first word.
func (p *parser) callInstruction(op ir.Op, word string) *ir.Value {
	tail := ir.TailNone
	if word != op.String() {
		tail = ir.Tail(slices.Index(tailNames[:], word))
		p.expectWord("call")
	}
	flags := p.flags()
	conv := p.convention()
	sig := p.result()
	target := p.callee()
	p.values, p.types, p.params = append(p.values[:0], target.value), p.types[:0], p.params[:0]
	p.arguments()
	if sig.Kind != ir.KindFunc {
		sig = p.b.FuncType(sig, p.types, false)
	}
	p.group = normal.Group{}
	for (p.kind != tokWord || !p.endsCall()) && p.funcAttr(&p.group) {
	}
	p.attrs.Func, p.attrs.Params = p.group.Set, p.params
	bundles := p.bundles()
	if target.intrinsic == normal.RethrowIntrinsic {
		p.rethrow(op, bundles)
		return nil
	}
	if target.value == nil {
		if op == ir.OpInvoke {
			p.b.Fail("unsupported invoke of an intrinsic or of inline asm")
		}
		return p.callBuiltin(&target, sig.Result(), flags)
	}
	v := p.b.Emit(op, sig.Result(), p.values...)
	v.Aux = p.b.Site(sig, &p.attrs, conv, tail)
	if flags != 0 {
		v.Flags = flags & normal.AllowedFlags(op, v.Type)
	}
	if op == ir.OpInvoke {
		p.expectWord("to")
		v.Block.AddEdge(p.successor())
		p.expectWord("unwind")
		v.Block.AddEdge(p.successor())
	}
	p.b.ApplyBundles(v, bundles)
	return v
}

// endsCall reports whether the current word is no attribute. On a new line only a
// known one counts, so that a misspelled instruction is reported as such.
func (p *parser) endsCall() bool {
	return p.text == "to" || opcodes.get(p.text).form != formUnknown ||
		p.startsLine() && normal.FuncAttr(p.text) == 0 && p.text != "memory" && p.text != "preallocated"
}

func (p *parser) callee() (c callee) {
	switch {
	case p.kind == tokGlobal && normal.IsReserved(p.text):
		c.intrinsic = p.text
		p.next()
	case p.acceptWord("asm"):
		for p.accept(tokWord) {
		}
		c.asm = p.stringLiteral()
		p.expect(',')
		c.constraints = p.stringLiteral()
	default:
		c.value = p.value(p.b.PointerType(p.space))
	}
	return c
}

// arguments pushes each argument on p.values, p.types and p.params. It leaves out metadata.
func (p *parser) arguments() {
	p.option = ""
	p.expect('(')
	for first := true; p.more(')', first); first = false {
		switch {
		case p.acceptWord("..."): // a musttail call forwards the variadic arguments
		case p.is("metadata"):
			for p.kind != ',' && p.kind != ')' && p.kind != tokEnd {
				if p.kind == tokString && p.option == "" {
					p.option = p.text
				}
				p.skip()
			}
		default:
			v := p.value(p.parameter())
			p.values = append(p.values, v)
		}
	}
}

func (p *parser) bundles() (bundles []normal.Bundle) {
	if !p.accept('[') {
		return nil
	}
	for p.more(']', len(bundles) == 0) {
		b := normal.Bundle{Tag: p.stringLiteral()}
		for p.expect('('); p.more(')', len(b.Args) == 0); {
			b.Args = append(b.Args, p.operand())
		}
		bundles = append(bundles, b)
	}
	return bundles
}

func (p *parser) callBuiltin(target *callee, result *ir.Type, flags ir.Flags) *ir.Value {
	args := p.values[1:]
	if target.intrinsic == "" {
		return p.b.Asm(target.asm, target.constraints, result, args)
	}
	in := p.intrinsics[target.intrinsic]
	if in == nil { // LLVM lets an intrinsic go undeclared
		in = normal.FindIntrinsic(target.intrinsic)
	}
	if p.call.Option == nil {
		p.call.Option = func() string { return p.option }
	}
	p.call = normal.Call{
		Name: target.intrinsic, Result: result, Args: args, Attrs: &p.attrs, Group: &p.group,
		Flags: flags, Option: p.call.Option,
	}
	return p.b.CallIntrinsic(in, &p.call)
}
