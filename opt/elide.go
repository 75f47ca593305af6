package opt

import (
	"slices"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// elideCopies marks each byval argument whose copy no one could tell from the operand.
func elideCopies(o *optimizer) error {
	// No call is marked until all are judged, because judging one reads its callee.
	elided := make([][]argument, len(o.m.Globals))
	functions := o.m.Definitions()
	o.reusesArguments = map[*ir.Function]bool{}
	for _, f := range o.filter(functions, (*ir.Function).MakesMustTailCall) {
		o.reusesArguments[f] = true
	}
	err := o.each(functions, "elide-copies", func(c *body) bool {
		if !hasInstruction(c.f, copiesAnArgument) {
			return false
		}
		m := c.indexMemory()
		for i, e := range m.events {
			if e.v.IsCall() {
				elided[c.f.Index] = m.appendNeedlessCopies(elided[c.f.Index], i)
			}
		}
		return false
	})
	for _, a := range slices.Concat(elided...) {
		editCall(a.call).Attrs.Params[a.index].Set |= ir.NoCopy
	}
	return err
}

type argument struct {
	call  *ir.Value
	index int
}

func copiesAnArgument(v *ir.Value) bool {
	for i := 0; v.IsCall() && i < v.NumArgs()-1; i++ {
		if v.Arg(i+1).Type == ir.Ptr && v.Call().ArgPassing(i) == ir.ByCopy {
			return true
		}
	}
	return false
}

func (m *memoryIndex) appendNeedlessCopies(list []argument, i int) []argument {
	call := m.events[i].v.Call()
	for k := range call.NumArgs() {
		if call.ArgPassing(k) != ir.ByCopy {
			continue
		}
		elide, why, andWhy := m.judgeCopy(call, i, k)
		if elide {
			list = append(list, argument{call.Value, k})
		}
		if m.Remarks != nil {
			m.Remarks.Decide(call, k, !elide, strings.TrimSuffix(why+", and "+andWhy, ", and "))
		}
	}
	return list
}

// judgeCopy gives one or two reasons for its verdict.
func (m *memoryIndex) judgeCopy(call ir.Call, i, k int) (elide bool, why, andWhy string) {
	_, align := call.ArgBlock(k)
	l := m.argument(call, k)
	if call.Tail == ir.TailMust {
		return false, "it is a musttail call", ""
	}
	mustStay, notTemporary := m.whyCalleeNeedsCopy(call, k, l), m.whyNotTemporary(call, i, k, &l)
	switch {
	case mustStay != "" && notTemporary != "":
		return false, mustStay, notTemporary
	case !ensureAlignment(m.f, call.Arg(k), align):
		return false, "the operand is not known to be aligned as the callee expects", ""
	case mustStay == "":
		return true, "the callee only reads it", "nothing changes it meanwhile"
	}
	return true, "the operand is a temporary that dies at the call", ""
}

func (m *memoryIndex) whyCalleeNeedsCopy(call ir.Call, k int, l location) string {
	callee := call.Callee
	switch {
	case callee == nil || !callee.IsDefined() || !callee.Linkage.IsFinal() || k >= len(callee.Params):
		return "the callee's body is not known"
	case !callee.OnlyReadsParam(k) || m.reusesArguments[callee]:
		return "the callee may write it or use its address"
	case m.mayWrite(call.Value, l):
		return "the call may change the original"
	}
	return ""
}

func (m *memoryIndex) whyNotTemporary(call ir.Call, i, k int, l *location) string {
	// A parameter that this function only reads may be its caller's original.
	if !m.f.ObjectOf(l.root).Private || l.root.Op == ir.OpParam && m.f.OnlyReadsParam(int(l.root.Imm)) {
		return "the operand is not a temporary"
	}
	if m.usesOf(l.root).captured() {
		return "the operand's address is captured"
	}
	for other := range call.NumArgs() {
		if other != k && call.Arg(other).Type == ir.Ptr && m.overlap(m.argument(call, other), *l) {
			return "another argument reaches the operand"
		}
	}
	if !m.isDeadAfter(call.Value.Block, i, l) {
		return "the operand may be read after the call"
	}
	return ""
}
