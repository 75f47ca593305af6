package coro

// Writing the parts, and leaving the ramp.

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// A part is NAME.resume or NAME.destroy.
type part struct {
	*region
	outcome int
	f       *ir.Function
	reloads map[*suspension][]*field
}

// notKept are the attributes that may be true of a coroutine as it is written, but not of any function that it becomes.
const notKept = ir.NoMemory | ir.NoReturn | ir.NoRecurse | ir.NoFree | ir.WillReturn

func (c *coroutine) split() error {
	f := c.f
	if err := c.beginFrame(); err != nil {
		return err
	}
	c.ownParameters()
	c.makeEdges()
	f.SortBlocks()
	a := &analysis{
		coroutine: c, search: search{stamps: make([]int, f.NumBlocks())}, dom: f.Dominators(),
		positions: map[*ir.Value]int{}, crosses: map[*ir.Value]bool{},
	}
	for u := range c.begin.Uses() {
		if !a.dom.Dominates(c.body, u.Block()) {
			return c.errorf(u.User(), "this part of the coroutine can be reached without its @llvm.coro.begin")
		}
	}
	a.away, a.parts = c.explore(suspended), []*part{c.newPart(resumed, ".resume"), c.newPart(destroyed, ".destroy")}
	if err := a.findFields(); err != nil {
		return err
	}
	if err := c.finishFrame(); err != nil {
		return err
	}
	a.fillFrame()
	for _, p := range a.parts {
		p.write()
	}
	a.leaveRamp()
	for _, written := range []*ir.Function{f, a.parts[0].f, a.parts[1].f} {
		written.SortBlocks()
		if err := ir.VerifyFunction(c.m, written); err != nil {
			return err
		}
	}
	return nil
}

// ownParameters copies those that lie in the caller's memory, and allows for the others being kept in the frame.
func (c *coroutine) ownParameters() {
	f := c.f
	f.Attrs = f.Attrs.Clone(len(f.Params))
	f.Attrs.Func &^= notKept
	for i, p := range f.Params {
		attrs := &f.Attrs.Params[i]
		attrs.Set &^= ir.NoAlias | ir.NoCapture | ir.CapturedByRetOnly | ir.NoRead | ir.NoWrite
		if attrs.Has(ir.ByVal) {
			at := ir.AtStart(f.Entry())
			at.Pos = f.Pos
			own := at.Alloca(attrs.Size, attrs.Align)
			p.ReplaceUses(own)
			at.MemCopy(own, attrs.Align, p, attrs.Align, attrs.Size)
		}
	}
}

func (c *coroutine) newPart(outcome int, suffix string) *part {
	f := c.m.NewFunction(c.f.Name+suffix, partType())
	f.Linkage, f.Pos, f.Place, f.Personality = ir.Internal, c.f.Pos, c.f.Place, c.f.Personality
	f.CPU, f.Features = c.f.CPU, c.f.Features
	f.Attrs = &ir.Attrs{Func: c.f.Attrs.Func &^ (ir.AlwaysInline | ir.ReturnsTwice)}
	if len(c.transfers) > 0 {
		f.Attrs.Func &^= ir.NoUnwind
	}
	return &part{region: c.explore(outcome), outcome: outcome, f: f, reloads: map[*suspension][]*field{}}
}

// fillFrame stores the parts' addresses, and each value of a variable that a suspension may follow.
// So none is stored after the frame is freed.
func (a *analysis) fillFrame() {
	first := ir.AtStart(a.body)
	first.Pos = a.begin.Pos
	for entry, p := range a.parts {
		offset := int64(entry) * a.pointerSize
		first.Store(first.Field(a.begin, offset), a.f.Address(&p.f.Global, 0), wordAlign)
		if lower := ir.Ptr.StoreSize(); a.pointerSize > lower {
			first.Store(first.Field(a.begin, offset+lower), a.f.Zero(ir.I32), wordAlign)
		}
	}
	a.start()
	for _, p := range a.points {
		a.add(p.branch.Block)
	}
	for len(a.work) > 0 {
		for _, e := range slicex.Pop(&a.work).Preds {
			a.add(e.Block)
		}
	}
	for _, x := range a.fields {
		if x.variable == nil {
			continue
		}
		early := false
		for _, v := range x.alloca.AppendUsers(nil) {
			if v.Op != ir.OpStore || a.stamps[v.Block.ID] != a.stamp {
				continue
			}
			if at := ir.After(v); a.dom.Dominates(a.body, v.Block) {
				at.Store(a.address(&at, a.begin, x), v.Arg(1), a.alignOf(x))
			} else {
				early = true
			}
		}
		if early {
			first.Store(a.address(&first, a.begin, x), first.Load(x.variable, x.alloca, x.alloca.Align), a.alignOf(x))
		}
	}
}

// A copier writes one part.
type copier struct {
	*part
	values  []*ir.Value // by the ID of the original
	blocks  []*ir.Block // likewise
	origins [][]int     // likewise: for each predecessor of the copy, which of the original's it is
	nowhere *ir.Block   // for the edges that the part never takes
	driven  *ir.Value   // see transfer.go
}

