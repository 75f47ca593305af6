// Package coro splits the coroutines of LLVM's switched-resume kind, which are those of C++20.
//
// A coroutine becomes three functions. The ramp, which keeps its name, runs up to the first suspension.
// NAME.resume and NAME.destroy go on from whichever one the frame names. The frame starts as LLVM's does,
// so a handle may pass to and from code that clang has split:
//
//	resume function, or null when done | destroy function | promise | number of the suspension | what lives on
//
// It comes before the optimizer, which thus knows nothing of coroutines. The time is linear in the
// code, and in the blocks that each value is live in. A module without coroutines costs next to none.
package coro

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// A lowering holds what the functions of one module share.
type lowering struct {
	m           *ir.Module
	intrinsics  map[*ir.Global]string // their names, without prefix and type
	pointerSize int64
	noop        *ir.Variable
	driver      *ir.Function
}

// Lower replaces all of llvm.coro.* in m.
func Lower(m *ir.Module) error {
	l := &lowering{m: m, intrinsics: map[*ir.Global]string{}, pointerSize: m.Layout.SizeOf(ir.Ptr)}
	for _, g := range m.Globals {
		if name, ok := strings.CutPrefix(g.Name, ir.CoroutinePrefix); ok {
			l.intrinsics[g] = strings.TrimSuffix(strings.TrimSuffix(name, ".i32"), ".i64")
		}
	}
	if len(l.intrinsics) == 0 {
		return nil
	}
	for _, f := range m.Definitions() {
		if l.mentioned(&f.Global) == nil {
			continue
		}
		if err := (&coroutine{lowering: l, f: f}).lower(); err != nil {
			return err
		}
	}
	for _, g := range m.Globals {
		if intrinsic := l.mentioned(g); intrinsic != nil {
			return m.Sources.Errorf(g.Pos, "@%s is LLVM's own, and has no address", intrinsic.Name)
		}
	}
	m.RemoveGlobals(func(g *ir.Global) bool { return l.intrinsics[g] != "" })
	return nil
}

// mentioned returns an intrinsic that g refers to, or nil.
func (l *lowering) mentioned(g *ir.Global) (intrinsic *ir.Global) {
	g.References(func(target *ir.Global) {
		if l.intrinsics[target] != "" {
			intrinsic = target
		}
	})
	return intrinsic
}

// shapes has the types that each intrinsic may have, the result first: p is ptr, t a token,
// v void, b i1, i any integer, and c a constant one.
var shapes = map[string]string{
	"id": "tcppp", "alloc": "bt", "size": "i", "align": "i", "begin": "ptp", "frame": "p", "free": "ptp",
	"save": "tp", "suspend": "itc", "end": "vpct bpct bpc", "is_in_ramp": "b",
	"await.suspend.void": "vppp", "await.suspend.bool": "bppp", "await.suspend.handle": "vppp",
	"resume": "vp", "destroy": "vp", "done": "bp", "promise": "ppcc", "noop": "p", "subfn.addr": "ppc",
}

func hasShape(call *ir.Value, shape string) bool {
	if len(shape) != call.NumArgs() {
		return false
	}
	for i, v := range call.Args() {
		if i == 0 {
			v = call
		}
		switch shape[i] {
		case 'i', 'c':
			if !v.Type.IsInt() || shape[i] == 'c' && !v.IsWordConst() {
				return false
			}
		default:
			if v.Type != [...]*ir.Type{ir.Ptr, ir.Token, ir.Void, ir.I1}[strings.IndexByte("ptvb", shape[i])] {
				return false
			}
		}
	}
	return true
}

// A coroutine is a function that calls the intrinsics. Without a begin, it only handles those of others.
type coroutine struct {
	*lowering
	f     *ir.Function
	calls map[string][]*ir.Value // by the name of the intrinsic, in the order of the code

	begin     *ir.Value // stands for the address of the frame
	body      *ir.Block // follows it
	points    []*suspension
	inRamp    map[*ir.Value]bool // each is its operand in the ramp, and the opposite in the other parts
	transfers map[*ir.Value]bool // the calls that resume another coroutine in the place of returning
	stops     map[*ir.Block]bool // at whose end every part but the ramp returns

	frame
}

