package wasmgen

// A narrow integer lives in the low bits of an i32 or i64. This file tracks what
// the other bits hold, and fills them only for the operations that read them.

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/feature"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

// A form says what fills the upper bits.
type form uint8

const (
	zeroForm form = iota + 1
	signForm
	numForms
	anyForm form = 0
)

// An operand is a node with what is known of all its 32 or 64 bits.
type operand struct {
	node ref
	// The value fits in this many bits, when read as unsigned and as signed.
	unsigned, signed uint8
	// assumed says that this rests on a flag or a range, and so does not hold if the value is poison.
	assumed bool
}

func (x operand) has(f form, width int) bool {
	return f == anyForm || f == zeroForm && int(x.unsigned) <= width || f == signForm && int(x.signed) <= width
}

// within adds the knowledge that x fits in so many bits.
func (x operand) within(unsigned, signed int) operand {
	x.unsigned = uint8(min(int(x.unsigned), unsigned))
	x.signed = uint8(min(int(x.signed), signed, int(x.unsigned)+1))
	return x
}

// inForm adds the knowledge that x has a form.
func (x operand) inForm(f form, width int) operand {
	switch f {
	case zeroForm:
		return x.within(width, unbounded)
	case signForm:
		return x.within(unbounded, width)
	}
	return x
}

// assume is inForm for knowledge that holds unless x is poison.
func (x operand) assume(f form, width int) operand {
	x.assumed = x.assumed || !x.has(f, width)
	return x.inForm(f, width)
}

const unbounded = 64

func isNarrow(t *ir.Type) bool { return t.IsInt() && t.Bits != 32 && t.Bits < 64 }

func bitsOf(t wasm.ValType) int {
	if t == wasm.I32 || t == wasm.F32 {
		return 32
	}
	return 64
}

func (g *generator) unknown(r ref) operand {
	width := uint8(bitsOf(g.nodes[r].typ))
	return operand{node: r, unsigned: width, signed: width}
}

// derived returns r with bounds that follow from those of x and y.
func (g *generator) derived(r ref, x, y operand, unsigned, signed int) operand {
	result := g.unknown(r).within(unsigned, signed)
	result.assumed = x.assumed || y.assumed
	return result
}

func signedBits(n int64) int { return bits.Len64(uint64(n^n>>63)) + 1 }

func (g *generator) number(t wasm.ValType, n int64) operand {
	r := g.constant(t, n)
	n = g.nodes[r].imm
	return g.unknown(r).within(bits.Len64(uint64(n)), signedBits(n))
}

// defineInRange defines an i32 or i64 that may come with a range.
func (g *generator) defineInRange(v *ir.Value, r ref) {
	x := g.unknown(r)
	if bounds := g.f.RangeOf(v); bounds.Lo != bounds.Hi && v.Type.IsWord() && !isNarrow(v.Type) {
		last := (bounds.Hi - 1) & v.Type.Mask()
		if bounds.Lo <= last {
			x = x.assume(zeroForm, bits.Len64(last))
		} else if lo, hi := v.Type.Signed(bounds.Lo), v.Type.Signed(last); lo <= hi {
			x = x.assume(signForm, max(signedBits(lo), signedBits(hi)))
		}
	}
	g.selection.values[v.ID].operand = x
}

// as returns v in a form. An extension is made once, in the block that defines v.
func (g *generator) as(v *ir.Value, f form) operand {
	s, width := g.value(v), v.Type.Bits
	switch {
	case s.has(f, width):
		return s.operand
	case v.Op == ir.OpConst && f == zeroForm:
		return g.number(valType(v.Type), int64(v.Imm))
	case v.Op == ir.OpConst:
		return g.number(valType(v.Type), v.Int())
	}
	if s.extended[f] == 0 {
		current := g.selection.block
		g.selection.block = g.nodes[s.node].block
		s.extended[f] = g.extend(s.operand, f, width)
		g.selection.block = current
	}
	x := g.unknown(s.extended[f]).inForm(f, width)
	x.assumed = s.assumed
	return x
}

