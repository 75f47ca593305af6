package rewrite

// Copying templates into their callers. An argument that is a local or a short constant takes
// the place of its parameter; the others are set, dropped, or left on the stack.

import "github.com/irwasm/irwasm/wasmgen/wasm"

func (w *rewriter) inlineCalls(out []instr) []instr {
	c := &w.code
	depth, loopDepth := 0, 0 // the latter is that of the outermost open loop, or 0
	for _, i := range c.instrs {
		switch i.op {
		case wasm.Block, wasm.Loop, wasm.If:
			if depth++; i.op == wasm.Loop && loopDepth == 0 {
				loopDepth = depth
			}
		case wasm.End:
			if depth--; depth < loopDepth {
				loopDepth = 0
			}
		case wasm.Call:
			// New locals are zero only the first time round.
			t := w.templates[w.Symbols[i.index].Callee.index]
			if t != nil && (loopDepth == 0 || !t.needsZeros) && len(out) < maxCallerInstrs && c.gains(t, out) {
				out = c.splice(out, t, i)
				continue
			}
		}
		out = append(out, i)
	}
	return out
}

// plainArguments counts the last arguments of t, at the end of out, that can stand for their parameters.
func (t *template) plainArguments(out []instr) (count int) {
	for param := len(t.fn.Type.Params) - 1; param >= t.stacked && count < len(out) && !t.sets(param); param-- {
		arg := out[len(out)-1-count]
		if arg.op != wasm.LocalGet && (arg.op != wasm.I32Const || t.reads[param] > 1 && arg.size() > localOpSize) {
			break
		}
		count++
	}
	return count
}

// gains reports whether to inline t at a call that follows out.
func (c *code) gains(t *template, out []instr) bool {
	if t.everywhere {
		return true
	}
	if len(c.locals)+t.newLocals() > shortIndices {
		return false
	}
	saved := t.stacked + t.plainArguments(out)
	cost := (len(t.fn.Type.Params) - 2*saved) * localOpSize
	if t.exits > 0 {
		cost += blockSize + t.exits // a br is longer than a return
	}
	return cost < callSize+functionSize
}

// splice appends a copy of t in the place of call.
func (c *code) splice(out []instr, t *template, call instr) []instr {
	var locals [maxInlinedLocals]instr // what reads each of t's
	params, plain := len(t.fn.Type.Params), t.plainArguments(out)
	out = out[:len(out)-copy(locals[params-plain:params], out[len(out)-plain:])]
	for local := len(t.locals) - 1; local >= t.stacked; local-- {
		switch arg := &locals[local]; {
		case arg.op == wasm.LocalGet:
			c.reads[arg.index]--
		case arg.op == wasm.I32Const:
		case t.mentions(local):
			if *arg = call.becomes(wasm.LocalGet, c.newLocal(t.locals[local])); local < params {
				out = append(out, call.becomes(wasm.LocalSet, arg.index))
			}
		case local < params:
			out = append(out, call.becomes(wasm.Drop, 0))
		}
	}
	exit := c.labels
	c.labels += t.labels
	if t.exits > 0 {
		out = append(out, call.becomes(wasm.Block, exit))
		for _, result := range t.fn.Type.Results {
			last(out).small = byte(result)
		}
	}
	for _, i := range t.instrs[t.stacked:] {
		if i.origin == 0 {
			i.origin = call.origin
		}
		out = append(out, c.translate(i, t, locals[:], exit))
	}
	if t.exits > 0 {
		out = append(out, call.becomes(wasm.End, 0))
	}
	return out
}

// translate gives an instruction of t the locals and labels of c, where t's labels start at exit.
func (c *code) translate(i instr, t *template, locals []instr, exit uint32) instr {
	switch imm := i.op.Imm(); {
	case i.op == wasm.LocalGet:
		read := locals[i.index]
		if read.origin = i.origin; read.op == wasm.LocalGet {
			c.reads[read.index]++
		}
		return read
	case imm == wasm.ImmLocal:
		i.index = locals[i.index].index
	case i.op == wasm.Return:
		return i.becomes(wasm.Br, exit)
	case imm == wasm.ImmBlock, imm == wasm.ImmLabel:
		i.index += exit
	case imm == wasm.ImmLabels:
		labels := t.tableOf(i)
		i.index = uint32(len(c.tables))
		for _, label := range labels {
			c.tables = append(c.tables, label+exit)
		}
	}
	return i
}