func (c *coroutine) lower() error {
	if err := c.findCalls(); err != nil {
		return err
	}
	c.lowerHandles()
	c.lowerAwaits()
	switch begins := c.calls["begin"]; {
	case len(begins) > 1:
		return c.errorf(begins[1], "a coroutine has only one @llvm.coro.begin")
	case len(begins) == 1:
		c.begin = begins[0]
		return c.split()
	}
	for _, name := range []string{"suspend", "frame"} {
		for _, v := range c.calls[name] {
			return c.errorf(v, "@llvm.coro.%s needs an @llvm.coro.begin before it", name)
		}
	}
	c.replace("is_in_ramp", func(*ir.Value) *ir.Value { return c.f.Bool(true) })
	// An optimizer has found that it never begins.
	for _, name := range []string{"end", "size", "align", "save", "id"} {
		c.replace(name, func(v *ir.Value) *ir.Value { return c.f.Zero(v.Type) })
	}
	return nil
}

func (c *coroutine) errorf(at *ir.Value, format string, args ...any) error {
	return c.m.Sources.Errorf(at.Pos, format, args...)
}

func (c *coroutine) findCalls() error {
	c.calls, c.transfers, c.stops = map[string][]*ir.Value{}, map[*ir.Value]bool{}, map[*ir.Block]bool{}
	c.inRamp = map[*ir.Value]bool{}
	for _, b := range c.f.Blocks {
		for v := range b.Values() {
			if !v.IsCall() {
				continue
			}
			callee := v.Arg(0).Global()
			name := c.intrinsics[callee]
			fits := func(shape string) bool { return hasShape(v, shape) }
			switch {
			case name == "":
				continue
			case shapes[name] == "":
				return c.errorf(v, "unsupported intrinsic @%s: it is not of the switched-resume kind", callee.Name)
			case !slices.ContainsFunc(strings.Fields(shapes[name]), fits),
				v.Call().Tail == ir.TailMust && name != "resume":
				return c.errorf(v, "wrong arguments or result type for @%s", callee.Name)
			case v.Op == ir.OpInvoke && name != "resume" && name != "destroy" && !strings.HasPrefix(name, "await."):
				return c.errorf(v, "unsupported invoke of @%s", callee.Name)
			}
			c.calls[name] = append(c.calls[name], v)
		}
	}
	return nil
}

// replace puts something else in the place of each call of an intrinsic.
func (c *coroutine) replace(name string, with func(call *ir.Value) *ir.Value) {
	for _, v := range c.calls[name] {
		if v.Type == ir.Void {
			v.Remove()
		} else {
			v.Replace(with(v))
		}
	}
}

// The functions at the start of a frame.
const (
	resumeEntry = iota
	destroyEntry
	numEntries
)

const wordAlign = ir.Align(2)

func partType() *ir.Type { return ir.Func(ir.Void, []*ir.Type{ir.Ptr}, false) }

func (l *lowering) loadEntry(at *ir.Builder, handle *ir.Value, entry int64) *ir.Value {
	return at.Load(ir.Ptr, at.Field(handle, entry*l.pointerSize), wordAlign)
}

// promiseOffset follows from the alignment alone, since code that has only a handle must find the promise.
func (l *lowering) promiseOffset(align ir.Align) int64 { return align.Up(numEntries * l.pointerSize) }

