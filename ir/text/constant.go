package text

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/irwasm/irwasm/ir"
)

// operand reads a type and a value.
func (p *parser) operand() *ir.Value {
	if strings.HasPrefix(p.src[p.start:], "ptr %") { // half of all operands
		p.next()
		return p.value(ir.Ptr)
	}
	return p.value(p.valueType())
}

// nextOperand reads a comma, a type and a value.
func (p *parser) nextOperand() *ir.Value {
	if strings.HasPrefix(p.src[p.start:], ", ptr %") {
		p.seek(p.start + len(", ptr"))
		return p.value(ir.Ptr)
	}
	p.expect(',')
	return p.operand()
}

func (p *parser) value(t *ir.Type) *ir.Value {
	if p.kind == tokLocal {
		return p.local(t)
	}
	if p.kind == tokInt && t.IsInt() && t.IsWord() {
		return p.b.Func.Const(t, p.word64())
	}
	pos := p.pos()
	p.descend()
	v := p.constant(t)
	if p.depth--; v.Type != t {
		p.b.FailAt(pos, "this constant has type %s, but %s is expected", v.Type, t)
	}
	return v
}

func (p *parser) constant(t *ir.Type) *ir.Value {
	switch p.kind {
	case tokGlobal:
		g := p.globals.get(p.symbol())
		if g == nil {
			p.fail("undefined global %s", p.spelling())
		}
		p.next()
		return p.b.Func.Address(g, 0)
	case tokInt:
		return p.integer(t, p.text, 10)
	case tokFloat:
		return p.float(t)
	case '{', '[', '<':
		base := len(p.values)
		p.parts(t, func(_ int64, part *ir.Type) {
			v := p.value(part)
			p.values = append(p.values, v)
		})
		v := p.b.Compound(t, p.values[base:])
		p.values = p.values[:base]
		return v
	case tokWord:
		return p.wordConstant(t)
	}
	p.expected("a value")
	return nil
}

// lowBits returns the low 64 bits of a tokInt.
func (l *lexer) lowBits() uint64 {
	n := uint64(l.number)
	if l.number == notNumber {
		n = 0
		for _, digit := range []byte(strings.TrimLeft(l.text, "+-")) {
			n = n*10 + uint64(digit-'0')
		}
	}
	if l.text[0] == '-' {
		return -n
	}
	return n
}

// word64 is lowBits, and passes the token.
func (l *lexer) word64() uint64 {
	n := l.lowBits()
	l.next()
	return n
}

func (p *parser) integer(t *ir.Type, digits string, base int) *ir.Value {
	if !t.IsInt() {
		p.fail("an integer cannot have type %s", t)
	}
	if len(digits) > ir.MaxIntBits { // converting takes quadratic time
		p.fail("the integer has too many digits for %s", t)
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		p.expected("an integer")
	}
	if p.text[0] == 's' && n.Sign() > 0 { // the highest bit that is set is the sign
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(n.BitLen())))
	}
	p.next()
	return p.b.Func.BigConst(t, n)
}

func isHexInteger(word string) bool {
	return strings.HasPrefix(word, "u0x") || strings.HasPrefix(word, "s0x")
}

