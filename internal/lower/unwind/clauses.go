package unwind

import (
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// The selectors that are no type's number.
const (
	cleanupSelector = 0
	filterSelector  = -1
)

// expandClauses does in code what a personality function would do with tables.
// Afterwards each landing pad is a bare cleanup whose selector nothing reads.
//
//	%p = landingpad catch @T   =>   %q = landingpad cleanup
//	                                if !catches(%q.0, @T) { resume %q }
//	                                %p = { %q.0, the number of @T }
func (l *lowering) expandClauses(f *ir.Function) error {
	f.Personality = nil
	for _, b := range f.Blocks { // not those that are added meanwhile
		for v := range b.Values() {
			switch {
			case v.Op == ir.OpTypeID && v.Arg(0).IsConstant():
				v.Replace(f.Int(ir.I32, l.typeID(v.Arg(0))))
			case isBareTerminate(v):
				at := ir.Before(v)
				l.call(&at, uncaughtName, ir.Void, ir.NoReturn|ir.NoUnwind, at.Extract(v.Prev(), 0))
				v.Remove()
			case v.Op == ir.OpResume && !l.throws:
				b.MakeUnreachable()
			case v.Op == ir.OpLandingPad && v.Type != ir.ExceptionType(),
				v.Op == ir.OpResume && v.Arg(0).Type != ir.ExceptionType():
				return l.m.Sources.Errorf(v.Pos, "unsupported %s: an exception must have type %s",
					v.Op, ir.ExceptionType())
			case v.Op == ir.OpLandingPad && l.m.Lookup(setUnexpectedName) != nil && hasFilter(v):
				return l.m.Sources.Errorf(v.Pos, "unsupported exception specification in a program that calls "+
					"std::set_unexpected: its handler would never run")
			case v.Op == ir.OpLandingPad, v.Op == ir.OpResume:
				f.Personality = l.personality()
			}
		}
		if pad := padOf(b); pad != nil && (pad.NumArgs() > 0 || l.jumps) {
			l.expandPad(pad)
		} else if pad != nil {
			pad.Flags |= ir.FlagCleanup
		}
	}
	f.SortBlocks()
	return nil
}

const setUnexpectedName = "_ZSt14set_unexpectedPFvvE"

func hasFilter(pad *ir.Value) bool {
	return slices.ContainsFunc(pad.AppendArgs(nil), func(clause *ir.Value) bool { return clause.Type.IsAggregate() })
}

// isBareTerminate recognizes how a funclet enforces noexcept: it calls std::terminate right after
// its pad, or the phi that stands for it, without making the exception the current one as C++ requires.
func isBareTerminate(v *ir.Value) bool {
	if v.Op != ir.OpCall || v.Prev() == nil || v.Prev().Op != ir.OpLandingPad && v.Prev().Op != ir.OpPhi {
		return false
	}
	callee := v.Call().Target()
	return callee != nil && callee.Name == "_ZSt9terminatev" && v.Prev().Type == ir.ExceptionType()
}

// typeID numbers the types from 1. No number leaves the function that it is used in.
func (l *lowering) typeID(t *ir.Value) int64 {
	key := ir.Address{Global: t.Global(), Offset: int64(t.Imm)}
	if l.typeIDs[key] == 0 {
		l.typeIDs[key] = int64(len(l.typeIDs) + 1)
	}
	return l.typeIDs[key]
}

// A dispatch is the code that stands for the clauses of one pad.
type dispatch struct {
	*lowering
	at                  ir.Builder
	exception, selector *ir.Value
}

func (l *lowering) expandPad(pad *ir.Value) {
	f, clauses, isCleanup := pad.Block.Func, pad.AppendArgs(nil), pad.Has(ir.FlagCleanup)
	body, passOn := ir.SplitBefore(pad.Next()), ir.AtEnd(f.NewBlock())
	d := dispatch{lowering: l, at: ir.AtEnd(pad.Block), selector: body.NewPhi(ir.I32)}
	start := ir.AtStart(body)
	d.at.Pos, passOn.Pos = pad.Pos, pad.Pos
	pair := start.Insert(f.Poison(pad.Type), d.selector, 1)
	pair = start.Insert(pair, f.Poison(ir.Ptr), 0)
	pad.ReplaceUses(pair)
	pad.SetArgs()
	pad.Flags |= ir.FlagCleanup
	d.exception = d.at.Extract(pad, 0)
	pair.SetArg(1, d.exception)
	passOn.Emit(ir.OpResume, ir.Void, pad)

	if l.jumps { // longjmp runs neither handlers nor destructors
		d.leaveIf(d.at.ICmp(ir.EQ, d.exception, l.jump(f)), passOn.Block())
	}
	for _, clause := range clauses {
		if clause.Type.IsAggregate() {
			d.filter(clause)
			continue
		}
		if clause.IsZero() {
			d.choose(l.typeID(clause))
			return
		}
		d.leaveIf(d.matches(clause), body)
		d.selector.AddArg(f.Int(ir.I32, l.typeID(clause)))
	}
	if isCleanup {
		d.choose(cleanupSelector)
	} else {
		d.at.Br(passOn.Block())
	}
}

// leaveIf branches to a block, or else goes on in a new one.
func (d *dispatch) leaveIf(cond *ir.Value, to *ir.Block) {
	next := d.at.Func.NewBlock()
	d.at.CondBr(cond, to, next)
	d.enter(next)
}

func (d *dispatch) enter(b *ir.Block) {
	pos := d.at.Pos
	d.at = ir.AtEnd(b)
	d.at.Pos = pos
}

func (d *dispatch) choose(selector int64) {
	d.at.Br(d.selector.Block)
	d.selector.AddArg(d.at.Func.Int(ir.I32, selector))
}

func (d *dispatch) matches(t *ir.Value) *ir.Value {
	f := d.at.Func
	if t.IsZero() {
		return f.Bool(true)
	}
	answer := d.call(&d.at, catchesName, ir.I32, ir.NoUnwind|ir.WillReturn, d.exception, t)
	return d.at.ICmp(ir.NE, answer, f.Zero(ir.I32))
}

// filter stops an exception that has none of the listed types.
func (d *dispatch) filter(types *ir.Value) {
	f := d.at.Func
	allowed := f.NewBlock()
	for i := range types.Type.Len {
		d.leaveIf(d.matches(f.ConstPart(types, i)), allowed)
	}
	d.choose(filterSelector)
	d.enter(allowed)
}
