package wasm32

// A thunk is a variadic function that hands whatever it was given to another in
// a musttail call. Native code calls it with any signature; wasm checks them. So
// a thunk gets a clone for each signature that may reach it, and an
// indirect call first asks a helper whether its callee is a thunk:
//
//	call i32 %f(ptr %this, i64 %x)
//
// becomes
//
//	%g = call ptr @thunk.pick(ptr %f) ; %f == @thunk ? @thunk.clone : %f
//	call i32 %g(ptr %this, i64 %x)

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// isThunk reports whether f forwards its variadic arguments without looking at them.
func isThunk(f *ir.Function) bool {
	if !f.Sig.Variadic || !slices.ContainsFunc(f.Blocks, forwards) {
		return false
	}
	for _, b := range f.Blocks {
		for v := range b.Values() {
			if v.Op == ir.OpVAStart {
				return false
			}
		}
	}
	return true
}

// forwards reports whether b ends in a call that passes on variadic arguments.
func forwards(b *ir.Block) bool {
	call := b.MustTailCall()
	return call != nil && call.Call().Sig.Variadic && b.Func.Sig.Variadic
}

// A callShape is what a thunk must know of a call to forward it.
type callShape struct {
	sig        *ir.Type
	extensions string // a byte for the result and for each parameter
}

type thunkClone struct {
	thunk *ir.Function
	shape callShape
}

type thunkCloner struct {
	module  *ir.Module
	thunks  []*ir.Function
	isThunk map[*ir.Function]bool
	clones  map[thunkClone]*ir.Function
	pickers map[callShape]*ir.Function
}

func cloneThunks(m *ir.Module) {
	c := thunkCloner{m, nil, map[*ir.Function]bool{}, map[thunkClone]*ir.Function{}, map[callShape]*ir.Function{}}
	for _, g := range m.Globals {
		if g.Func != nil && isThunk(g.Func) {
			c.thunks, c.isThunk[g.Func] = append(c.thunks, g.Func), true
		}
	}
	// Clones join the list as it is walked, for they may call thunks too.
	for i := 0; len(c.thunks) > 0 && i < len(m.Globals); i++ {
		if f := m.Globals[i].Func; f != nil {
			for _, b := range f.Blocks {
				for v := range b.Values() {
					if v.IsCall() && (!forwards(b) || v != b.MustTailCall()) {
						c.redirect(v)
					}
				}
			}
		}
	}
}

// redirect makes a call reach the clone for its shape in place of a thunk.
func (c *thunkCloner) redirect(v *ir.Value) {
	call, target := v.Call(), targetOf(v)
	if target != nil && !c.isThunk[target] || v.Arg(0).Type.IsRef() {
		return
	}
	if target != nil && call.Sig.Variadic && call.NumArgs() > 0 && takesInPlace(v, call.NumArgs()) {
		// A function that takes a block has it as a fixed parameter.
		editSite(v, func(site *ir.CallSite) { site.Sig = ir.Func(v.Type, argTypes(v), false) })
		call = v.Call()
	}
	shape, b := shapeOf(call), ir.Before(v)
	if target == nil {
		if picker := c.picker(shape); picker != nil {
			v.SetArg(0, b.CallFunc(picker, v.Arg(0)))
		}
	} else if needsClone(target, call.Sig) {
		v.SetArg(0, b.Func.Address(&c.clone(target, shape).Global, 0))
	}
}

func argTypes(call *ir.Value) []*ir.Type {
	types := make([]*ir.Type, call.NumArgs()-1)
	for i := range types {
		types[i] = call.Arg(i + 1).Type
	}
	return types
}

func shapeOf(call ir.Call) callShape {
	exts := []byte{byte(call.Attrs.Result.Set & extensions)}
	for i := range call.Sig.Params() {
		exts = append(exts, byte(call.ArgAttrs(i).Set&extensions))
	}
	return callShape{call.Sig, string(exts)}
}

