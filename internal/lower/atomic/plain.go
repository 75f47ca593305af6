// Package atomic lowers atomic operations: to plain ones for a program with one thread,
// and otherwise to those for which wasm has an instruction.
package atomic

import "github.com/irwasm/irwasm/ir"

// MakePlain rewrites a module that has just been read, for one thread. It visits only
// the functions in which the reader has met something to rewrite.
//
//	%old = atomicrmw add %p, 1   =>   %old = load %p; store %p, (add %old, 1)
func MakePlain(m *ir.Module) {
	for _, g := range m.Globals {
		if g.Var != nil && g.Var.ThreadLocal {
			m.OneThread = true
		}
		if g.Func == nil || !g.Func.ReadWithThreads {
			continue
		}
		for _, b := range g.Func.Blocks {
			for v := range b.Values() {
				m.OneThread = makePlain(v) || m.OneThread
			}
		}
	}
}

// makePlain reports whether v was an operation that other threads could have taken part in.
func makePlain(v *ir.Value) bool {
	switch f := v.Block.Func; {
	case v.Op.IsAtomic():
		v.MakePlain()
		return true
	case v.Op == ir.OpWait32, v.Op == ir.OpWait64:
		v.Replace(waitAlone(v))
		return true
	case v.Op == ir.OpNotify, v.Op == ir.OpTLSBase, v.Op == ir.OpTLSSize:
		v.Replace(f.Zero(v.Type))
		return true
	case v.Op == ir.OpTLSAlign:
		v.Replace(f.Int(v.Type, 1))
		return true
	}
	return false
}

// waitAlone has no other thread to wake it, so it times out at once, and traps if it has no timeout.
func waitAlone(v *ir.Value) *ir.Value {
	const notEqual, timedOut = 1, 2
	b, expected, timeout := ir.Before(v), v.Arg(1), v.Arg(2)
	waits := b.ICmp(ir.EQ, b.Load(expected.Type, v.Arg(0), 0), expected)
	b.TrapIf(b.Binary(ir.OpAnd, waits, b.ICmp(ir.SLT, timeout, b.Func.Zero(ir.I64))))
	return b.Select(waits, b.Func.Int(ir.I32, timedOut), b.Func.Int(ir.I32, notEqual))
}
