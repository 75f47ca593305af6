package opt

import (
	"github.com/irwasm/irwasm/internal/slicex"
	"github.com/irwasm/irwasm/ir"
)

// simplify visits each instruction once, in dominator order, and applies constant
// folding, the algebraic rules of the rules_*.go files, known bits, what the
// branches above imply, and value numbering. It is linear in the function.
//
//	%a = add i32 %x, 1
//	%b = add i32 %a, 2       =>   %b = add i32 %x, 3
//	%c = icmp eq i32 %b, %x       false
//
// A rule returns nil if it does not apply, the instruction itself if it changed it
// in place, or else a replacement. What it inserts is visited next, so rules
// need not tidy their own output.
func simplify(c *body) bool {
	s := &c.scratch.simplifier
	s.body, s.changed, s.fuel = c, false, rewritesPerValue*c.f.NumValues()
	dom := c.dominators()
	s.facts.reset(c.f, dom)
	s.numbers.reset(c.f, dom)
	s.visited = slicex.Zeroed(s.visited, c.f.NumBlocks())
	for _, b := range dom.Preorder {
		if s.isCutOff(b) {
			s.truncate(b.FirstNonPhi())
			continue
		}
		s.facts.enter(b)
		for s.cursor = b.First(); s.cursor != nil; {
			s.visit(s.cursor)
		}
		s.resolveOutgoing(b)
		s.visited[b.ID] = true
	}
	return s.changed
}

// rewritesPerValue makes the pass end even if two rules undo each other.
const rewritesPerValue = 32

type simplifier struct {
	*body
	b       ir.Builder // inserts before the instruction being visited
	facts   facts
	numbers numbering
	visited []bool // by block ID
	cursor  *ir.Value
	dead    []*ir.Value
	fuel    int
	changed bool
}

type rule func(s *simplifier, v *ir.Value) *ir.Value

// rules holds the rules for each operation. Those of wordRules see only scalar
// integers of at most 64 bits, with any constant operand of a commutative one on the right.
var rules, wordRules [ir.NumOps]rule

func init() {
	wordRules = [ir.NumOps]rule{
		ir.OpAdd: simplifyAdd, ir.OpSub: simplifySub, ir.OpMul: simplifyMul,
		ir.OpUDiv: simplifyUnsignedDivision, ir.OpURem: simplifyUnsignedDivision,
		ir.OpSDiv: simplifySignedDivision, ir.OpSRem: simplifySignedDivision,
		ir.OpAnd: simplifyAnd, ir.OpOr: simplifyOr, ir.OpXor: simplifyXor,
		ir.OpShl: simplifyShift, ir.OpLShr: simplifyShift, ir.OpAShr: simplifyShift,
		ir.OpSMin: simplifyMinMax, ir.OpSMax: simplifyMinMax, ir.OpUMin: simplifyMinMax, ir.OpUMax: simplifyMinMax,
		ir.OpAbs: simplifyAbs, ir.OpBswap: simplifyByteSwap, ir.OpCtpop: simplifyPopulation,
		ir.OpCtlz: simplifyLeadingZeros, ir.OpPtrAdd: simplifyPtrAdd,
	}
	rules = [ir.NumOps]rule{
		ir.OpTrunc: simplifyTrunc, ir.OpZExt: simplifyExtension, ir.OpSExt: simplifyExtension,
		ir.OpBitcast: simplifyBitcast, ir.OpPtrToInt: simplifyPtrToInt, ir.OpIntToPtr: simplifyIntToPtr,
		ir.OpFAdd: simplifyFloat, ir.OpFSub: simplifyFloat, ir.OpFMul: simplifyFloat, ir.OpFDiv: simplifyFloat,
		ir.OpFRem: simplifyFloat, ir.OpFNeg: simplifyFloat, ir.OpFAbs: simplifyFloat,
		ir.OpPow: simplifyPower, ir.OpPowi: simplifyPower, ir.OpExp2: simplifyPower, ir.OpFPTrunc: simplifyFPTrunc,
		ir.OpICmp: simplifyICmp, ir.OpFCmp: simplifyFCmp,
		ir.OpFPToSI: simplifyFPToSI, ir.OpIsFPClass: simplifyClassTest,
		ir.OpSelect: simplifySelect, ir.OpPhi: simplifyPhi, ir.OpFreeze: simplifyFreeze,
		ir.OpExtractValue: simplifyExtract, ir.OpInsertValue: simplifyInsert, ir.OpExtractElement: simplifyExtractLane,
		ir.OpAlloca: simplifyAlloca, ir.OpLoad: simplifyLoad, ir.OpStore: simplifyStore,
		ir.OpMemCopy: simplifyCopy, ir.OpMemMove: simplifyCopy, ir.OpMemSet: simplifyFill,
		ir.OpObjectSize: simplifyObjectSize, ir.OpIsConstant: simplifyIsConstant, ir.OpAssume: simplifyAssume,
		ir.OpSAddOverflow: simplifyOverflow, ir.OpSSubOverflow: simplifyOverflow, ir.OpSMulOverflow: simplifyOverflow,
		ir.OpUAddOverflow: simplifyOverflow, ir.OpUSubOverflow: simplifyOverflow, ir.OpUMulOverflow: simplifyOverflow,
		ir.OpCall: simplifyCall, ir.OpInvoke: simplifyCall,
		ir.OpCondBr: simplifyCondBr, ir.OpSwitch: simplifySwitch,
	}
}