// lowerHandles replaces what needs no knowledge of the coroutine. Frames are always allocated.
func (c *coroutine) lowerHandles() {
	f := c.f
	for entry, name := range [numEntries]string{"resume", "destroy"} {
		for _, v := range c.calls[name] {
			at := ir.Before(v)
			v.SetArg(0, c.loadEntry(&at, v.Arg(1), int64(entry)))
			if entry == resumeEntry {
				c.noteIfTransfer(v)
			}
		}
	}
	c.replace("subfn.addr", func(v *ir.Value) *ir.Value {
		if call := v.OnlyUser(); call != nil && v.Arg(2).IsInt(resumeEntry) && call.Arg(0) == v {
			c.noteIfTransfer(call)
		}
		at := ir.Before(v)
		return c.loadEntry(&at, v.Arg(1), v.Arg(2).Int())
	})
	c.replace("done", func(v *ir.Value) *ir.Value {
		at := ir.Before(v)
		return at.ICmp(ir.EQ, c.loadEntry(&at, v.Arg(1), resumeEntry), f.Zero(ir.Ptr))
	})
	c.replace("promise", func(v *ir.Value) *ir.Value {
		at, offset := ir.Before(v), c.promiseOffset(ir.AlignOf(max(v.Arg(2).Int(), 1)))
		if toHandle := !v.Arg(3).IsZero(); toHandle {
			offset = -offset
		}
		return at.Field(v.Arg(1), offset)
	})
	c.replace("noop", func(*ir.Value) *ir.Value { return f.Address(c.noopFrame(), 0) })
	c.replace("alloc", func(*ir.Value) *ir.Value { return f.Bool(true) })
	c.replace("free", func(v *ir.Value) *ir.Value { return v.Arg(2) })
}

// noteIfTransfer recognizes how clang wrote a symmetric transfer until version 18:
// a resumption just before a suspension.
func (c *coroutine) noteIfTransfer(call *ir.Value) {
	if call.Op != ir.OpCall || call.Call().Sig != partType() {
		return
	}
	next := call.Next()
	for next.Op == ir.OpLifetimeEnd {
		next = next.Next()
	}
	if next.IsCall() && c.intrinsics[next.Arg(0).Global()] == "suspend" {
		c.transfers[call] = true
	}
}

// lowerAwaits calls the wrapper that the front end has put around each await_suspend.
//
//	await.suspend.handle(%awaiter, %frame, @wrapper)   =>   %next = @wrapper(%awaiter, %frame); resume %next
func (c *coroutine) lowerAwaits() {
	for _, kind := range []string{"void", "bool", "handle"} {
		for _, v := range c.calls["await.suspend."+kind] {
			if kind == "handle" {
				v.Type = ir.Ptr
			}
			v.Aux = &ir.CallSite{
				Sig: ir.Func(v.Type, []*ir.Type{ir.Ptr, ir.Ptr}, false), Attrs: &ir.Attrs{Func: v.Call().Attrs.Func},
			}
			if v.SetArgs(v.Arg(3), v.Arg(1), v.Arg(2)); kind == "handle" {
				at := ir.After(v)
				c.transfers[callPart(&at, c.loadEntry(&at, v, resumeEntry), v)] = true
			}
		}
	}
}

func callPart(at *ir.Builder, part, handle *ir.Value) *ir.Value {
	return at.Call(&ir.CallSite{Sig: partType(), Attrs: ir.NoAttrs}, part, handle)
}

// noopFrame returns the frame of a coroutine that does nothing and is never done.
func (l *lowering) noopFrame() *ir.Global {
	if l.noop == nil {
		f := l.m.NewFunction("coro.noop", partType())
		f.Linkage = ir.Internal
		at := ir.AtEnd(f.NewBlock())
		at.Ret()
		l.noop = l.m.NewVariable("coro.noop.frame", numEntries*l.pointerSize, l.m.Layout.AlignOf(ir.Ptr))
		l.noop.Linkage, l.noop.Constant, l.noop.Init = ir.Internal, true, &ir.Data{}
		for entry := range int64(numEntries) {
			l.noop.Init.Relocs = append(l.noop.Init.Relocs,
				ir.Reloc{At: entry * l.pointerSize, Address: ir.Address{Global: &f.Global}})
		}
	}
	return &l.noop.Global
}
