package opt

import (
	"math/bits"
	"slices"

	"github.com/irwasm/irwasm/ir"
)

// A widener makes the vectors for bundles. C widens bytes to int before it adds them, and a vector of those
// would hold a quarter as many; so each is computed only as wide as its values need, or as its users read.
// Nothing that it makes has a poison flag of the source's, since a lane may be one that the source left alone.
type widener struct {
	f     *ir.Function
	bits  *bitAnalysis
	lanes int64
	// Invariant bundles are made outside, and the rest inside.
	inside, outside *ir.Builder
}

func (c *body) widener(lanes int64, inside, outside *ir.Builder) widener {
	return widener{f: c.f, bits: &c.scratch.simplifier.facts.bits, lanes: lanes, inside: inside, outside: outside}
}

func (w *widener) vectorOf(lane *ir.Type) *ir.Type { return ir.Vector(lane, w.lanes) }

func (w *widener) place(b *bundle) *ir.Builder {
	if b.invariant {
		return w.outside
	}
	return w.inside
}

// whole returns the vector of b's own type.
func (w *widener) whole(b *bundle) *ir.Value {
	if b.isNumber() {
		return w.low(b, b.t.Bits)
	}
	if b.made[0] == nil {
		b.made[0] = w.makeWhole(b)
	}
	return b.made[0]
}

func (w *widener) makeWhole(b *bundle) *ir.Value {
	switch {
	case b.vector != nil:
		return b.vector
	case b.scalars != nil:
		return w.gather(b, b.t)
	case b.op == ir.OpICmp && b.args[0].isNumber():
		width, signed := orderedAt(b.pred, b.args...)
		if narrower := b.rangeTestWidth(); narrower < width {
			width, signed = narrower, false
		}
		p := b.pred &^ ir.PredSigned
		if signed && !p.IsEquality() {
			p |= ir.PredSigned
		}
		return w.place(b).ICmp(p, w.low(b.args[0], width), w.low(b.args[1], width))
	}
	args, op := make([]*ir.Value, len(b.args)), b.op
	for i, x := range b.args {
		args[i] = w.whole(x)
	}
	if op == ir.OpUIToFP && b.args[0].lo >= 0 {
		op = ir.OpSIToFP
	}
	v := w.place(b).Emit(op, w.vectorOf(b.t), args...)
	v.Pred = b.pred
	return v
}

// orderedAt returns the least width at which two bundles keep the order that p asks about, and how to read them.
func orderedAt(p ir.Pred, args ...*bundle) (width int, signed bool) {
	born, natural := max(args[0].born, args[1].born), args[0].lo >= 0 && args[1].lo >= 0
	asSigned, asUnsigned := narrowest(born, true, args...), narrowest(born, false, args...)
	if natural && asUnsigned < asSigned {
		return asUnsigned, false
	}
	return asSigned, natural || p.IsSigned() // extending the sign keeps the unsigned order too
}

// rangeTestWidth returns the least width at which nothing wraps into the range of an unsigned x < n.
func (b *bundle) rangeTestWidth() int {
	x := b.args[0]
	n, isConstant := b.args[1].constant()
	if !isConstant || n < 0 || b.pred.IsSigned() {
		return x.t.Bits
	}
	width := max(x.born, 8)
	for width < x.t.Bits && (max(n, x.hi) >= 1<<width || x.lo <= n-1<<width) {
		width *= 2
	}
	return width
}

// gather makes a vector of scalars, as lanes of type t.
func (w *widener) gather(b *bundle, t *ir.Type) *ir.Value {
	at, lanes := w.place(b), slices.Clone(b.scalars)
	constants := slices.Repeat([]*ir.Value{w.f.Poison(t)}, int(w.lanes))
	for i, x := range lanes {
		if t != b.t {
			lanes[i] = at.Resize(ir.OpZExt, x, t)
		}
		if lanes[i].IsConstant() {
			constants[i] = lanes[i]
		}
	}
	if len(lanes) == 1 && lanes[0].IsConstant() {
		return w.f.Splat(w.vectorOf(t), lanes[0])
	}
	v := w.f.ConstParts(w.vectorOf(t), constants)
	for i, x := range lanes {
		if !x.IsConstant() {
			v = at.Emit(ir.OpInsertElement, v.Type, v, x, w.f.Int(ir.I32, int64(i)))
		}
	}
	if len(lanes) == 1 {
		return shuffle(at, v, v, w.lanes, func(int64) int64 { return 0 })
	}
	return v
}

// shuffle inserts a vector whose lane i is lane from(i) of x followed by y, or poison if that is negative.
func shuffle(b *ir.Builder, x, y *ir.Value, lanes int64, from func(i int64) int64) *ir.Value {
	mask := make([]int32, lanes)
	for i := range mask {
		mask[i] = int32(from(int64(i)))
	}
	v := b.Emit(ir.OpShuffle, ir.Vector(x.Type.Elem, lanes), x, y)
	v.Aux = mask
	return v
}

