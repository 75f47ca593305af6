package meter

import "github.com/irwasm/irwasm/wasmgen/wasm"

// A coder rewrites functions in one pass. This file copies their instructions; checks.go adds to them.
type coder struct {
	*rewriter
	r      *reader
	origin uint32 // of the function, in the original section
	out    []byte
	locals []wasm.ValType
	scopes []scope
	// run is the most bytes of code that can have run since the last check.
	run int
}

// A scope is the function, or a block, loop, if or try_table in it.
type scope struct {
	depth   int  // of its label, among the metered code's
	wrapped bool // it is a loop inside the scopes of [coder.openLoop]
	loop    bool
	// endRun and elseRun are the runs with which its end and its else can be reached from afar.
	endRun, elseRun int
}

// code returns the new content of the code section.
func (w *rewriter) code(r *reader) []byte {
	count := r.Count()
	c := coder{rewriter: w, out: wasm.AppendUleb(make([]byte, 0, len(r.data)+len(r.data)/4), uint64(count))}
	for i := 0; i < count && r.ok(); i++ {
		c.r = newReader(r.sized())
		c.origin = r.Offset() - uint32(len(c.r.data))
		sizeAt := len(c.out)
		c.out = wasm.AppendPaddedUleb(c.out, 0)
		c.function()
		wasm.AppendPaddedUleb(c.out[:sizeAt], uint32(len(c.out)-sizeAt-wasm.PaddedSize))
		if err := c.r.finish(); err != nil {
			r.failf("function %d: %w", int(w.tick)+i, err)
		}
	}
	return c.out
}

func (c *coder) function() {
	c.locals = c.r.Locals(c.locals[:0])
	if c.localsRoom -= len(c.locals); c.localsRoom < 0 {
		c.r.failf("the module has far more locals than code")
	}
	c.out, c.scopes = append(c.out, c.r.since(0)...), append(c.scopes[:0], scope{})
	c.enterFunction(len(c.r.data))
	for c.r.ok() && len(c.scopes) > 0 {
		start := c.r.Offset()
		op := c.r.Opcode()
		c.checkBefore(op)
		c.noteShift(c.origin + start)
		c.instruction(op)
		c.run += int(c.r.Offset() - start)
	}
}

// noteShift says that the instruction at an offset of the original is written next.
func (c *coder) noteShift(original uint32) {
	s, last := shift{uint32(len(c.out)), original}, len(c.shifts)-1
	if c.hasDWARF && (last < 0 || s.metered-s.original != c.shifts[last].metered-c.shifts[last].original) {
		c.shifts = append(c.shifts, s)
	}
}

func (c *coder) instruction(op wasm.Opcode) {
	switch op.Imm() {
	case wasm.ImmBlock, wasm.ImmCatches:
		c.open(op)
	case wasm.ImmLabel:
		c.emit(op)
		c.label(c.run)
	case wasm.ImmLabels:
		n := c.r.Count()
		c.emit(op, uint32(n))
		for range n + 1 {
			c.label(c.run)
		}
	case wasm.ImmLocal:
		c.emit(op, c.r.Unsigned())
	default:
		if !op.IsAtomic() || !c.callsHost(op) {
			c.out = c.operands(op.Append(c.out), op, c.r)
		}
	}
	switch s := c.innermost(); op {
	case wasm.Br, wasm.BrTable, wasm.Return, wasm.Unreachable:
		c.run = 0
	case wasm.Else:
		s.endRun, c.run, s.elseRun = max(s.endRun, c.run), s.elseRun, 0
	case wasm.End:
		if s.wrapped {
			c.closeLoop()
		} else if !s.loop {
			c.run = max(c.run, s.endRun, s.elseRun)
		}
		c.scopes = c.scopes[:len(c.scopes)-1]
	}
}

func (c *coder) innermost() *scope { return &c.scopes[len(c.scopes)-1] }

// open copies an instruction that opens a scope.
func (c *coder) open(op wasm.Opcode) {
	s := scope{depth: c.innermost().depth + 1, loop: op == wasm.Loop}
	blockType := c.r.Signed() // an index, or one byte
	if b := byte(blockType & 0x7f); blockType >= int64(c.types) || blockType < -0x40 ||
		blockType < 0 && b != wasm.EmptyBlock && !isValType(b) {
		c.r.failf("unsupported type of %v", op)
	}
	if s.loop {
		c.openLoop(&s, blockType)
	} else {
		c.emitScope(op, blockType)
	}
	switch op {
	case wasm.If:
		s.elseRun = c.run
	case wasm.TryTable:
		n := c.r.Count()
		c.out = wasm.AppendUleb(c.out, uint64(n))
		for range n {
			kind := byte(c.r.index("kind of catch", int(wasm.CatchAllRef)+1))
			if c.out = append(c.out, kind); kind == wasm.Catch || kind == wasm.CatchRef {
				c.out = wasm.AppendUleb(c.out, uint64(c.r.Unsigned()))
			}
			c.label(maxRun)
		}
	}
	c.scopes = append(c.scopes, s)
}

// label copies the target of a branch that is taken after a run.
func (c *coder) label(run int) {
	target := &c.scopes[len(c.scopes)-1-int(c.r.index("label", len(c.scopes)))]
	target.endRun = max(target.endRun, run)
	c.out = wasm.AppendUleb(c.out, uint64(c.innermost().depth-target.depth))
}

func (c *coder) emit(op wasm.Opcode, indices ...uint32) {
	c.out = op.Append(c.out)
	for _, index := range indices {
		c.out = wasm.AppendUleb(c.out, uint64(index))
	}
}

func (c *coder) emitConst(n int) { c.out = wasm.AppendSleb(wasm.I32Const.Append(c.out), int64(n)) }

func (c *coder) emitScope(op wasm.Opcode, blockType int64) {
	c.out = wasm.AppendSleb(op.Append(c.out), blockType)
}
