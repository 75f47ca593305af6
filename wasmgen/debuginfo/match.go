package debuginfo

// Finding the values of the survey in the final IR, by numbering both alike. Equal operations on equal operands
// get one number. A parameter, an allocation, a load or a call is known by its site, if it is the only one there.
//
//	%1 = load %x.addr; %y = add %1, 1   is   %y = add %x, 1

import (
	"math/bits"

	"github.com/irwasm/irwasm/ir"
)

// A number stands for a value. Zero is an unknown one.
type number int32

type valueKey struct {
	op   ir.Op
	typ  *ir.Type
	imm  uint64
	args [2]number
	site site
}

// A class is the values with one number.
type class struct {
	valueKey
	ids       []int32
	ambiguous bool
}

type evaluation struct {
	*body
	*value
}

type matcher struct {
	numbers   map[valueKey]number
	classes   []class // by number
	evaluated map[evaluation]number
}

func (m *matcher) numberOf(key valueKey) number {
	// The optimizer's own spellings.
	if c := m.classes[key.args[1]]; c.op == ir.OpConst && key.op == ir.OpMul && bits.OnesCount64(c.imm) == 1 {
		key.op, key.args[1] = ir.OpShl, m.numberOf(siteKeyOf(c.op, c.typ, uint64(bits.TrailingZeros64(c.imm)), site{}))
	} else if c.op == ir.OpConst && key.op == ir.OpSub {
		key.op, key.args[1] = ir.OpAdd, m.numberOf(siteKeyOf(c.op, c.typ, -c.imm&(^uint64(0)>>(64-c.typ.Bits)), site{}))
	}
	if key.op.IsCommutative() && key.args[0] > key.args[1] {
		key.args[0], key.args[1] = key.args[1], key.args[0]
	}
	n := m.numbers[key]
	if n == 0 {
		n, m.classes = number(len(m.classes)), append(m.classes, class{valueKey: key})
		m.numbers[key] = n
	}
	return n
}

// siteKeyOf is the key of a value without operands.
func siteKeyOf(op ir.Op, t *ir.Type, imm uint64, at site) valueKey {
	switch op {
	case ir.OpConst:
		return valueKey{op: op, typ: t, imm: imm}
	case ir.OpAlloca:
		return valueKey{op: op, typ: t, imm: imm, site: at}
	case ir.OpInvoke:
		op = ir.OpCall
	}
	return valueKey{op: op, typ: t, site: at}
}

func (w *Worker) numberValues() {
	w.numbers, w.classes, w.evaluated = map[valueKey]number{}, append(w.classes[:0], class{}), map[evaluation]number{}
	if w.top.subprogram.id == 0 {
		return
	}
	byID := make([]number, w.f.NumValues())
	add := func(v *ir.Value, key valueKey) *class {
		byID[v.ID] = w.numberOf(key)
		c := &w.classes[byID[v.ID]]
		c.ids = append(c.ids, v.ID)
		return c
	}
	for _, p := range w.f.Params {
		c := add(p, siteKeyOf(p.Op, p.Type, 0, site{body: w.root, pos: p.Pos}))
		c.ambiguous = w.optimized && !p.IsUsed() // callers may pass anything
	}
	for _, b := range w.f.Blocks {
		for v := range b.Values() {
			switch {
			case v.Type == ir.Void:
			case w.optimized && isArithmetic(v.Op):
				key := valueKey{op: v.Op, typ: v.Type}
				for i, arg := range v.Args() {
					if key.args[i] = byID[arg.ID]; arg.Op == ir.OpConst && arg.Type.Bits <= 64 {
						key.args[i] = w.numberOf(siteKeyOf(arg.Op, arg.Type, arg.Imm, site{}))
					}
				}
				add(v, key)
			case !w.optimized || v.Op == ir.OpAlloca || v.Op == ir.OpLoad || v.IsCall():
				c := add(v, siteKeyOf(v.Op, v.Type, v.Imm, w.resolve(v.Pos, w.root)))
				c.ambiguous = len(c.ids) > 1 || w.optimized && v.Op == ir.OpLoad && isChosenFrom(v)
			}
		}
	}
}

// isChosenFrom reports whether a load may be just one of the ways to the value of the input's.
func isChosenFrom(v *ir.Value) bool {
	for use := range v.Uses() {
		if op := use.User().Op; op == ir.OpPhi || op == ir.OpSelect {
			return true
		}
	}
	return false
}

// evaluate returns the number that a value of the survey has in a body.
func (w *Worker) evaluate(b *body, v *value) number {
	if v == nil {
		return 0
	}
	n, known := w.evaluated[evaluation{b, v}]
	if !known {
		if n = w.evaluateAnew(b, v); w.classes[n].ambiguous {
			n = 0
		}
		w.evaluated[evaluation{b, v}] = n
	}
	return n
}

func (w *Worker) evaluateAnew(b *body, v *value) number {
	switch {
	case v.args[0] != nil:
		key := valueKey{op: v.op, typ: v.typ, args: [2]number{w.evaluate(b, v.args[0]), w.evaluate(b, v.args[1])}}
		if key.args[0] == 0 || v.args[1] != nil && key.args[1] == 0 {
			return 0
		}
		return w.numberOf(key)
	case v.op == ir.OpParam && (b.original == nil || w.trail.IsDoubted(b.original.pos)):
		return 0
	case v.op == ir.OpParam && b != w.root:
		return w.argument(b, v)
	case v.op != ir.OpConst && v.op != ir.OpParam && v.op != ir.OpAlloca && w.trail.IsDoubted(v.pos):
		return 0
	}
	if callee := w.inlined[site{body: b, pos: v.pos}]; callee != nil && (v.op == ir.OpCall || v.op == ir.OpInvoke) {
		return w.result(callee, v)
	}
	return w.numberOf(siteKeyOf(v.op, v.typ, v.imm, site{body: b, pos: v.pos}))
}

// argument returns what the call of an inlined body passes for a parameter.
func (w *Worker) argument(b *body, param *value) number {
	caller := b.call.original
	if caller == nil || b.call.merged {
		return 0
	}
	c := caller.calls[b.call.pos]
	if c.callee != b.original.pos || param.imm >= uint64(len(c.args)) {
		return 0
	}
	if n := w.evaluate(b.call.body, c.args[param.imm]); w.classes[n].typ == param.typ {
		return n
	}
	return 0
}

// result returns what an inlined body gives to its call.
func (w *Worker) result(b *body, call *value) number {
	f, caller := b.original, b.call.original
	if f == nil || caller == nil || caller.calls[call.pos].callee != f.pos || w.trail.IsDoubted(f.pos) {
		return 0
	}
	if n := w.evaluate(b, f.result); w.classes[n].typ == call.typ {
		return n
	}
	return 0
}