// hasForm reports whether v costs nothing in a form.
func (g *generator) hasForm(v *ir.Value, f form) bool {
	return v.IsConstant() || g.value(v).has(f, v.Type.Bits)
}

// commonForm returns a form that costs nothing for both x and y, or anyForm.
func (g *generator) commonForm(x, y *ir.Value) form {
	for _, f := range [...]form{zeroForm, signForm} {
		if g.hasForm(x, f) && g.hasForm(y, f) {
			return f
		}
	}
	return anyForm
}

func (g *generator) extend(x operand, f form, width int) ref {
	t := g.nodes[x.node].typ
	switch {
	case f == zeroForm:
		return g.withConstant(wasm.I32And, x.node, 1<<width-1)
	case width == 1 && x.has(zeroForm, 1):
		return g.binary(wasm.I32Sub, g.constant(t, 0), x.node)
	case width == 8 && g.Features.Has(feature.SignExt):
		return g.node(wasm.I32Extend8S, t, x.node)
	case width == 16 && g.Features.Has(feature.SignExt):
		return g.node(wasm.I32Extend16S, t, x.node)
	}
	spare := int64(bitsOf(t) - width)
	return g.withConstant(wasm.I32ShrS, g.withConstant(wasm.I32Shl, x.node, spare), spare)
}

// frozen returns v with only the knowledge that holds even if it is poison.
func (g *generator) frozen(v *ir.Value) operand {
	x := g.value(v).operand
	if x.assumed {
		return g.unknown(x.node)
	}
	return x
}

// boolean returns an i1 as 0 or 1, even if it is poison.
func (g *generator) boolean(v *ir.Value) ref {
	if x := g.value(v); x.assumed {
		return g.extend(x.operand, zeroForm, 1)
	}
	return g.as(v, zeroForm).node
}

func (g *generator) selectFreeze(v *ir.Value) { g.selection.values[v.ID].operand = g.frozen(v.Arg(0)) }

// wantedForm returns the form that suits most users of a narrow integer.
func (g *generator) wantedForm(v *ir.Value) form {
	const (
		prefers = 1 // an unsigned comparison, for which either form will do
		loops   = 2 // the phi of a loop, which has chosen already
		needs   = 4
	)
	var votes [numForms]int
	for use := range v.Uses() {
		switch user := use.User(); user.Op {
		case ir.OpSExt, ir.OpSIToFP, ir.OpSDiv, ir.OpSRem, ir.OpAShr, ir.OpSMin, ir.OpSMax, ir.OpAbs:
			votes[signForm] += needs
		case ir.OpZExt, ir.OpUIToFP, ir.OpUDiv, ir.OpURem, ir.OpLShr, ir.OpUMin, ir.OpUMax, ir.OpCondBr:
			votes[zeroForm] += needs
		case ir.OpPhi:
			votes[g.selection.values[user.ID].form] += loops
		case ir.OpICmp:
			if user.Pred.IsSigned() {
				votes[signForm] += needs
			} else {
				votes[zeroForm] += prefers
			}
		}
	}
	switch {
	case votes[signForm] > votes[zeroForm]:
		return signForm
	case votes[zeroForm] > 0:
		return zeroForm
	}
	return anyForm
}

// choosePhiForm has the operands of a narrow phi extended if that costs no more than extending the phi.
func (g *generator) choosePhiForm(phi *ir.Value) {
	f, affordable := g.wantedForm(phi), 1
	if f == anyForm || phi.Type == ir.I1 && f == signForm {
		f, affordable = zeroForm, 0
	}
	for _, x := range phi.Args() {
		if !g.isLikelyInForm(x, f) {
			affordable--
		}
	}
	if affordable >= 0 {
		s := &g.selection.values[phi.ID]
		s.operand, s.form = s.inForm(f, phi.Type.Bits), f
		s.assumed = phi.Type != ir.I1
	}
}

