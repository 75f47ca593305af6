package bitcode

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/internal/normal"
)

// The records of a block of constants.
const (
	constSetType        = 1
	constNull           = 2
	constUndef          = 3
	constInteger        = 4
	constWideInteger    = 5
	constFloat          = 6
	constAggregate      = 7
	constString         = 8
	constCString        = 9
	constBinary         = 10
	constCast           = 11
	constPlainGEP       = 12
	constSelect         = 13
	constExtractElement = 14
	constInsertElement  = 15
	constShuffle        = 16
	constCompare        = 17
	constResizeShuffle  = 19
	constInBoundsGEP    = 20
	constBlockAddress   = 21
	constData           = 22
	constInRangeIndex   = 24
	constNegate         = 25
	constPoison         = 26
	constLocalAddress   = 27
	constUncheckedCall  = 29
	constAsm            = 30
	constInRangeGEP     = 31
	constGEP            = 32
)

// A constant stays a record until it is used, because values belong to one function,
// and because an expression becomes instructions where it is used.
type constant struct {
	code  uint64
	typ   uint64 // or defaultType
	ops   []uint64
	bytes []byte // of a string, instead of ops
}

// defaultType stands for i32, which a block starts with even if the table of types lacks it.
const defaultType = math.MaxUint64

func appendConstants(list []constant, c *cursor) []constant {
	for t := uint64(defaultType); c.nextRecord(); {
		switch c.code {
		case constSetType:
			t = c.take()
		case constString:
			list = append(list, constant{code: constString, typ: t, bytes: bytesOf(c.ops)})
		case constCString:
			list = append(list, constant{code: constString, typ: t, bytes: bytesOf(append(c.ops, 0))})
		default:
			list = append(list, constant{code: c.code, typ: t, ops: c.hold().ops})
		}
	}
	return list
}

// moduleConstant returns the constant of the module that is value number id, or nil.
func (im *image) moduleConstant(id uint64) *constant {
	if i := id - uint64(len(im.globals)); i < uint64(len(im.constants)) {
		return &im.constants[i]
	}
	return nil
}

// constantAt is moduleConstant, and also finds those of the current function.
func (r *reader) constantAt(id uint64) *constant {
	if i := id - r.locals.firstConstant; i < uint64(len(r.locals.constants)) {
		return &r.locals.constants[i]
	}
	return r.moduleConstant(id)
}

func (r *reader) constantType(c *constant) *ir.Type {
	if c.typ == defaultType {
		return ir.I32
	}
	return r.typeAt(c.typ)
}

// Constants, types and metadata share their parts, so a small file can stand for a huge one. Copying a part has
// a cost, about the bytes that it takes, and a file has a budget far above what real ones need.
const (
	costOfData       = 8
	costOfOperand    = 64
	costOfExpression = 256

	baseBudget    = 1 << 28
	budgetPerByte = 1 << 10
)

func (r *reader) spend(cost int) {
	if budget := baseBudget + budgetPerByte*int64(len(r.data)); r.expanded.Add(int64(cost)) > budget {
		refuse("the module shares so many parts that it is too large to write out")
	}
}

// constant makes a value of a global or constant.
func (r *reader) constant(id uint64) *ir.Value {
	if id < uint64(len(r.symbols)) {
		g := r.symbols[id].global
		if g == nil {
			r.b.Fail("the address of @%s cannot be taken", r.globals[id].name)
		}
		return r.b.Func.Address(g, 0)
	}
	c := r.constantAt(id)
	if c == nil {
		panic(malformedf("value number %d is no constant", id))
	}
	t := r.constantType(c)
	if c.code == constInteger && t.IsInt() && len(c.ops) > 0 {
		return r.b.Func.Const(t, signed(c.ops[0])) // zero-extended: Zig writes a wide integer below 2^64 so
	}
	if r.depth++; r.depth > normal.MaxNesting {
		r.b.Fail("constants nest more than %d deep", normal.MaxNesting)
	}
	r.b.CheckValueType(t)
	v := r.makeConstant(c, t)
	r.depth--
	return r.checked(v, t)
}

func (r *reader) checked(v *ir.Value, t *ir.Type) *ir.Value {
	if !normal.HasType(v, t) {
		r.b.Fail("a value of type %s is used as %s", v.Type, t)
	}
	return v
}

