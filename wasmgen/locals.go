package wasmgen

import (
	"cmp"
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// maxLocals leaves room, within the 50,000 that engines take, for those that the frame and spilling add.
const maxLocals = 50000 - 32

// rankLocals returns the locals that the code names, other than parameters, the most used first.
func (g *generator) rankLocals() []int32 {
	e := &g.encoder
	e.counts, e.ranked = slicex.Zeroed(e.counts, len(g.locals)), e.ranked[:0]
	for i := range g.code {
		if in := &g.code[i]; in.usesLocal() {
			e.counts[in.x]++
		}
	}
	for local := len(g.f.Params); local < len(g.locals); local++ {
		if e.counts[local] > 0 {
			e.ranked = append(e.ranked, int32(local))
		}
	}
	if len(g.locals) > shortLocals {
		slices.SortStableFunc(e.ranked, func(a, b int32) int { return cmp.Compare(e.counts[b], e.counts[a]) })
	}
	return e.ranked
}

// spillLocals moves the least used locals to the frame if there are more than engines take. References must stay.
//
//	local.set x   =>   local.set temp; frame pointer; local.get temp; store
func (g *generator) spillLocals() {
	// The dispatchers' local may have been added since isStillZero compared the number with maxLocals.
	if len(g.locals) <= maxLocals+1 {
		return
	}
	ranked := g.rankLocals()
	offsets := map[int32]int64{}
	excess := len(ranked) + len(g.f.Params) - maxLocals
	for _, local := range slices.Backward(ranked) {
		if len(offsets) >= excess || isRef(g.locals[local]) {
			continue
		}
		align := ir.Align(wholeLoad(g.locals[local]).NaturalAlign())
		offsets[local], g.frame.used = g.frame.reserve(align.Bytes(), align), true
	}
	if len(offsets) < excess {
		g.failf(0, "function @%s needs more than %d references at once, and engines take no more", g.f.Name, maxLocals)
	}
	var temps [numValTypes]int32
	out := g.newCode()
	for _, in := range g.code {
		offset, spilled := offsets[in.x]
		if !spilled || !in.usesLocal() {
			out = append(out, in)
			continue
		}
		t := g.locals[in.x]
		if in.op == wasm.LocalGet {
			out = append(out, instr{op: opFrameAddr}, instr{op: wholeLoad(t), imm: offset})
			continue
		}
		temp := &temps[typeIndex(t)]
		if *temp == 0 {
			*temp = g.newLocal(t)
		}
		out = append(out, instr{op: in.op, x: *temp}, instr{op: opFrameAddr}, localGet(*temp),
			instr{op: wholeStore(t), imm: offset})
	}
	g.replaceCode(out)
}

// declareLocals numbers the locals and appends their declarations. Those with
// one-byte indexes are the most used; on each side of that line, types are kept together.
func (g *generator) declareLocals(out []byte) []byte {
	e, ranked := &g.encoder, g.rankLocals()
	byType := func(a, b int32) int { return cmp.Compare(g.locals[b], g.locals[a]) }
	short := min(max(shortLocals-len(g.f.Params), 0), len(ranked))
	slices.SortStableFunc(ranked[:short], byType)
	slices.SortStableFunc(ranked[short:], byType)
	e.indexes = slicex.Zeroed(e.indexes, len(g.locals))
	for i := range g.f.Params {
		e.indexes[i] = int32(i)
	}
	startsRun := func(i int) bool { return i == 0 || i == len(ranked) || byType(ranked[i-1], ranked[i]) != 0 }
	runs := 0
	for i, local := range ranked {
		if e.indexes[local] = int32(len(g.f.Params) + i); startsRun(i) {
			runs++
		}
	}
	out = wasm.AppendUleb(out, uint64(runs))
	for from, to := 0, 1; to <= len(ranked); to++ {
		if startsRun(to) {
			out, from = append(wasm.AppendUleb(out, uint64(to-from)), byte(g.locals[ranked[from]])), to
		}
	}
	return out
}