// isLikelyInForm guesses for a value that has not been selected yet.
func (g *generator) isLikelyInForm(v *ir.Value, f form) bool {
	if v.IsConstant() || v.Op != ir.OpPhi && g.selection.values[v.ID].node != 0 {
		return g.hasForm(v, f)
	}
	switch v.Op {
	case ir.OpPhi, ir.OpLoad, ir.OpSelect, ir.OpAnd, ir.OpOr, ir.OpXor:
		return true
	case ir.OpICmp, ir.OpFCmp, ir.OpZExt, ir.OpLShr, ir.OpUDiv, ir.OpURem, ir.OpUMin, ir.OpUMax:
		return f == zeroForm
	case ir.OpSExt, ir.OpAShr, ir.OpSDiv, ir.OpSRem, ir.OpSMin, ir.OpSMax:
		return f == signForm
	}
	return false
}

// selectResize handles every conversion between integers and pointers.
func (g *generator) selectResize(v *ir.Value) {
	source, s := v.Arg(0), &g.selection.values[v.ID]
	if v.Type.Bits <= source.Type.Bits {
		s.operand = g.truncate(v)
	} else {
		s.operand = g.widen(v)
	}
	if v.Op == ir.OpIntToPtr && source.Type == ir.I32 {
		base, offset, exact := g.splitConstant(source)
		s.address = address{base: g.use(base), offset: offset, exact: exact}
	}
}

func (g *generator) truncate(v *ir.Value) operand {
	source := v.Arg(0)
	x := g.value(source).operand
	if v.Has(ir.FlagNUW) && x.has(zeroForm, source.Type.Bits) {
		x = x.assume(zeroForm, v.Type.Bits)
	}
	if v.Has(ir.FlagNSW) && x.has(signForm, source.Type.Bits) {
		x = x.assume(signForm, v.Type.Bits)
	}
	if valType(v.Type) == valType(source.Type) {
		return x
	}
	var low ref
	if op := g.nodes[x.node].op; op == wasm.I64ExtendI32S || op == wasm.I64ExtendI32U {
		low = g.args(x.node)[0]
	} else {
		low = g.node(wasm.I32WrapI64, wasm.I32, x.node)
	}
	return g.derived(low, x, x, int(x.unsigned), int(x.signed))
}

func (g *generator) widen(v *ir.Value) operand {
	source, f := v.Arg(0), zeroForm
	if v.Op == ir.OpSExt || v.Has(ir.FlagNonNeg) && !g.hasForm(source, zeroForm) && g.hasForm(source, signForm) {
		f = signForm
	}
	x := g.as(source, f)
	if valType(v.Type) != valType(source.Type) {
		x = g.widenToI64(x, f, source)
	}
	if v.Has(ir.FlagNonNeg) {
		x = x.assume(zeroForm, source.Type.Bits-1)
	}
	return x
}

// widenToI64 extends x, the i32 that holds source.
func (g *generator) widenToI64(x operand, f form, source *ir.Value) operand {
	r, n := x.node, &g.nodes[x.node]
	switch wide := widenedLoad(n.op, f); {
	case wide != 0 && source.Op == ir.OpLoad && source.HasOneUse():
		n.op, n.typ = wide, wasm.I64
	case f == signForm:
		r = g.node(wasm.I64ExtendI32S, wasm.I64, r)
	default:
		r = g.node(wasm.I64ExtendI32U, wasm.I64, r)
	}
	switch {
	case f == zeroForm:
		return g.derived(r, x, x, int(x.unsigned), unbounded)
	case x.unsigned < 32:
		return g.derived(r, x, x, int(x.unsigned), int(x.signed))
	}
	return g.derived(r, x, x, unbounded, int(x.signed))
}

// widenedLoad returns the load that does op and then extends to an i64, or 0.
func widenedLoad(op wasm.Opcode, f form) wasm.Opcode {
	switch {
	case op == wasm.I32Load && f == zeroForm:
		return wasm.I64Load32U
	case op == wasm.I32Load:
		return wasm.I64Load32S
	case op == wasm.I32Load8U || op == wasm.I32Load16U ||
		f == signForm && (op == wasm.I32Load8S || op == wasm.I32Load16S):
		return op + (wasm.I64Load8S - wasm.I32Load8S)
	}
	return 0
}
