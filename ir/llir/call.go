package llir

import (
	ll "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/value"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

var tails = map[enum.Tail]ir.Tail{
	enum.TailTail: ir.TailMay, enum.TailMustTail: ir.TailMust, enum.TailNoTail: ir.TailNever,
}

func (c *converter) invoke(term *ll.TermInvoke) *ir.Value {
	return c.call(ir.OpInvoke, &ll.InstCall{
		Callee: term.Invokee, Args: term.Args, CallingConv: term.CallingConv,
		ReturnAttrs: term.ReturnAttrs, FuncAttrs: term.FuncAttrs, OperandBundles: term.OperandBundles,
	}, c.target(term.NormalRetTarget), c.target(term.ExceptionRetTarget))
}

// call converts a call, or an invoke with its successors.
func (c *converter) call(op ir.Op, call *ll.InstCall, successors ...*ir.Block) *ir.Value {
	callee := unwrap(c, call.Callee, "the callee")
	calleeType := c.calleeType(callee)
	result, group := c.convertType(calleeType.RetType), c.funcAttrs(call.FuncAttrs)
	attrs := &ir.Attrs{Func: group.Set, Result: c.resultAttrs(call.ReturnAttrs, result)}
	args := c.arguments(call.Args, attrs)
	flags := flagsOf(call.FastMathFlags)

	f, _ := callee.(*ll.Func)
	intrinsic, isIntrinsic := c.intrinsics[f]
	asm, isAsm := callee.(*ll.InlineAsm)
	if (isIntrinsic || isAsm) && result != ir.Void {
		c.b.CheckValueType(result)
	}
	switch {
	case isIntrinsic && f.GlobalName == normal.RethrowIntrinsic:
		c.rethrow(call.OperandBundles, successors)
		return nil
	case (isIntrinsic || isAsm) && op == ir.OpInvoke:
		c.b.Fail("unsupported invoke of an intrinsic or of inline asm")
	case isAsm:
		return c.b.Asm(asm.Asm, asm.Constraint, result, args)
	case isIntrinsic:
		return c.b.CallIntrinsic(intrinsic, &normal.Call{
			Name: f.GlobalName, Result: result, Args: args, Attrs: attrs, Group: group, Flags: flags,
			Option: func() string { return firstMetadataString(call.Args) },
		})
	}

	sig := c.callType(c.convertType(calleeType), args, f != nil)
	v := withFlags(c.b.Emit(op, result, append([]*ir.Value{c.value(callee)}, args...)...), flags)
	v.Aux = c.b.Site(sig, attrs, c.convention(call.CallingConv), tails[call.Tail])
	for _, successor := range successors {
		v.Block.AddEdge(successor)
	}
	c.b.ApplyBundles(v, c.bundles(call.OperandBundles))
	return v
}

func (c *converter) bundles(list []*ll.OperandBundle) (bundles []normal.Bundle) {
	for _, bundle := range list {
		c.require(bundle, "an operand bundle")
		bundles = append(bundles, normal.Bundle{Tag: bundle.Tag, Args: c.values(bundle.Inputs...)})
	}
	return bundles
}

func (c *converter) rethrow(bundles []*ll.OperandBundle, successors []*ir.Block) {
	var next, unwind *ir.Block
	if len(successors) > 0 {
		next, unwind = successors[0], successors[1]
	}
	c.b.Rethrow(c.bundles(bundles), next, unwind)
}

// arguments converts all but metadata, and appends their attributes to attrs.Params.
func (c *converter) arguments(list []value.Value, attrs *ir.Attrs) (args []*ir.Value) {
	for _, source := range list {
		var own []ll.ParamAttribute
		source = unwrap(c, source, "an argument")
		if arg, ok := source.(*ll.Arg); ok {
			source, own = arg.Value, arg.Attrs
		}
		if _, ok := source.(*metadata.Value); !ok {
			v := c.value(source)
			args, attrs.Params = append(args, v), append(attrs.Params, c.paramAttrs(own, source, v.Type))
		}
	}
	return args
}

func metadataArguments(args []value.Value) (nodes []any) {
	for _, arg := range args {
		if wrapped, ok := arg.(*metadata.Value); ok && wrapped != nil && !isNil(wrapped.Value) {
			nodes = append(nodes, wrapped.Value)
		}
	}
	return nodes
}

func firstMetadataString(args []value.Value) string {
	for _, node := range metadataArguments(args) {
		if s, ok := node.(*metadata.String); ok {
			return s.Value
		}
	}
	return ""
}

// callType checks the arguments against the callee's type, and returns the type of the call.
// As in the text that llir prints, a direct call may pass integers of other widths:
// a later stage adapts it, and warns.
func (c *converter) callType(callee *ir.Type, args []*ir.Value, direct bool) *ir.Type {
	params := append([]*ir.Type(nil), callee.Params()...)
	if len(args) < len(params) || len(args) > len(params) && !callee.Variadic {
		c.b.Fail("the callee has type %s, but the call has %d arguments", callee, len(args))
	}
	for i, param := range params {
		if t := args[i].Type; direct && t.IsWord() && param.IsWord() {
			params[i] = t
		} else if t != param {
			c.b.Fail("argument %d has type %s, but the callee takes %s", i, t, param)
		}
	}
	return c.b.FuncType(callee.Result(), params, callee.Variadic)
}