func (r *reader) makeConstant(c *constant, t *ir.Type) *ir.Value {
	switch f := r.b.Func; c.code {
	case constNull:
		return f.Zero(t)
	case constUndef:
		return f.Undef(t)
	case constPoison:
		return f.Poison(t)
	case constInteger, constWideInteger, constFloat:
		if t.IsVector() {
			r.spend(costOfOperand * int(t.Len))
		}
		return r.b.Broadcast(r.number(c, t.Lane()), t)
	case constAggregate, constString, constData:
		return r.compound(c, t)
	}
	r.spend(costOfExpression + costOfOperand*len(c.ops))
	return r.expression(record{code: c.code, ops: c.ops}, t)
}

func (r *reader) number(c *constant, t *ir.Type) *ir.Value {
	isFloat, words := c.code == constFloat, c.ops
	if isFloat && !t.IsFloat() || !isFloat && !t.IsInt() || len(words) == 0 || len(words) > (t.Bits+63)/64 {
		panic(malformedf("a number does not fit its type %s", t))
	}
	decode := signed
	if isFloat {
		decode = func(word uint64) uint64 { return word }
	}
	if len(words) == 1 {
		return r.b.Func.Const(t, decode(words[0]))
	}
	r.spend(costOfData * len(words))
	bytes := make([]byte, 8*len(words))
	for i, word := range words {
		binary.BigEndian.PutUint64(bytes[len(bytes)-8*(i+1):], decode(word))
	}
	return r.b.Func.BigConst(t, new(big.Int).SetBytes(bytes))
}

// numParts checks that a constant with parts fits its type.
func (c *constant) numParts(t *ir.Type) int {
	n := len(c.ops) + len(c.bytes)
	fits := (t.IsAggregate() || t.IsVector()) && t.NumParts() == int64(n)
	switch c.code {
	case constString:
		fits = fits && t.Elem == ir.I8
	case constData:
		fits = fits && t.Elem != nil && t.Elem.IsScalar() && t.Elem.Bits <= 64
	}
	if !fits {
		panic(malformedf("a constant with %d parts does not fit its type %s", n, t))
	}
	return n
}

func (r *reader) compound(c *constant, t *ir.Type) *ir.Value {
	base, n := len(r.values), c.numParts(t)
	r.spend(costOfOperand * n)
	for i := range n {
		var part *ir.Value
		switch c.code {
		case constString:
			part = r.b.Func.Const(ir.I8, uint64(c.bytes[i]))
		case constData:
			part = r.b.Func.Const(t.Elem, c.ops[i])
		default:
			part = r.checked(r.constant(c.ops[i]), t.Part(int64(i)))
		}
		r.values = append(r.values, part)
	}
	v := r.b.Compound(t, r.values[base:])
	r.values = r.values[:base]
	return v
}

// initializer puts a constant straight into d, so that it costs no more memory than its bytes.
func (r *reader) initializer(d *ir.Data, at int64, t *ir.Type, id uint64) {
	c := r.constantAt(id)
	switch {
	case c == nil || r.constantType(c) != t:
	case c.code == constNull || c.code == constUndef || c.code == constPoison:
		return
	case c.code == constInteger && t.IsInt() && t.IsWord() && len(c.ops) > 0:
		r.b.PutWord(d, at, t, signed(c.ops[0]))
		return
	case t.IsAggregate() && (c.code == constString || c.code == constData || c.code == constAggregate):
		r.initializeParts(d, at, t, c)
		return
	}
	r.b.BeginConstants()
	r.b.Put(d, at, r.checked(r.constant(id), t))
}

func (r *reader) initializeParts(d *ir.Data, at int64, t *ir.Type, c *constant) {
	r.spend(costOfData*len(c.ops) + len(c.bytes))
	if n := c.numParts(t); c.code == constString {
		copy(r.b.Reserve(d, at, int64(n)), c.bytes)
	}
	for i, part := range c.ops {
		if i := int64(i); c.code == constData {
			r.b.PutWord(d, at+t.Offset(i), t.Elem, part)
		} else {
			r.initializer(d, at+t.Offset(i), t.Part(i), part)
		}
	}
}

// integer returns the low bits of an integer constant.
func (c *constant) integer() (n uint64, ok bool) {
	if c != nil && (c.code == constInteger || c.code == constWideInteger) && len(c.ops) > 0 {
		return signed(c.ops[0]), true
	}
	return 0, c != nil && c.code == constNull
}