// isCutOff reports whether folded branches have left b only its own back edges.
func (s *simplifier) isCutOff(b *ir.Block) bool {
	for _, e := range b.Preds {
		if !s.facts.dom.Dominates(b, e.Block) {
			return false
		}
	}
	return b != s.f.Entry()
}

func (s *simplifier) visit(v *ir.Value) {
	s.Pool.Interrupt()
	s.cursor = v.Next()
	if !v.IsUsed() && !v.HasEffect() {
		s.erase(v)
		return
	}
	block, previous := v.Block, v.Prev()
	var w *ir.Value
	if s.fuel > 0 {
		w = s.rewrite(v)
	}
	if w == nil {
		s.number(v)
		return
	}
	s.fuel--
	s.changed = true
	if s.cursor = block.First(); previous != nil {
		s.cursor = previous.Next()
	}
	if w != v {
		v.ReplaceUses(w)
		s.erase(v)
	}
	s.removeUnused()
}

// gone is what a rule returns to delete an instruction that has no result.
func (s *simplifier) gone() *ir.Value { return s.f.Poison(ir.Void) }

func (s *simplifier) rewrite(v *ir.Value) *ir.Value {
	s.b = ir.Before(v)
	if v.Op != ir.OpPhi && s.substituteConstants(v) {
		return v
	}
	if v.Op.IsPure() {
		if w := s.rewritePure(v); w != nil {
			return w
		}
	}
	apply := rules[v.Op]
	if apply == nil && v.Type.IsWord() {
		apply = wordRules[v.Op]
	}
	if apply != nil {
		if w := apply(s, v); w != nil {
			return w
		}
	}
	if v.Type.IsInt() && v.Type.IsWord() && (v.Op.IsPure() || v.Op == ir.OpPhi) {
		if k := s.facts.bits.refresh(v); k.one == k.max(v.Type) {
			return s.f.Const(v.Type, k.one)
		}
	}
	return nil
}

func (s *simplifier) substituteConstants(v *ir.Value) (changed bool) {
	if len(s.facts.stack) == 0 {
		return false
	}
	for i, x := range v.Args() {
		if x.Op != ir.OpSelect && s.facts.newest.get(x) == 0 {
			continue
		}
		if c := s.facts.substitute(x); c != nil && !isLifetimeMarker(v) &&
			(v.Op != ir.OpRet || v.Block.MustTailCall() == nil) {
			s.setArg(v, i, c)
			changed = true
		}
	}
	return changed
}