func isConstantWord(word string) bool {
	switch word {
	case "true", "false", "null", "none", "zeroinitializer", "undef", "poison", "c", "splat",
		"blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	}
	return opcodes.get(word).form.isExpression() || isHexInteger(word)
}

func (p *parser) wordConstant(t *ir.Type) *ir.Value {
	var v *ir.Value
	switch f := p.b.Func; p.text {
	case "true", "false":
		v = f.Bool(p.text == "true")
	case "null":
		if v = f.Zero(ir.Ptr); t.IsRef() {
			v = f.Zero(t)
		}
	case "none":
		v = f.Zero(ir.Token)
	case "zeroinitializer":
		v = f.Zero(t)
	case "undef":
		v = f.Undef(t)
	case "poison":
		v = f.Poison(t)
	default:
		return p.compoundWordConstant(t)
	}
	p.next()
	return v
}

func (p *parser) compoundWordConstant(t *ir.Type) *ir.Value {
	f := p.b.Func
	switch {
	case p.is("c"):
		bytes := p.byteString(t)
		parts := make([]*ir.Value, len(bytes))
		for i, c := range bytes {
			parts[i] = f.Const(ir.I8, uint64(c))
		}
		return f.ConstParts(t, parts)
	case t.IsVector() && p.acceptWord("splat"):
		p.expect('(')
		p.expectType(t.Elem)
		lane := p.value(t.Elem)
		p.expect(')')
		return p.b.Broadcast(lane, t)
	case p.acceptWord("dso_local_equivalent"), p.acceptWord("no_cfi"):
		return p.value(t)
	case p.is("blockaddress"):
		g, block := p.mentionedBlock(p.lexer)
		number := p.blockAddresses()[g][block]
		if number == 0 {
			p.fail("blockaddress must name a defined function and one of its blocks")
		}
		p.next()
		p.skip()
		return p.b.BlockAddress(number)
	case isHexInteger(p.text):
		return p.integer(t, p.text[len("u0x"):], 16)
	}
	code := opcodes.get(p.text)
	if !code.form.isExpression() {
		p.expected("a value")
	}
	p.next()
	return p.expression(code, true)
}

func (p *parser) expectType(want *ir.Type) {
	if pos, got := p.pos(), p.parseType(); got != want {
		p.b.FailAt(pos, "expected type %s, found %s", want, got)
	}
}

// byteString reads c"...".
func (p *parser) byteString(t *ir.Type) []byte {
	if p.next(); p.kind != tokString {
		p.expected("a string")
	}
	bytes := appendUnescaped(make([]byte, 0, min(int64(len(p.text)), t.Len)), p.text)
	if t.Kind != ir.KindArray || t.Elem != ir.I8 || t.Len != int64(len(bytes)) {
		p.fail("this string has type [%d x i8], but %s is expected", len(bytes), t)
	}
	p.next()
	return bytes
}

// brackets returns what encloses a constant of an aggregate or vector type.
func brackets(t *ir.Type) (open, end string) {
	switch {
	case t.Kind == ir.KindArray:
		return "[", "]"
	case t.Kind == ir.KindVector:
		return "<", ">"
	case t.Packed:
		return "<{", "}>"
	}
	return "{", "}"
}

// parts reads the brackets, commas and types of a constant t, and has read take each value.
func (p *parser) parts(t *ir.Type, read func(i int64, part *ir.Type)) {
	open, end := brackets(t)
	if !t.IsAggregate() && !t.IsVector() || p.kind != kind(open[0]) {
		p.expected("a value of type " + t.String())
	}
	for i := range len(open) {
		p.expect(kind(open[i]))
	}
	pos, n := p.pos(), int64(0)
	for ; p.more(kind(end[0]), n == 0); n++ {
		if n == t.NumParts() {
			p.fail("too many elements for type %s", t)
		}
		p.expectType(t.Part(n))
		read(n, t.Part(n))
	}
	if n < t.NumParts() {
		p.b.FailAt(pos, "too few elements for type %s", t)
	}
	if t.Packed {
		p.expect('>')
	}
}

// initializer reads a constant straight into d, so that it costs no more memory than its bytes.
func (p *parser) initializer(d *ir.Data, at int64, t *ir.Type) {
	switch {
	case p.kind == tokInt && t.IsInt() && t.IsWord():
		p.b.PutWord(d, at, t, p.word64())
	case p.acceptWord("zeroinitializer"), p.acceptWord("undef"), p.acceptWord("poison"):
	case p.is("c"):
		bytes := p.byteString(t)
		copy(p.b.Reserve(d, at, t.Len), bytes)
	case t.IsAggregate() && p.kind != tokWord:
		p.parts(t, func(i int64, part *ir.Type) { p.initializer(d, at+t.Offset(i), part) })
	default:
		p.b.BeginConstants()
		p.b.Pos = p.pos()
		p.b.CheckValueType(t)
		p.b.Put(d, at, p.value(t))
	}
}

// floatPrefixes are the spellings of the floats that LLVM writes as their own bits.
var floatPrefixes = map[*ir.Type]string{ir.F16: "0xH", ir.BF16: "0xR", ir.F128: "0xL"}

func (p *parser) float(t *ir.Type) *ir.Value {
	if !t.IsFloat() {
		p.fail("a floating-point number cannot have type %s", t)
	}
	var v *ir.Value
	digits, own := strings.CutPrefix(p.text, floatPrefixes[t])
	switch own = own && digits != p.text; {
	case own && t == ir.F128 && len(digits) == 32: // the low half comes first
		bits := new(big.Int).SetUint64(p.hex(digits[16:]))
		v = p.b.Func.BigConst(t, bits.Or(bits.Lsh(bits, 64), new(big.Int).SetUint64(p.hex(digits[:16]))))
	case t == ir.F128:
		p.expected("0xL and 32 hexadecimal digits")
	case own:
		v = p.b.Func.Const(t, p.hex(digits))
	default:
		bits, exact := narrow(p.double(), t)
		if !exact {
			p.fail("%s is not exactly a %s", p.spelling(), t)
		}
		v = p.b.Func.Const(t, bits)
	}
	p.next()
	return v
}

func (p *parser) hex(digits string) uint64 {
	bits, err := strconv.ParseUint(digits, 16, 64)
	if err != nil {
		p.expected("a floating-point number of this type")
	}
	return bits
}

func (p *parser) double() uint64 {
	if digits, ok := strings.CutPrefix(p.text, "0x"); ok {
		return p.hex(digits)
	}
	x, err := strconv.ParseFloat(p.text, 64)
	if err != nil && !math.IsInf(x, 0) {
		p.expected("a floating-point number")
	}
	return math.Float64bits(x)
}

const (
	doubleFraction = 52 // bits
	doubleBias     = 1023
)

var fractionBits = map[*ir.Type]int{ir.F16: 10, ir.BF16: 7, ir.F32: 23, ir.F64: doubleFraction}

// narrow converts the bits of a double to those of t. Unlike hardware it keeps a NaN's payload and its quiet bit.
func narrow(double uint64, t *ir.Type) (bits uint64, exact bool) {
	if t == ir.F64 {
		return double, true
	}
	fraction := fractionBits[t]
	top := 1<<(t.Bits-1-fraction) - 1 // the exponent of infinities
	sign, mantissa := double>>63<<(t.Bits-1), double&(1<<doubleFraction-1)
	biased := int(double << 1 >> (doubleFraction + 1))
	exponent, shift := biased-doubleBias+top/2, doubleFraction-fraction
	switch {
	case biased == 0:
		return sign, mantissa == 0
	case biased == 2*doubleBias+1:
		exponent = top
	case exponent >= top:
		return 0, false
	case exponent <= 0:
		mantissa, shift, exponent = mantissa|1<<doubleFraction, shift+1-exponent, 0
	}
	return sign | uint64(exponent)<<fraction | mantissa>>shift, mantissa>>shift<<shift == mantissa
}
