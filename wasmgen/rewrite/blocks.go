package rewrite

// The rewrites that must know what is on the operand stack. They need code
// without unreachable parts, and blank an instruction by making it a nop.
//
//	block; c; br_if 0; x; end              =>  c; i32.eqz; if; x; end
//	block; c; if; x; br 1; end; y; end     =>  c; if; x; else; y; end
//	if; x; set 1; else; y; set 1; end      =>  if (result); x; else; y; end; set 1
//	i32.const 20; i32.add; i32.load        =>  i32.load offset=20
//
// A block that nothing branches to goes, as does a branch to the next instruction.

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A block is one that is open. Positions are in the output.
type block struct {
	label  uint32
	start  int // of its block, loop or if
	elseAt int // 0 if it has none so far
	height int // of the stack beneath it
}

// A labelUse records the branches to a label so far.
type labelUse struct {
	count int
	first int
}

type blockPass struct {
	*optimizer
	*code
	out   []instr
	stack []int // for each operand, the position of what pushed it
	open  []block
	uses  []labelUse
	// leftWith is the height of the stack at the latest br or return.
	leftWith int
	// branchAt is the position of the latest br_if, which may also take older operands to its label.
	branchAt int
}

func (w *rewriter) simplifyBlocks(out []instr) []instr {
	p := &w.blocks
	*p = blockPass{
		optimizer: w.optimizer, code: &w.code, out: out, stack: p.stack[:0], open: append(p.open[:0], block{}),
		uses: slicex.Zeroed(p.uses, int(w.code.labels)),
	}
	for n := range p.instrs {
		if i := &p.instrs[n]; i.op >= wasm.Block && i.op <= wasm.CallIndirect {
			p.control(i)
		} else {
			s := &shapes[i.op]
			if i.op >= wasm.I32Load && i.op <= wasm.I64Store32 {
				p.foldOffset(i, int(s.pops))
			}
			p.emit(i, int(s.pops), int(s.pushes))
		}
	}
	return p.out
}

func (p *blockPass) innermost() *block { return &p.open[len(p.open)-1] }

func (p *blockPass) emit(i *instr, pops, pushes int) {
	p.stack = p.stack[:max(len(p.stack)-pops, p.innermost().height)] // only invalid code reaches below
	for range pushes {
		p.stack = append(p.stack, len(p.out))
	}
	p.out = append(p.out, *i)
}

// foldOffset moves a small addition into the access that uses the sum. The two differ only
// if the sum wraps around, and the access is then to the lowest addresses, where nothing is.
func (p *blockPass) foldOffset(access *instr, operands int) {
	if access.reloc != noReloc || len(p.stack) < operands {
		return
	}
	at := p.stack[len(p.stack)-operands]
	if at < p.branchAt || at >= len(p.out) || p.out[at].op != wasm.I32Add {
		return
	}
	term := &p.out[at-1]
	if term.isNumber() && uint64(term.value)+uint64(access.value) < uint64(p.config.UnusedLowBytes) {
		access.value += term.value
		term.op, p.out[at].op = wasm.Nop, wasm.Nop
	}
}

func (p *blockPass) control(i *instr) {
	switch i.op {
	case wasm.Block, wasm.Loop, wasm.If:
		p.emit(i, int(shapes[i.op].pops), 0)
		p.open = append(p.open, block{label: i.index, start: len(p.out) - 1, height: len(p.stack)})
	case wasm.Else:
		p.innermost().elseAt = len(p.out)
		p.emit(i, len(p.stack), 0)
	case wasm.End:
		p.end(*i)
	case wasm.BrIf:
		if !p.makeIf(i) {
			p.use(i.index)
			p.branchAt = len(p.out)
			p.emit(i, 1, 0)
		}
	case wasm.BrTable:
		for _, label := range p.tableOf(*i) {
			p.use(label)
		}
		p.emit(i, 1, 0)
	case wasm.Br, wasm.Return: // whose index is bodyLabel
		p.use(i.index)
		p.leftWith = len(p.stack)
		p.emit(i, 0, 0)
	case wasm.Call, wasm.CallIndirect:
		t, pops := p.calledType(i)
		p.emit(i, pops, len(t.Results))
	}
}

