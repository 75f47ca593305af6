package opt

import (
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// elideCopies marks each byval argument whose copy no one could tell from the operand.
func elideCopies(o *optimizer) error {
	// No call is marked until all are judged, because judging one reads its callee.
	elided := make([][]argument, len(o.m.Globals))
	functions := o.m.Definitions()
	o.reusesArguments = map[*ir.Function]bool{}
	for _, f := range functions {
		if f.MakesMustTailCall() {
			o.reusesArguments[f] = true
		}
	}
	err := o.each(functions, "elide-copies", func(c *body) bool {
		if !copiesAnArgument(c.f) {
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

func copiesAnArgument(f *ir.Function) bool {
	for _, b := range f.Blocks {
		for v := range b.Values() {
			for i := 0; v.IsCall() && i < v.NumArgs()-1; i++ {
				if v.Arg(i+1).Type == ir.Ptr && v.Call().ArgPassing(i) == ir.ByCopy {
					return true
				}
			}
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
		elide, why := m.judgeCopy(call, i, k)
		verdict := "stays"
		if elide {
			list, verdict = append(list, argument{call.Value, k}), "is removed"
		}
		if m.Remark != nil {
			size, _ := call.ArgBlock(k)
			m.Remark(m.f, call.Value.Pos,
				fmt.Sprintf("the %d-byte copy of argument %d of %s %s: %s", size, k+1, calleeName(call), verdict, why))
		}
	}
	return list
}

func calleeName(call ir.Call) string {
	if target := call.Target(); target != nil {
		return "@" + target.Name
	}
	return "an indirect call"
}

func (m *memoryIndex) judgeCopy(call ir.Call, i, k int) (elide bool, why string) {
	_, align := call.ArgBlock(k)
	l := m.argument(call, k)
	if call.Tail == ir.TailMust {
		return false, "a musttail call passes it in the caller's own argument memory"
	}
	mustStay, notTemporary := m.whyCalleeNeedsCopy(call, k, l), m.whyNotTemporary(call, i, k, &l)
	switch {
	case mustStay != "" && notTemporary != "":
		return false, mustStay + ", and " + notTemporary
	case !ensureAlignment(m.f, call.Arg(k), align):
		return false, fmt.Sprintf("the operand is not known to be aligned to %d bytes", align.Bytes())
	case mustStay == "":
		return true, "the callee only reads it, and nothing changes it meanwhile"
	}
	return true, "the operand is a temporary that dies at the call"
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
