package wasmgen

import (
	"slices"

	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

type selection struct {
	values  []selected // by ir.Value.ID
	current *ir.Value
	block   int32 // where new nodes go
	zero    ref   // the i32 0
	// origin is the base of absolute addresses. As one value for all, it lets wazero skip checks.
	origin ref
	args   []ref
	recent [64]ref // address arithmetic, by a hash of its operands
}

// selected is what an IR value has become.
type selected struct {
	operand
	extended [numForms]ref // the same value with its upper bits filled, once needed
	address  address       // for a pointer
	form     form          // for a phi, how its operands are extended
}

// selectNodes translates each instruction to nodes, in linear time. It is free
// to make nodes that turn out unused: only the live ones are placed.
//
//	%q = ptradd nuw %p, 8; %b = load i8, %q; sext %b to i32   =>   i32.load8_s offset=8 (%p)
func (g *generator) selectNodes() {
	s, f := &g.selection, g.f
	g.nodes, g.operands, g.targets = append(g.nodes[:0], node{}), g.operands[:0], g.targets[:0]
	// Most values become one node with two operands. Growing by appends would copy a large function several times.
	g.nodes, g.operands = slices.Grow(g.nodes, f.NumValues()+f.NumValues()/4), slices.Grow(g.operands, 2*f.NumValues())
	g.vars, g.locals = slicex.WithRoom(g.vars, f.NumValues()/3), g.locals[:0]
	g.blocks, s.values = slicex.Zeroed(g.blocks, len(f.Blocks)), slicex.Zeroed(s.values, f.NumValues())
	clear(s.recent[:])
	g.literals.reset()
	s.block, s.current = 0, f.Entry().Last()
	s.zero = g.leaf(wasm.I32Const, wasm.I32, 0)
	if s.origin = s.zero; g.Optimize && !g.small {
		s.origin = g.leaf(opZero, wasm.I32, int64(wasm.I32))
	}
	g.checkSignature(f.Sig, f.Pos)
	g.checkReferences()
	for i, p := range f.Params {
		param := g.leaf(opParam, valType(p.Type), int64(i))
		g.variableOf(param)
		g.defineInRange(p, param)
	}
	if g.layOutFrame(); g.Debug != nil {
		g.lines.Begin(f)
		g.positionNodes(0)
	}
	for _, b := range f.Blocks {
		s.block, g.blocks[b.ID].hot = b.ID, g.isHot(b)
		g.declarePhis(b)
		for v := b.FirstNonPhi(); v != nil && g.err == nil && g.blocks[b.ID].exit == 0; v = v.Next() {
			g.positionNodes(0)
			g.selectValue(v)
			g.positionNodes(v.Pos)
		}
	}
	for _, b := range f.Blocks {
		for phi := b.First(); phi.Op == ir.OpPhi && g.err == nil; phi = phi.Next() {
			g.connectPhi(phi)
		}
	}
}

type selector func(*generator, *ir.Value)

var selectors = func() (table [ir.NumOps]selector) {
	add := func(s selector, ops ...ir.Op) {
		for _, op := range ops {
			table[op] = s
		}
	}
	add((*generator).selectArithmetic, ir.OpAdd, ir.OpSub, ir.OpMul)
	add((*generator).selectDivision, ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem)
	add((*generator).selectShift, ir.OpShl, ir.OpLShr, ir.OpAShr)
	add((*generator).selectBitwise, ir.OpAnd, ir.OpOr, ir.OpXor)
	add((*generator).selectBitCount, ir.OpCtlz, ir.OpCttz, ir.OpCtpop)
	add((*generator).selectRotate, ir.OpFshl, ir.OpFshr)
	add((*generator).selectMinMax, ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax)
	add((*generator).selectAbs, ir.OpAbs)
	add((*generator).selectResize, ir.OpTrunc, ir.OpZExt, ir.OpSExt, ir.OpPtrToInt, ir.OpIntToPtr)
	add((*generator).selectFreeze, ir.OpFreeze)
	add((*generator).selectICmp, ir.OpICmp)
	add((*generator).selectFCmp, ir.OpFCmp)
	add((*generator).selectSelect, ir.OpSelect)
	for op, opcode := range floatOpcodes {
		if opcode != 0 {
			add((*generator).selectFloat, ir.Op(op))
		}
	}
	add((*generator).selectFloatResize, ir.OpFPTrunc, ir.OpFPExt)
	add((*generator).selectFloatToInt, ir.OpFPToSI, ir.OpFPToUI, ir.OpFPToSISat, ir.OpFPToUISat)
	add((*generator).selectIntToFloat, ir.OpSIToFP, ir.OpUIToFP)
	add((*generator).selectBitcast, ir.OpBitcast)
	add((*generator).selectWasm, ir.OpWasm)
	add((*generator).selectShuffle, ir.OpShuffle)
	add((*generator).selectExtractLane, ir.OpExtractElement)
	add((*generator).selectReplaceLane, ir.OpInsertElement)
	add((*generator).selectPtrAdd, ir.OpPtrAdd)
	add((*generator).selectLoad, ir.OpLoad)
	add((*generator).selectStore, ir.OpStore)
	add((*generator).selectBlockOp, ir.OpMemCopy, ir.OpMemMove, ir.OpMemSet)
	add((*generator).selectMemorySize, ir.OpMemorySize, ir.OpMemoryGrow)
	for op := range cellOpcodes {
		add((*generator).selectCell, op)
	}
	add((*generator).selectRefIsNull, ir.OpRefIsNull)
	add((*generator).selectRefFunc, ir.OpRefFunc)
	add((*generator).selectAtomic, ir.OpAtomicLoad, ir.OpAtomicStore, ir.OpAtomicRMW, ir.OpCmpXchg)
	add((*generator).selectFence, ir.OpFence, ir.OpBarrier)
	add((*generator).selectWait, ir.OpWait32, ir.OpWait64, ir.OpNotify)
	add((*generator).selectTLSGlobal, ir.OpTLSBase, ir.OpTLSSize, ir.OpTLSAlign)
	add((*generator).selectAlloca, ir.OpAlloca)
	add((*generator).selectStackOp, ir.OpStackSave, ir.OpStackRestore, ir.OpFrameAddress)
	add((*generator).selectCall, ir.OpCall)
	add((*generator).selectInvoke, ir.OpInvoke)
	add((*generator).selectLanding, ir.OpLandingPad)
	add((*generator).selectExtract, ir.OpExtractValue)
	add((*generator).selectReturn, ir.OpRet)
	add((*generator).selectCondBr, ir.OpCondBr)
	add((*generator).selectTable, ir.OpSwitch)
	add((*generator).selectTrap, ir.OpTrap, ir.OpUnreachable)
	add(func(*generator, *ir.Value) {}, ir.OpBr, ir.OpInsertValue, ir.OpAssume, ir.OpLifetimeStart, ir.OpLifetimeEnd)
	return table
}()

func (g *generator) selectValue(v *ir.Value) {
	g.Pool.Interrupt()
	g.selection.current = v
	holdsResults := v.Type.Kind == ir.KindStruct && (v.Op == ir.OpCall || v.Op == ir.OpInsertValue)
	if selectors[v.Op] == nil || valType(v.Type) == 0 && v.Type != ir.Void && !holdsResults {
		g.unsupported(v)
		return
	}
	if v.Op == ir.OpLoad && v.Type.IsRef() || v.Op == ir.OpStore && v.Arg(1).Type.IsRef() {
		g.failf(v.Pos, ir.RefInMemory)
		return
	}
	selectors[v.Op](g, v)
	if isNarrow(v.Type) && g.Optimize && g.err == nil {
		// Made now, the extension stays next to v in the order of nodes.
		g.as(v, g.wantedForm(v))
	}
}

func (g *generator) unsupported(v *ir.Value) {
	t := v.Type
	if v.NumArgs() > 0 && (t == ir.Void || valType(t) != 0) {
		t = v.Arg(v.NumArgs() - 1).Type
	}
	g.failf(v.Pos, "unsupported operation: %s of %s", v.Op, t)
}

// node adds an operation without effects to the current block.
func (g *generator) node(op wasm.Opcode, t wasm.ValType, args ...ref) ref {
	g.nodes = append(g.nodes, node{
		op: op, typ: t, block: g.selection.block, args: int32(len(g.operands)), numArgs: int32(len(args)),
	})
	g.operands = append(g.operands, args...)
	return ref(len(g.nodes) - 1)
}

func (g *generator) effect(e effects, op wasm.Opcode, t wasm.ValType, args ...ref) ref {
	r := g.node(op, t, args...)
	g.nodes[r].effects = e
	return r
}

// leaf adds a node that is available throughout the function.
func (g *generator) leaf(op wasm.Opcode, t wasm.ValType, imm int64) ref {
	g.nodes = append(g.nodes, node{op: op, typ: t, imm: imm})
	return ref(len(g.nodes) - 1)
}

// constant returns the number of type t with the given bits.
func (g *generator) constant(t wasm.ValType, bits int64) ref {
	if bits == 0 && (t == wasm.F32 || t == wasm.F64 || t == wasm.V128 || isRef(t)) {
		return g.leaf(opZero, t, int64(t))
	}
	if t == wasm.I32 {
		if bits = int64(int32(bits)); bits == 0 {
			return g.selection.zero
		}
	}
	return g.leaf(wasm.I32Const+wasm.Opcode(wasm.I32-t), t, bits)
}

func (g *generator) isInt(r ref, n int64) bool {
	c := &g.nodes[r]
	return (c.op == wasm.I32Const || c.op == wasm.I64Const) && c.imm == n
}

// define records the node of v, of whose bits nothing is known.
func (g *generator) define(v *ir.Value, r ref) { g.selection.values[v.ID].operand = g.unknown(r) }

// value returns what v has become, which for a constant is decided at its first use.
func (g *generator) value(v *ir.Value) *selected {
	s := &g.selection.values[v.ID]
	if s.node == 0 {
		s.operand = g.selectConstant(v)
	}
	return s
}

// use returns the node of v. The upper bits of a narrow integer may hold anything.
func (g *generator) use(v *ir.Value) ref { return g.value(v).node }

func (g *generator) selectConstant(v *ir.Value) operand {
	t := valType(v.Type)
	switch {
	case t == 0 || !v.IsConstant():
		g.failf(g.selection.current.Pos, "unsupported operand of type %s", v.Type)
		return g.unknown(g.selection.zero)
	case v.Op == ir.OpGlobal:
		return g.unknown(g.globalAddress(g.resolve(v.Global()), int64(int32(v.Imm))))
	case t == wasm.V128:
		return g.unknown(g.vectorConstant(v))
	case v.Type.IsFloat(), v.Type.IsRef():
		return g.unknown(g.constant(t, int64(v.Imm)))
	case v.Type == ir.I1:
		return g.number(t, int64(v.Imm))
	}
	return g.number(t, v.Int())
}

func (g *generator) globalAddress(global *ir.Global, offset int64) ref {
	if aliasee(global).Global.Func == nil {
		r := g.leaf(opAddress, wasm.I32, offset)
		if g.IsPerThread(global) {
			g.nodes[r].op = opThreadAddress
		}
		g.nodes[r].sym = g.symbolOf(global)
		return r
	}
	r := g.leaf(opFuncAddr, wasm.I32, 0)
	g.nodes[r].sym = g.symbolOf(global)
	if offset != 0 {
		r = g.withConstant(wasm.I32Add, r, offset)
		g.nodes[r].block = 0
	}
	return r
}

func (g *generator) declarePhis(b *ir.Block) {
	first := int32(len(g.nodes))
	for phi := range b.Phis() {
		t := valType(phi.Type)
		if t == 0 {
			g.unsupported(phi)
		}
		r := g.node(opPhi, t)
		g.nodes[r].numArgs = int32(len(b.Preds))
		g.operands = append(g.operands, make([]ref, len(b.Preds))...)
		g.define(phi, r)
	}
	g.blocks[b.ID].phis = span{first, int32(len(g.nodes))}
	for phi := range b.Phis() {
		if isNarrow(phi.Type) {
			g.choosePhiForm(phi)
		}
	}
}

func (g *generator) connectPhi(phi *ir.Value) {
	s := &g.selection
	s.current = phi
	r, form := s.values[phi.ID].node, s.values[phi.ID].form
	for i, x := range phi.Args() {
		var arg ref
		s.block = phi.Block.Pred(i).ID
		switch {
		case x.IsUndefined() && form == anyForm:
		case phi.Type == ir.I1 && form != anyForm:
			arg = g.boolean(x)
		default:
			arg = g.as(x, form).node
		}
		g.args(r)[i] = arg
	}
}

// endBlock makes r the last node of the current block.
func (g *generator) endBlock(r ref) {
	g.nodes[r].effects = writes
	g.blocks[g.selection.block].exit = r
}

func (g *generator) selectCondBr(v *ir.Value) {
	cond, negated := g.condition(v.Arg(0))
	g.endBlock(g.node(opBranch, 0, cond))
	g.blocks[v.Block.ID].negated = negated
}

// selectTable takes a switch as expandSwitch leaves it.
func (g *generator) selectTable(v *ir.Value) {
	from := len(g.targets)
	for _, c := range v.Cases() {
		g.targets = append(g.targets, make([]int32, from+int(c.Value)-len(g.targets))...)
		g.targets = append(g.targets, int32(c.Succ))
	}
	g.targets = append(g.targets, 0)
	g.endBlock(g.node(opBranch, 0, g.use(v.Arg(0))))
	g.blocks[v.Block.ID].table = span{int32(from), int32(len(g.targets))}
}

func (g *generator) selectTrap(v *ir.Value) {
	r := g.effect(writes, wasm.Unreachable, 0)
	if v.Op == ir.OpUnreachable {
		g.endBlock(r)
	}
}