func (p *blockPass) use(label uint32) {
	u := &p.uses[label]
	if u.count++; u.count == 1 {
		u.first = len(p.out)
	}
}

// is reports whether b was opened by op and has no result.
func (p *blockPass) is(b *block, op wasm.Opcode) bool {
	return b.label != bodyLabel && p.out[b.start].op == op && p.out[b.start].small == wasm.EmptyBlock
}

// makeIf turns the innermost block into an if, when branch is the first way out of it.
func (p *blockPass) makeIf(branch *instr) bool {
	b := p.innermost()
	if b.label != branch.index || !p.is(b, wasm.Block) || p.uses[b.label].count > 0 || len(p.stack) != b.height+1 {
		return false
	}
	p.out[b.start].op = wasm.Nop
	if last(p.out).op == wasm.I32Eqz {
		p.out = p.out[:len(p.out)-1]
	} else {
		p.out = appendEquality(p.out, branch.becomes(wasm.I32Eqz, 0))
	}
	b.start = len(p.out)
	*branch = branch.becomes(wasm.If, b.label)
	p.emit(branch, 1, 0)
	return true
}

func (p *blockPass) end(end instr) {
	b := *p.innermost()
	results := len(p.fn.Type.Results)
	opener := instr{op: wasm.End}
	if b.label != bodyLabel {
		if opener, results = p.out[b.start], 1; opener.small == wasm.EmptyBlock {
			results = 0
		}
	}
	// A branch also discards what lies beneath the results.
	if i := last(p.out); (i.op == wasm.Br || i.op == wasm.Return) && p.leftWith == b.height+results {
		if i.index == b.label && opener.op != wasm.Loop {
			p.uses[b.label].count--
			i.op = wasm.Nop
		} else if p.makeElse(&b) {
			return
		}
	}
	unused := p.uses[b.label].count == 0
	switch {
	case unused && (opener.op == wasm.Block || opener.op == wasm.Loop):
		p.out[b.start].op, end.op = wasm.Nop, wasm.Nop
	case unused && b.elseAt != 0 && p.is(&b, wasm.If):
		if set, ok := p.joinSets(&b); ok {
			p.out, end = append(p.out, end), set
		}
	}
	p.emit(&end, len(p.stack), results)
	p.open = p.open[:len(p.open)-1]
}

// makeElse joins an if that ends with a branch and the block that this leaves.
func (p *blockPass) makeElse(b *block) bool {
	if !p.is(b, wasm.If) || b.elseAt != 0 || p.uses[b.label].count > 0 {
		return false
	}
	outer, branch := &p.open[len(p.open)-2], last(p.out)
	if branch.index != outer.label || !p.is(outer, wasm.Block) || outer.height != b.height ||
		p.uses[outer.label].first < b.start {
		return false
	}
	p.uses[outer.label].count--
	*branch = branch.becomes(wasm.Else, 0)
	p.out[outer.start].op, p.out[b.start].index = wasm.Nop, outer.label
	outer.start, outer.elseAt = b.start, len(p.out)-1
	p.stack, p.open = p.stack[:b.height], p.open[:len(p.open)-1]
	return true
}

// joinSets gives an if a result in place of the local that both arms end by setting.
func (p *blockPass) joinSets(b *block) (set instr, ok bool) {
	first, second := &p.out[b.elseAt-1], last(p.out)
	if first.op != wasm.LocalSet || second.op != wasm.LocalSet || first.index != second.index {
		return set, false
	}
	set = *second
	p.out[b.start].small = byte(p.locals[set.index])
	first.op, second.op = wasm.Nop, wasm.Nop
	return set, true
}