func (p *part) write() {
	c := p.c
	w := &copier{
		part: p, values: make([]*ir.Value, c.f.NumValues()), blocks: make([]*ir.Block, c.f.NumBlocks()),
		origins: make([][]int, c.f.NumBlocks()),
	}
	entry := ir.AtEnd(p.f.NewBlock())
	entry.Pos, w.nowhere = p.f.Pos, p.f.NewBlock()
	at := ir.AtEnd(w.nowhere)
	at.Emit(ir.OpUnreachable, ir.Void)
	var blocks []*ir.Block
	for _, b := range c.f.Blocks {
		if p.reached[b.ID] {
			blocks, w.blocks[b.ID] = append(blocks, b), p.f.NewBlock()
		}
	}
	w.enter(&entry)
	for _, b := range blocks {
		w.copyBlock(b)
	}
	for _, b := range blocks {
		for v := range b.Values() {
			w.copyOperands(v)
		}
	}
	for _, b := range blocks {
		if last := b.Last().Prev(); c.transfers[last] {
			w.transfer(w.values[last.ID])
		}
	}
}

// enter writes the entry block, and what each suspension reads back.
func (w *copier) enter(at *ir.Builder) {
	c, frame := w.c, w.f.Params[0]
	w.values[c.begin.ID] = frame
	for _, x := range c.fields {
		if x.variable == nil {
			w.values[x.alloca.ID] = c.address(at, frame, x)
		}
	}
	w.noteIfDriven(at)
	var cases []ir.Case
	targets := []*ir.Block{w.nowhere}
	for _, p := range c.points {
		b := w.blocks[p.outcomes[w.outcome].ID]
		if b == nil {
			continue
		}
		cases, targets = append(cases, ir.Case{Value: uint64(p.number), Succ: len(targets)}), append(targets, b)
		back := ir.AtEnd(b)
		back.Pos = p.branch.Pos
		for _, x := range w.reloads[p] {
			saved := back.Load(x.variable, c.address(&back, frame, x), c.alignOf(x))
			back.Store(w.copyOf(x.alloca), saved, x.alloca.Align)
		}
	}
	at.Switch(at.Load(ir.I32, at.Field(frame, c.numberOffset), wordAlign), cases, targets)
}

func (w *copier) copyBlock(b *ir.Block) {
	to := w.blocks[b.ID]
	at := ir.AtEnd(to)
	for v := range b.Values() {
		switch {
		case v == b.Last() && (w.c.stops[b] || v.Op == ir.OpRet):
			at.Pos = v.Pos
			at.Ret()
			return
		case w.values[v.ID] == nil && !w.c.inRamp[v]:
			w.values[v.ID] = at.Clone(v)
			if name := w.c.f.NameOf(v); name != "" {
				w.f.SetName(w.values[v.ID], name)
			}
		}
	}
	for _, e := range b.Succs {
		if !w.taken[e] {
			to.AddEdge(w.nowhere)
			continue
		}
		to.AddEdge(w.blocks[e.Block.ID])
		w.origins[e.Block.ID] = append(w.origins[e.Block.ID], e.Index)
	}
}

func (w *copier) copyOperands(v *ir.Value) {
	to := w.values[v.ID]
	switch {
	case to == nil || to.Op != v.Op:
	case v.Op == ir.OpPhi:
		for _, i := range w.origins[v.Block.ID] {
			to.AddArg(w.copyOf(v.Arg(i)))
		}
	default:
		args := v.AppendArgs(nil)
		for i, arg := range args {
			args[i] = w.copyOf(arg)
		}
		to.SetArgs(args...)
	}
}

func (w *copier) copyOf(v *ir.Value) *ir.Value {
	switch {
	case v.IsConstant():
		return w.f.Import(v)
	case w.c.inRamp[v]:
		return w.answer(v, w.f)
	case w.values[v.ID] == nil: // by now, nothing else comes from outside the region
		at := ir.AtStart(w.f.Entry())
		w.values[v.ID] = at.Clone(v)
	}
	return w.values[v.ID]
}

// leaveRamp takes away the edges that only the parts enter by, and moves the allocas to the frame.
func (a *analysis) leaveRamp() {
	for _, p := range a.points {
		p.branch.Block.JumpTo(suspended)
	}
	for _, b := range a.f.Blocks {
		for v := range b.Values() {
			if a.inRamp[v] {
				v.Replace(v.Arg(0))
			}
		}
	}
	first := ir.AtStart(a.body)
	first.Pos = a.begin.Pos
	for _, x := range a.fields {
		if x.variable != nil {
			continue
		}
		address := a.address(&first, a.begin, x)
		if a.move(&first, x.alloca, address); x.alloca.IsUsed() {
			first.MemCopy(address, 0, x.alloca, 0, int64(x.alloca.Imm))
		} else {
			x.alloca.Remove()
		}
	}
	a.begin.Replace(a.begin.Arg(2))
}

// move has the code after the begin use address for old, a pointer into an alloca. The code before it keeps
// the stack. Code that both lead to, such as a cleanup that a failed allocation shares, looks up which it is.
func (a *analysis) move(first *ir.Builder, old, address *ir.Value) {
	var current *ir.Value
	for _, u := range slices.Collect(old.Uses()) {
		switch user := u.User(); {
		case a.dom.Dominates(a.body, u.Block()):
			u.Set(address)
		case !a.dom.Dominates(u.Block(), a.body) && a.dom.Dominates(old.Block, a.begin.Block):
			if current == nil {
				at := ir.After(old)
				current = at.Slot(a.pointerSize, wordAlign)
				at.Store(current, old, wordAlign)
				first.Store(current, address, wordAlign)
			}
			if user.Op == ir.OpPhi {
				user = u.Block().Last()
			}
			at := ir.Before(user)
			u.Set(at.Load(ir.Ptr, current, wordAlign))
		case user.Op == ir.OpPtrAdd:
			a.move(first, user, first.Clone(user, address, user.Arg(1)))
		}
	}
}