// low returns a vector of the low bits of an integer bundle.
func (w *widener) low(b *bundle, width int) *ir.Value {
	made := &b.made[bits.TrailingZeros(uint(width/8))]
	if *made != nil {
		return *made
	}
	if b.scalars != nil {
		*made = w.gather(b, ir.Int(width))
	} else if working := w.workingWidth(b, width); working == width {
		*made = w.compute(b, width)
	} else {
		*made = w.place(b).Resize(extension(b.lo < 0), w.low(b, working), w.vectorOf(ir.Int(width)))
		if working > width && b.fits(width, b.lo < 0) { // wasm narrows only with saturation
			(*made).Flags = [...]ir.Flags{ir.FlagNUW, ir.FlagNSW}[uint64(b.lo)>>63]
		}
	}
	return *made
}

// workingWidth returns the width at which to compute b for some of its low bits. If that is narrower, b fits it.
func (w *widener) workingWidth(b *bundle, wanted int) int {
	if b.vector != nil {
		return b.t.Bits
	}
	x, y := b.args[0], b.args[len(b.args)-1]
	n, isConstant := y.constant()
	width := b.t.Bits
	switch b.op {
	case ir.OpZExt, ir.OpSExt, ir.OpTrunc:
		return wanted
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpSelect, ir.OpShl:
		if width = max(b.born, min(wanted, b.natural())); b.op == ir.OpMul || b.op == ir.OpShl {
			width = max(width, min(16, b.t.Bits)) // wasm has no product of bytes
		}
	case ir.OpLShr, ir.OpAShr:
		width = narrowest(b.born, b.op == ir.OpAShr, x)
	case ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax:
		if _, narrow := b.saturation(); narrow != 0 {
			return narrow
		}
		width, _ = orderedAt(minMaxPred(b.op), x, y)
	case ir.OpAbs:
		width = narrowest(b.born, true, x)
	}
	isShift := b.op == ir.OpShl || b.op == ir.OpLShr || b.op == ir.OpAShr
	if isShift && (!isConstant || uint64(n) >= uint64(width)) {
		return b.t.Bits
	}
	return width
}

func (w *widener) compute(b *bundle, width int) *ir.Value {
	if b.vector != nil {
		return b.vector
	}
	at, t, op, x := w.place(b), w.vectorOf(ir.Int(width)), b.op, b.args[0]
	switch op {
	case ir.OpZExt, ir.OpSExt, ir.OpTrunc:
		if op == ir.OpZExt && x.flags&ir.FlagNUW != 0 && x.args[0].t.Bits >= width { // it had been cut from a word
			x = x.args[0]
		}
		if x.t.Bits >= width {
			return w.low(x, width)
		}
		return at.Cast(op, w.whole(x), t)
	case ir.OpSMin, ir.OpSMax, ir.OpUMin, ir.OpUMax:
		if sum, narrow := b.saturation(); narrow != 0 {
			ops := saturatingOps[sum.op == ir.OpSub]
			return at.Binary(ops[uint64(b.lo)>>63], w.low(sum.args[0], width), w.low(sum.args[1], width))
		}
		_, signed := orderedAt(minMaxPred(op), b.args...)
		op = minMaxOp(minMaxPred(op), signed)
	}
	args := make([]*ir.Value, len(b.args))
	for i, x := range b.args {
		if x.t == b.t {
			args[i] = w.low(x, width)
		} else {
			args[i] = w.whole(x)
		}
	}
	return at.Emit(op, t, args...)
}

func minMaxOp(p ir.Pred, signed bool) ir.Op {
	ops := [...]ir.Op{ir.OpUMin, ir.OpUMax}
	if signed {
		ops = [...]ir.Op{ir.OpSMin, ir.OpSMax}
	}
	if p&ir.PredLess != 0 {
		return ops[0]
	}
	return ops[1]
}

// saturatingOps holds those that add and those that subtract, each for unsigned and for signed lanes.
var saturatingOps = map[bool][2]ir.Op{false: {ir.OpUAddSat, ir.OpSAddSat}, true: {ir.OpUSubSat, ir.OpSSubSat}}

// saturation returns the sum or difference of narrow numbers that b clamps to their range, and its width.
func (b *bundle) saturation() (sum *bundle, width int) {
	least, greatest := b.lo, b.hi
	floor, ceiling := false, false
	for sum = b; sum.op == ir.OpSMin || sum.op == ir.OpSMax || sum.op == ir.OpUMin && sum.args[0].lo >= 0; {
		n, isConstant := sum.args[1].constant()
		switch {
		case isConstant && sum.op == ir.OpSMax && !floor:
			least, floor = n, true
		case isConstant && sum.op != ir.OpSMax && !ceiling && n > 0:
			greatest, ceiling = n, true
		default:
			return nil, 0
		}
		sum = sum.args[0]
	}
	if sum.op != ir.OpAdd && sum.op != ir.OpSub {
		return nil, 0
	}
	signed := b.lo < 0
	for width = max(sum.born, 8); width <= 16 && width < b.t.Bits; width *= 2 {
		lo, hi := int64(0), int64(1)<<width-1
		if signed {
			lo, hi = -1<<(width-1), hi/2
		}
		if sum.args[0].fits(width, signed) && sum.args[1].fits(width, signed) &&
			(floor && least == lo || !floor && sum.lo >= lo) &&
			(ceiling && greatest == hi || !ceiling && sum.hi <= hi) {
			return sum, width
		}
	}
	return nil, 0
}