// needsClone reports whether a call of type t can reach the thunk, but not as it is.
func needsClone(thunk *ir.Function, t *ir.Type) bool {
	fixed := thunk.Sig.Params()
	return t != thunk.Sig && len(t.Params()) >= len(fixed) && slices.Equal(t.Params()[:len(fixed)], fixed)
}

// picker returns the function that maps each thunk to its clone for a shape, or nil if none needs one.
func (c *thunkCloner) picker(shape callShape) *ir.Function {
	picker, known := c.pickers[shape]
	if known || !slices.ContainsFunc(c.thunks, func(f *ir.Function) bool { return needsClone(f, shape.sig) }) {
		c.pickers[shape] = picker
		return picker
	}
	picker, b := define(c.module, "thunk.pick", ir.Ptr, ir.Ptr)
	picked := picker.Params[0]
	for _, thunk := range c.thunks {
		if needsClone(thunk, shape.sig) {
			isThunk := b.ICmp(ir.EQ, picker.Params[0], picker.Address(&thunk.Global, 0))
			picked = b.Select(isThunk, picker.Address(&c.clone(thunk, shape).Global, 0), picked)
		}
	}
	b.Ret(picked)
	c.pickers[shape] = picker
	return picker
}

func (c *thunkCloner) clone(thunk *ir.Function, shape callShape) *ir.Function {
	key := thunkClone{thunk, shape}
	if f := c.clones[key]; f != nil {
		return f
	}
	// Memory arguments are plain pointers here: the caller makes any copy.
	attrs := &ir.Attrs{Result: ir.ParamAttrs{Set: ir.Attr(shape.extensions[0])}}
	for _, ext := range []byte(shape.extensions[1:]) {
		attrs.Params = append(attrs.Params, ir.ParamAttrs{Set: ir.Attr(ext)})
	}
	f := c.module.NewFunction(thunk.Name, shape.sig)
	f.Linkage, f.Pos, f.Attrs, f.Conv = ir.Internal, thunk.Pos, attrs, thunk.Conv
	f.CPU, f.Features, f.Personality = thunk.CPU, thunk.Features, thunk.Personality
	c.clones[key] = f
	copyBody(f, thunk)
	for i, b := range f.Blocks {
		ret, result := b.Last(), f.Poison(f.Sig.Result())
		if forwards(thunk.Blocks[i]) {
			result = b.MustTailCall()
			for _, extra := range f.Params[len(thunk.Params):] {
				result.AddArg(extra)
			}
			result.Type, result.Aux = f.Sig.Result(), &ir.CallSite{
				Sig: f.Sig, Attrs: attrs, Conv: f.Conv, Tail: ir.TailMust,
			}
		} else if ret.Op != ir.OpRet || f.Sig.Result() == thunk.Sig.Result() {
			continue
		}
		if ret.SetArgs(); result.Type != ir.Void {
			ret.SetArgs(result)
		}
	}
	return f
}

// copyBody gives f the body of from, whose parameters are the first of f's.
func copyBody(f, from *ir.Function) {
	blocks, values := make([]*ir.Block, from.NumBlocks()), make([]*ir.Value, from.NumValues())
	for _, b := range from.Blocks {
		blocks[b.ID] = f.NewBlock()
		at := ir.AtEnd(blocks[b.ID])
		for v := range b.Values() {
			values[v.ID] = at.Clone(v, make([]*ir.Value, v.NumArgs())...)
		}
	}
	for i, p := range from.Params {
		values[p.ID] = f.Params[i]
	}
	for _, b := range from.Blocks {
		for _, e := range b.Succs {
			blocks[b.ID].AddEdge(blocks[e.Block.ID])
		}
	}
	for _, b := range from.Blocks {
		for v := range b.Values() {
			for i, arg := range v.Args() {
				if v.Op == ir.OpPhi { // the copy's predecessors may be in another order
					i = blocks[b.Pred(i).ID].Succs[b.Preds[i].Index].Index
				}
				if arg.IsConstant() {
					values[arg.ID] = f.Import(arg)
				}
				values[v.ID].SetArg(i, values[arg.ID])
			}
		}
	}
}