// rewritePure applies what holds for every pure operation.
func (s *simplifier) rewritePure(v *ir.Value) *ir.Value {
	if v.NumArgs() == 0 {
		return nil
	}
	if v.Type.IsVector() {
		if w := s.simplifyVector(v); w != nil {
			return w
		}
	}
	x, y := v.Arg(0), v.Arg(v.NumArgs()-1)
	if !x.IsConstant() && !y.IsConstant() {
		return s.simplifyWide(v)
	}
	if c := fold(s.f, v); c != nil {
		return c
	}
	if v.Op.IsIntBinary() || v.Op.IsCast() || v.Op == ir.OpICmp || v.Op == ir.OpPtrAdd {
		for i, operand := range v.Args() {
			switch {
			// A poison field that is widened, to be copied with its neighbours, must not spoil them.
			case operand.Op == ir.OpPoison && v.Op != ir.OpZExt:
				return s.f.Poison(v.Type)
			case operand.Op == ir.OpUndef && (v.Op == ir.OpTrunc || v.Op == ir.OpBitcast):
				return s.f.Undef(v.Type)
			case operand.IsUndefined():
				return s.setArg(v, i, s.f.Zero(operand.Type))
			}
		}
	}
	if v.Op.IsCommutative() && x.IsConstant() && !y.IsConstant() {
		v.SwapArgs(0, 1)
		return v
	}
	if v.Type.IsInt() && !v.Type.IsWord() {
		return s.simplifyWide(v)
	}
	return s.foldIntoChoice(v)
}

// number replaces v by an equal instruction that dominates it.
func (s *simplifier) number(v *ir.Value) {
	earlier := s.numbers.find(v)
	if earlier == nil {
		return
	}
	flags := earlier.Flags
	if earlier.KeepCommonAssumptions(v); earlier.Flags != flags {
		s.facts.bits.forget()
	}
	v.ReplaceUses(earlier)
	s.erase(v)
}

// setArg changes an operand and returns v, as a rule does after a change in place.
func (s *simplifier) setArg(v *ir.Value, i int, x *ir.Value) *ir.Value {
	s.dead = append(s.dead, v.Arg(i))
	v.SetArg(i, x)
	return v
}

// erase removes v and then whatever only it kept alive, so that rules see true use counts.
func (s *simplifier) erase(v *ir.Value) {
	s.remove(v)
	s.removeUnused()
}

func (s *simplifier) remove(v *ir.Value) {
	if v == s.cursor {
		s.cursor = v.Next()
	}
	s.dead, s.changed = v.AppendArgs(s.dead), true
	v.Remove()
}

func (s *simplifier) removeUnused() {
	for len(s.dead) > 0 {
		if v := slicex.Pop(&s.dead); v.Block != nil && !v.IsUsed() && !v.HasEffect() {
			s.remove(v)
		}
	}
}

// truncate replaces v and the rest of its block by unreachable.
func (s *simplifier) truncate(v *ir.Value) {
	if v.Op == ir.OpUnreachable {
		return
	}
	s.cursor, s.changed, s.reshaped = nil, true, true
	b := v.Block
	for !v.Op.IsTerminator() {
		next := v.Next()
		v.Remove()
		v = next
	}
	b.MakeUnreachable()
}

func (s *simplifier) known(v *ir.Value) known { return s.facts.bits.of(v) }

// binary inserts `op x, c`.
func (s *simplifier) binary(op ir.Op, x *ir.Value, c uint64) *ir.Value {
	return s.b.Binary(op, x, s.f.Const(x.Type, c))
}

func (s *simplifier) compare(p ir.Pred, x *ir.Value, c uint64) *ir.Value {
	return s.b.ICmp(p, x, s.f.Const(x.Type, c))
}

func flagged(v *ir.Value, flags ir.Flags) *ir.Value {
	v.Flags = flags
	return v
}
