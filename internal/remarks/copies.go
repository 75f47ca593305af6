package remarks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// An argument is one that a call of the input passes by value.
type argument struct {
	pos     ir.Pos
	caller  *ir.Function
	callee  *ir.Function // nil if the call is indirect
	index   int
	size    int64
	inPlace bool

	unpassed string // what became of it, if its parameter is gone
	inlined  bool   // the call is, or one of its clones
	called   bool   // a clone of the call is left
	// fates has an entry for each clone of the call that still passes it, and each inlined copy that is left.
	fates map[*ir.Value]fate
}

type fate struct {
	stays bool
	why   string
	host  *ir.Function
}

// Survey finds the by-value arguments of a module that is as the input has it.
func (l *Log) Survey(m *ir.Module) {
	eachInstruction(m, func(v *ir.Value) {
		for i := 0; v.IsCall() && i < v.NumArgs()-1; i++ {
			if v.Call().ArgPassing(i) != ir.ByPointer {
				l.argument(v.Call(), i)
			}
		}
	})
}

func eachInstruction(m *ir.Module, visit func(*ir.Value)) {
	for _, f := range m.Definitions() {
		for _, b := range f.Blocks {
			for v := range b.Values() {
				visit(v)
			}
		}
	}
}

// argument may add one that the survey did not find: only the callee of a call that was indirect may say byval.
func (l *Log) argument(call ir.Call, i int) *argument {
	pos, index := inputPos(call.Value), l.original(call.Target(), i)
	for _, a := range l.calls[pos] {
		if a.index == index {
			return a
		}
	}
	a := &argument{
		pos: pos, caller: call.Value.Block.Func, callee: call.Target(), index: index,
		inPlace: call.ArgPassing(i) == ir.InPlace, fates: map[*ir.Value]fate{},
	}
	a.size, _ = call.ArgBlock(i)
	l.calls[pos] = append(l.calls[pos], a)
	return a
}

// Decide notes whether the copy of argument i stays at this call, and why. It overrules an earlier decision.
func (l *Log) Decide(call ir.Call, i int, stays bool, why string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.argument(call, i).fates[call.Value] = fate{stays, why, call.Value.Block.Func}
}

// Unpass notes that the calls will lose argument i. The outcome continues "argument 1 of @f", and the first counts.
func (l *Log) Unpass(calls []*ir.Value, i int, outcome string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, v := range calls {
		a := l.argument(v.Call(), i)
		a.unpassed = cmp.Or(a.unpassed, outcome)
	}
}

// Inline notes that a call is about to be inlined.
func (l *Log) Inline(call ir.Call) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inlined[call.Callee] = true
	for _, a := range l.calls[inputPos(call.Value)] {
		a.inlined = true
	}
}

// Follow marks the alloca into which an inlined call copies argument i.
// The mark is its Aux, which a pass hands on to the allocas that take its place.
func (l *Log) Follow(call ir.Call, i int, slot *ir.Value) {
	l.mu.Lock()
	defer l.mu.Unlock()
	slot.Aux = l.argument(call, i)
}

// Finish makes the remarks on copies, by what is left in m.
func (l *Log) Finish(m *ir.Module) {
	eachInstruction(m, func(v *ir.Value) {
		if v.IsCall() {
			l.findCall(v.Call())
		} else if a, ok := v.Aux.(*argument); ok {
			a.findCopy(v)
		}
	})
	for _, list := range l.calls {
		for _, a := range list {
			for _, outcome := range l.outcomes(a) {
				l.emit(a.pos, outcome)
			}
			if a.callee != nil {
				t := l.tally(a.callee.Name, a.index)
				if t.Calls++; slices.ContainsFunc(slices.Collect(maps.Values(a.fates)), func(f fate) bool {
					return f.stays
				}) {
					t.Copies++
				}
			}
		}
	}
}

func (l *Log) findCall(call ir.Call) {
	for i := range call.NumArgs() {
		if call.ArgPassing(i) == ir.ByCopy { // the module has not been lowered
			l.Decide(call, i, true, "only code generation can remove it")
		}
	}
	for _, a := range l.calls[inputPos(call.Value)] {
		a.called = true
	}
}

// findCopy gives the argument a fate if the slot of an inlined call is still filled where the call was.
func (a *argument) findCopy(slot *ir.Value) {
	filled, why := false, "needs it in memory"
	for work := []*ir.Value{slot}; len(work) > 0; work = work[1:] {
		for u := range work[0].Uses() {
			switch v := u.User(); v.Op {
			case ir.OpPtrAdd:
				if work = append(work, v); !v.Arg(1).IsConstant() && why != passesItOn {
					why = "indexes it by a variable"
				}
			case ir.OpCall, ir.OpInvoke:
				why = passesItOn
			case ir.OpStore, ir.OpMemCopy, ir.OpMemMove, ir.OpMemSet:
				filled = filled || inputPos(v) == a.pos && u.Index() == 0
			}
		}
	}
	if filled {
		a.fates[slot] = fate{true, "the call is inlined, but the body " + why, slot.Block.Func}
	}
}

const passesItOn = "passes its address on"

// outcomes returns one remark, or if clones of the call fare differently one for each way.
func (l *Log) outcomes(a *argument) (list []string) {
	name := "an indirect call"
	if a.callee != nil {
		name = "@" + a.callee.Name
	}
	name = fmt.Sprintf("argument %d of %s", a.index+1, name)
	theCopy := fmt.Sprintf("the %d-byte copy of %s", a.size, name)
	hosts, copiedInline := map[string][]string{}, false
	for v, f := range a.fates {
		text := theCopy + " is removed: " + f.why
		if f.stays {
			text = theCopy + " stays: " + f.why
		}
		hosts[text], copiedInline = append(hosts[text], "@"+f.host.Name), copiedInline || v.Op == ir.OpAlloca
	}
	switch {
	case a.unpassed != "" && (a.called || !a.inlined):
		list = append(list, name+" "+a.unpassed)
	case a.inPlace:
		list = append(list, fmt.Sprintf("%s is not copied: the caller builds its %d bytes in place", name, a.size))
	case a.inlined && len(hosts) == 0:
		list = append(list, theCopy+" is removed: the call is inlined, and the body needs no copy in memory")
	case a.inlined && !copiedInline:
		list = append(list, theCopy+" is removed where the call is inlined: the body needs no copy in memory")
	case len(hosts) > 0:
	case !a.caller.IsDefined() && !l.inlined[a.caller]:
		list = append(list, fmt.Sprintf("%s is removed with @%s, which nothing needs", theCopy, a.caller.Name))
	default:
		list = append(list, theCopy+" is removed with the call, which is never made, has no effect or repeats another")
	}
	ways := len(list) + len(hosts)
	for text, names := range hosts {
		if ways > 1 {
			text += " (in " + some(names) + ")"
		}
		list = append(list, text)
	}
	return list
}

func some(names []string) string {
	slices.Sort(names)
	if names = slices.Compact(names); len(names) > 1 {
		return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
	}
	return names[0]
}

// inputPos is the same for all copies of an instruction.
func inputPos(v *ir.Value) ir.Pos { return v.Block.Func.Trail.Original(v.Pos) }
