package wasmgen

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type shrinker struct {
	carrier
	labels []labelState
	exits  []labelExit // exits[0] is unused
}

// labelState follows the ways to the end of a scope, to see whether all of them store to one local last.
type labelState struct {
	opener int32 // its index in the new code
	exits  int32 // the head of its list
	mixed  bool  // some way does not
	arms   bool  // it is an if with an else
}

// A labelExit is a local.set just before control leaves for the end of a scope.
type labelExit struct{ at, next int32 }

// shrink rewrites short sequences of the structured code, in one pass. It never
// undoes a choice that was made for speed. Removed instructions may stay as nops.
//
//	if; a; set x; else; b; set x; end; get x   =>   if (result); a; else; b; end
func (g *generator) shrink() {
	s := &g.shrinker
	s.labels, s.exits = slicex.Zeroed(s.labels, len(g.structurer.scopes)), append(s.exits[:0], labelExit{})
	s.reset(len(g.locals))
	out := g.newCode()
	for _, in := range g.code {
		if s.absorbs(out, in) {
			// Whatever comes next must not take the instruction before this one for its neighbour.
			out = append(out, instr{op: wasm.Nop})
			continue
		}
		switch in.op {
		case wasm.Block, wasm.Loop, wasm.If:
			s.labels[in.x] = labelState{opener: int32(len(out)), mixed: in.op == wasm.Loop}
		case wasm.Br, wasm.Else:
			s.noteExit(out, in.x)
			s.labels[in.x].arms = s.labels[in.x].arms || in.op == wasm.Else
		case wasm.BrIf:
			s.labels[in.x].mixed = true
		case wasm.TryTable:
			s.labels[in.x] = labelState{opener: int32(len(out))}
			s.labels[g.structurer.scopes[in.x].handler].mixed = true
		case wasm.BrTable:
			for _, label := range g.targets[in.x:][:in.imm] {
				s.labels[label].mixed = true
			}
		case wasm.End:
			out = g.appendEnd(out, in)
			continue
		}
		out = appendCombined(out, in)
	}
	g.replaceCode(g.trimEnd(out))
}

// leaves reports whether control never passes from op to the next instruction.
func leaves(op wasm.Opcode) bool {
	switch op {
	case wasm.Unreachable, wasm.Br, wasm.BrTable, wasm.Return, wasm.ReturnCall, wasm.ReturnCallIndirect:
		return true
	}
	return false
}

// appendCombined appends in, or merges it with the instruction before it.
func appendCombined(out []instr, in instr) []instr {
	if len(out) == 0 {
		return append(out, in)
	}
	switch last := &out[len(out)-1]; {
	case in.op == wasm.LocalGet && last.op == wasm.LocalSet && last.x == in.x:
		if in.flags&lastUse != 0 {
			return out[:len(out)-1]
		}
		last.op, last.reach = wasm.LocalTee, in.reach
	case in.op == wasm.I32Eq && last.op == wasm.I32Const && last.imm == 0:
		*last = instr{op: wasm.I32Eqz}
	case in.op == wasm.I64Eq && last.op == wasm.I64Const && last.imm == 0:
		*last = instr{op: wasm.I64Eqz}
	case in.op == wasm.LocalSet && last.op == wasm.LocalGet && len(out) > 1 && isSameValue(out[len(out)-2], last.x):
		*last = localTee(in.x)
	case in.op == wasm.Drop && last.op == wasm.LocalGet:
		return out[:len(out)-1]
	case (in.op == wasm.Unreachable || in.op == wasm.Br) && leaves(last.op):
	default:
		return append(out, in)
	}
	return out
}

// isSameValue reports whether in leaves the value of a local on the stack.
func isSameValue(in instr, local int32) bool {
	return (in.op == wasm.LocalGet || in.op == wasm.LocalTee) && in.x == local
}

// noteExit records that control goes from the end of out to the end of a scope.
func (s *shrinker) noteExit(out []instr, label int32) {
	l, at := &s.labels[label], int32(len(out)-1)
	switch {
	case at < 0 || leaves(out[at].op):
	case out[at].op != wasm.LocalSet || l.exits != 0 && out[s.exits[l.exits].at].x != out[at].x:
		l.mixed = true
	default:
		s.exits = append(s.exits, labelExit{at, l.exits})
		l.exits = int32(len(s.exits) - 1)
	}
}

// appendEnd ends a scope. If every way there stores to one local, the scope yields the value instead.
func (g *generator) appendEnd(out []instr, end instr) []instr {
	s := &g.shrinker
	s.noteExit(out, end.x)
	l := s.labels[end.x]
	if l.mixed || l.exits == 0 || out[l.opener].op == wasm.If && !l.arms {
		return append(out, end)
	}
	local := out[s.exits[l.exits].at].x
	for e := l.exits; e != 0; e = s.exits[e].next {
		out[s.exits[e].at] = instr{op: wasm.Nop}
	}
	out[l.opener].imm = int64(g.locals[local])
	return append(out, end, localSet(local))
}

// dropLastBlocks removes the blocks that end with the function, whose own label then serves their branches.
func (g *generator) dropLastBlocks(out []instr, results int) {
	for i := len(out) - 1; i >= 0 && results <= 1 && (out[i].op == wasm.End || out[i].op == wasm.Nop); i-- {
		if out[i].op == wasm.Nop {
			continue
		}
		opener := &out[g.shrinker.labels[out[i].x].opener]
		if (opener.imm != 0) != (results == 1) {
			return
		}
		if opener.op == wasm.Block {
			*opener, out[i] = instr{op: wasm.Nop}, instr{op: wasm.Nop}
		}
	}
}

// trimEnd drops the last return, and makes the end of the function valid where nothing reaches it.
func (g *generator) trimEnd(out []instr) []instr {
	results := resultTypes(g.f.Sig)
	last := len(out) - 1
	if out[last].op == wasm.Return {
		g.dropLastBlocks(out[:last], len(results))
		return out[:last]
	}
	if len(results) > 1 && out[last].op == wasm.End {
		return append(out, instr{op: wasm.Unreachable})
	}
	for ; len(results) == 1 && out[last].op == wasm.End; last-- {
		out[g.shrinker.labels[out[last].x].opener].imm = int64(valType(results[0])) // only loops end here
	}
	return out
}
