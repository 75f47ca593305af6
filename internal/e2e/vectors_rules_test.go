package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strings"
)

// The operations of TestRandomVectors, each with its meaning in Go. None makes poison.

type operandMaker = func(laneType, int) vec

var vectorRules = []vectorRule{
	integerRule, integerRule, integerRule, shiftRule, floatRule, floatRule, compareRule, compareRule,
	selectRule, extremeRule,
	resizeRule, resizeRule, productRule, convertRule, convertRule, bitcastRule, shuffleRule, insertRule,
	reduceRule, passRule,
}

func bit(b bool) uint64 { return map[bool]uint64{true: 1}[b] }

func anyKey[V any](p *vectorProgram, table map[string]V) string {
	return oneOf(p, slices.Sorted(maps.Keys(table))...)
}

func saturate(t laneType, sign intSign, op func(z, x, y *big.Int) *big.Int, a, b uint64) uint64 {
	c := intCase{n: t.bits, a: new(big.Int).SetUint64(a), b: new(big.Int).SetUint64(b)}
	return lowBits(sign.saturating(sign.exact(op))(c), t.bits).Uint64()
}

// integerLanes holds instructions, and intrinsics with an @. A unary one ends with 1.
var integerLanes = map[string]func(t laneType, a, b uint64) uint64{
	"add":       func(_ laneType, a, b uint64) uint64 { return a + b },
	"sub":       func(_ laneType, a, b uint64) uint64 { return a - b },
	"mul":       func(_ laneType, a, b uint64) uint64 { return a * b },
	"and":       func(_ laneType, a, b uint64) uint64 { return a & b },
	"or":        func(_ laneType, a, b uint64) uint64 { return a | b },
	"xor":       func(_ laneType, a, b uint64) uint64 { return a ^ b },
	"udiv":      func(_ laneType, a, b uint64) uint64 { return a / b },
	"@umin":     func(_ laneType, a, b uint64) uint64 { return min(a, b) },
	"@umax":     func(_ laneType, a, b uint64) uint64 { return max(a, b) },
	"@smin":     func(t laneType, a, b uint64) uint64 { return uint64(min(t.signed(a), t.signed(b))) },
	"@smax":     func(t laneType, a, b uint64) uint64 { return uint64(max(t.signed(a), t.signed(b))) },
	"@sadd.sat": func(t laneType, a, b uint64) uint64 { return saturate(t, "s", (*big.Int).Add, a, b) },
	"@uadd.sat": func(t laneType, a, b uint64) uint64 { return saturate(t, "u", (*big.Int).Add, a, b) },
	"@ssub.sat": func(t laneType, a, b uint64) uint64 { return saturate(t, "s", (*big.Int).Sub, a, b) },
	"@usub.sat": func(t laneType, a, b uint64) uint64 { return saturate(t, "u", (*big.Int).Sub, a, b) },
	"@abs1":     func(t laneType, a, _ uint64) uint64 { return uint64(max(t.signed(a), -t.signed(a))) },
	"@ctpop1":   func(_ laneType, a, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) },
	"@bswap1":   func(t laneType, a, _ uint64) uint64 { return bits.ReverseBytes64(a) >> (64 - t.bits) },
}

// operation adds the instruction or intrinsic of that name on vectors of one type.
func (p *vectorProgram) operation(name string, x, y vec, lane func(a, b uint64) uint64) vec {
	code := fmt.Sprintf("%s %s, %s", name, x, y.name)
	if intrinsic, ok := strings.CutPrefix(name, "@"); ok {
		args := []any{x, y}
		if intrinsic, ok = strings.CutSuffix(intrinsic, "1"); intrinsic == "abs" {
			args[1] = "i1 false"
		} else if ok {
			args = args[:1]
		}
		code = intrinsicCall(x.typ(), intrinsic+"."+x.suffix(), args...)
	} else if name == "fneg" {
		code = "fneg " + x.String()
	}
	return p.define(x.laneType, len(x.lanes), func(i int) uint64 { return lane(x.lanes[i], y.lanes[i]) }, "%s", code)
}

func (p *vectorProgram) integer(name string, x, y vec) vec {
	return p.operation(name, x, y, func(a, b uint64) uint64 { return integerLanes[name](x.laneType, a, b) })
}

func integerRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	name := anyKey(p, integerLanes)
	if t.float || name == "@bswap1" && t.bits < 16 {
		return vec{}
	}
	x, y := operand(t, n), operand(t, n)
	if name == "udiv" {
		y = p.integer("or", y, splatVec(t, n, 1))
	} else if p.IntN(4) == 0 {
		y = p.integer("xor", y, splatVec(t, n, t.mask()))
	}
	return p.integer(name, x, y)
}

func shiftRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	if t.float {
		return vec{}
	}
	x, width := operand(t, n), uint64(t.bits)
	amounts := p.splat(t, n, p.Uint64N(width))
	switch p.IntN(5) {
	case 0:
		amounts = constantVec(t, n, func(int) uint64 { return p.Uint64N(width) })
	case 1:
		amounts = p.integer("and", operand(t, n), splatVec(t, n, width-1))
	}
	switch name := oneOf(p, "shl", "lshr", "ashr", "fshl", "fshr"); name {
	case "shl":
		return p.operation(name, x, amounts, func(a, b uint64) uint64 { return a << b })
	case "lshr":
		return p.operation(name, x, amounts, func(a, b uint64) uint64 { return a >> b })
	case "ashr":
		return p.operation(name, x, amounts, func(a, b uint64) uint64 { return uint64(t.signed(a) >> b) })
	default:
		y, amounts := operand(t, n), oneOf(p, amounts, p.splat(t, n, p.randomLane(t)))
		return p.define(t, n, func(i int) uint64 {
			left := amounts.lanes[i] % width
			if name == "fshr" {
				left = width - left
			}
			return x.lanes[i]<<left | y.lanes[i]>>(width-left)
		}, "%s", intrinsicCall(x.typ(), name+"."+x.suffix(), x, y, amounts))
	}
}

func ignoringNaN(f func(a, b float64) float64) func(a, b float64) float64 {
	return func(a, b float64) float64 {
		if math.IsNaN(a) {
			return b
		} else if math.IsNaN(b) {
			return a
		}
		return f(a, b)
	}
}

func lesser(a, b float64) float64  { return min(a, b) }
func greater(a, b float64) float64 { return max(a, b) }

var floatLanes = map[string]func(a, b float64) float64{
	"fadd":        func(a, b float64) float64 { return a + b },
	"fsub":        func(a, b float64) float64 { return a - b },
	"fmul":        func(a, b float64) float64 { return a * b },
	"fdiv":        func(a, b float64) float64 { return a / b },
	"fneg":        func(a, _ float64) float64 { return -a },
	"@fabs1":      func(a, _ float64) float64 { return math.Abs(a) },
	"@sqrt1":      func(a, _ float64) float64 { return math.Sqrt(a) },
	"@floor1":     func(a, _ float64) float64 { return math.Floor(a) },
	"@ceil1":      func(a, _ float64) float64 { return math.Ceil(a) },
	"@trunc1":     func(a, _ float64) float64 { return math.Trunc(a) },
	"@roundeven1": func(a, _ float64) float64 { return math.RoundToEven(a) },
	"@round1":     func(a, _ float64) float64 { return math.Round(a) },
	"@copysign":   math.Copysign, "@minimum": lesser, "@maximum": greater,
	"@minimumnum": ignoringNaN(lesser), "@maximumnum": ignoringNaN(greater),
}

// settled replaces the NaNs of x, whose bits are the engine's choice, by the usual one.
func (p *vectorProgram) settled(x vec) vec {
	if !x.float || !slices.ContainsFunc(x.lanes, func(a uint64) bool { return math.IsNaN(x.number(a)) }) {
		return x
	}
	return p.choose(p.compareFloats("uno", x, x), splatVec(x.laneType, len(x.lanes), x.encode(math.NaN())), x)
}

func floatRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	if !t.float {
		return vec{}
	}
	name := anyKey(p, floatLanes)
	return p.settled(p.operation(name, operand(t, n), operand(t, n), func(a, b uint64) uint64 {
		return t.encode(floatLanes[name](t.number(a), t.number(b)))
	}))
}

// floatPredicates is in the order of the bits equal, greater, less and unordered.
var floatPredicates = strings.Fields("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true")

func (p *vectorProgram) compareFloats(predicate string, x, y vec) vec {
	return p.define(maskLane, len(x.lanes), func(i int) uint64 {
		a, b := x.number(x.lanes[i]), x.number(y.lanes[i])
		outcome := cmp.Or(bit(a == b)|bit(a > b)<<1|bit(a < b)<<2, 8)
		return bit(uint64(slices.Index(floatPredicates, predicate))&outcome != 0)
	}, "fcmp %s %s, %s", predicate, x, y.name)
}

func (p *vectorProgram) compare(x, y vec) vec {
	if x.float {
		return p.compareFloats(oneOf(p, floatPredicates...), x, y)
	}
	predicate := oneOf(p, strings.Fields("eq ne ugt uge ult ule sgt sge slt sle")...)
	return p.define(maskLane, len(x.lanes), func(i int) uint64 {
		order := cmp.Compare(x.lanes[i], y.lanes[i])
		if predicate[0] == 's' {
			order = cmp.Compare(x.signed(x.lanes[i]), x.signed(y.lanes[i]))
		}
		return bit(strings.Contains([]string{"ne lt le", "eq ge le", "ne gt ge"}[order+1],
			predicate[len(predicate)-2:]))
	}, "icmp %s %s, %s", predicate, x, y.name)
}

func compareRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	if t != maskLane {
		return vec{}
	}
	compared := oneOf(p, laneTypes...)
	return p.compare(operand(compared, n), operand(compared, n))
}

func (p *vectorProgram) choose(mask, x, y vec) vec {
	return p.define(x.laneType, len(x.lanes), func(i int) uint64 { return []vec{y, x}[mask.lanes[i]].lanes[i] },
		"select %s, %s, %s", mask, x, y)
}

func selectRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	x, y := operand(t, n), operand(t, n)
	switch first := p.Uint64N(2); p.IntN(4) {
	case 0:
		return p.define(t, n, func(i int) uint64 { return []vec{y, x}[first].lanes[i] },
			"select %s, %s, %s", p.scalar(maskLane, first), x, y)
	case 1:
		return p.choose(operand(maskLane, n), x, y)
	}
	return p.choose(compareRule(p, maskLane, n, operand), x, y)
}

// extremeRule chooses between the operands of a comparison, as pmin and pmax do for some predicates.
func extremeRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	x, y := operand(t, n), operand(t, n)
	return p.choose(p.compare(oneOf(p, x, x, y), oneOf(p, y, y, x)), x, y)
}

func (p *vectorProgram) resize(op string, x vec, t laneType) vec {
	return p.define(t, len(x.lanes), func(i int) uint64 {
		if op == "sext" {
			return uint64(x.signed(x.lanes[i]))
		}
		return x.lanes[i]
	}, "%s %s to %s", op, x, vectorType(t, len(x.lanes)))
}

func resizeRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	from := oneOf(p, append(laneTypes, laneType{bits: 24})...)
	if t.float || from.float || from == t {
		return vec{}
	}
	var x vec
	if from.bits == 24 {
		x = p.resize("trunc", operand(indexLane, n), from)
	} else {
		x = operand(from, n)
	}
	if from.bits < t.bits {
		return p.resize(oneOf(p, "sext", "zext"), x, t)
	}
	switch p.IntN(3) {
	case 0:
		return p.resize("trunc nuw", p.integer("@umin", x, splatVec(from, n, t.mask())), t)
	case 1:
		clamped := p.integer("@smax", p.integer("@smin", x, splatVec(from, n, t.mask()/2)),
			splatVec(from, n, ^(t.mask()/2)))
		return p.resize("trunc nsw", clamped, t)
	}
	return p.resize("trunc", x, t)
}

// productRule multiplies extended lanes, which is one instruction if they are extended alike.
func productRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	if t.float || t.bits < 16 {
		return vec{}
	}
	factor := func() vec { return p.resize(oneOf(p, "sext", "zext"), operand(laneType{bits: t.bits / 2}, n), t) }
	return p.integer("mul", factor(), factor())
}

func convertRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	from, sign := oneOf(p, laneTypes...), oneOf[intSign](p, "s", "u")
	if from == t || !from.float && !t.float {
		return vec{}
	}
	x := operand(from, n)
	if !t.float {
		return p.floatsToIntegers(x, t, sign)
	}
	op := map[int]string{32: "fptrunc", 64: "fpext"}[t.bits]
	if !from.float {
		op = string(sign) + "itofp"
	}
	return p.settled(p.define(t, n, func(i int) uint64 {
		if from.float {
			return t.encode(from.number(x.lanes[i]))
		}
		exact := new(big.Float).SetInt(sign.read(new(big.Int).SetUint64(x.lanes[i]), from.bits))
		rounded, _ := exact.SetPrec(map[int]uint{32: 24, 64: 53}[t.bits]).Float64()
		return t.encode(rounded)
	}, "%s %s to %s", op, x, vectorType(t, n)))
}

// floatsToIntegers saturates, or converts plainly after replacing the lanes that are out of range.
func (p *vectorProgram) floatsToIntegers(x vec, t laneType, sign intSign) vec {
	n := len(x.lanes)
	whole := func(i int) *big.Int {
		f := x.number(x.lanes[i])
		if math.IsNaN(f) {
			return new(big.Int)
		}
		truncated, _ := big.NewFloat(max(min(f, 1e30), -1e30)).Int(nil)
		return truncated
	}
	want := constantVec(t, n, func(i int) uint64 { return lowBits(sign.clamp(whole(i), t.bits), t.bits).Uint64() })
	if op := "fpto" + string(sign) + "i"; p.IntN(2) == 0 {
		want.name = p.line("%s", intrinsicCall(want.typ(), op+".sat."+want.suffix()+"."+x.suffix(), x))
	} else {
		fits := constantVec(maskLane, n, func(i int) uint64 {
			return bit(!math.IsNaN(x.number(x.lanes[i])) && sign.fits(whole(i), t.bits))
		})
		return p.define(t, n, func(i int) uint64 { return want.lanes[i] * fits.lanes[i] },
			"%s %s to %s", op, p.choose(fits, x, splatVec(x.laneType, n, 0)), want.typ())
	}
	return want
}

// bitcastRule makes integers only, as other bits might be a NaN that the text cannot spell.
func bitcastRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	from, total := oneOf(p, laneTypes...), n*t.bits
	if t.float || total%from.bits != 0 || total/from.bits > 72 {
		return vec{}
	}
	x, all := operand(from, total/from.bits), new(big.Int)
	for _, lane := range slices.Backward(x.lanes) {
		all.Or(all.Lsh(all, uint(from.bits)), new(big.Int).SetUint64(lane))
	}
	source := x.String()
	if p.IntN(2) == 0 {
		source = fmt.Sprintf("i%d %s", total, p.line("freeze i%d %s", total, p.line("bitcast %s to i%d", x, total)))
	}
	return p.define(t, n, func(i int) uint64 { return lowBits(new(big.Int).Rsh(all, uint(i*t.bits)), t.bits).Uint64() },
		"bitcast %s to %s", source, vectorType(t, n))
}

func shuffleRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	length := oneOf(p, n, 2*n, oneOf(p, lengths...))
	if length > 72 {
		return vec{}
	}
	x, y := operand(t, length), operand(t, length)
	first, step, scatter := oneOf(p, 0, n, p.IntN(2*length)), oneOf(p, 0, 1, 1, 2), oneOf(p, 1, 2*length)
	mask := constantVec(indexLane, n, func(i int) uint64 {
		return uint64((first + i*step + p.IntN(scatter)) % (2 * length))
	})
	return p.define(t, n, func(i int) uint64 { return slices.Concat(x.lanes, y.lanes)[mask.lanes[i]] },
		"shufflevector %s, %s, %s", x, y, mask)
}

func (p *vectorProgram) index(i int) string {
	if p.IntN(3) == 0 {
		return p.scalar(indexLane, uint64(i))
	}
	return indexLane.literal(uint64(i))
}

func (p *vectorProgram) insert(x vec, scalar string, value uint64) vec {
	at, lanes := p.IntN(len(x.lanes)), slices.Clone(x.lanes)
	lanes[at] = value
	return p.define(x.laneType, len(lanes), func(i int) uint64 { return lanes[i] }, "insertelement %s, %s %s, %s",
		x, x.laneType, scalar, p.index(at))
}

func insertRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	x, source := operand(t, n), operand(t, oneOf(p, lengths...))
	for range 1 + p.IntN(3) {
		from := p.IntN(len(source.lanes))
		x = p.insert(x, p.line("extractelement %s, %s", source, p.index(from)), source.lanes[from])
	}
	return x
}

func reduceRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	x := operand(t, oneOf(p, lengths...))
	name, args := oneOf(p, "add", "mul", "and", "or", "xor", "@smin", "@smax", "@umin", "@umax"), []any{x}
	step, reduction := func(a, b uint64) uint64 { return integerLanes[name](t, a, b) & t.mask() },
		strings.TrimPrefix(name, "@")
	if t.float {
		name = oneOf(p, "fadd", "fmul", "@minimum", "@maximum")
		step = func(a, b uint64) uint64 { return t.encode(floatLanes[name](t.number(a), t.number(b))) }
		reduction = strings.Replace(name, "@", "f", 1)
	}
	lanes := x.lanes
	if name[0] == 'f' {
		lanes, args = append([]uint64{t.encode(3)}, lanes...), []any{t.literal(t.encode(3)), x}
	}
	result := lanes[0]
	for _, lane := range lanes[1:] {
		result = step(result, lane)
	}
	return p.settled(p.insert(operand(t, n),
		p.line("%s", intrinsicCall(t.String(), "vector.reduce."+reduction+"."+x.suffix(), args...)), result))
}

// passRule moves a vector unchanged: through freeze, memory, a struct, or the parameters,
// phis and result of a function.
func passRule(p *vectorProgram, t laneType, n int, operand operandMaker) vec {
	x := operand(t, n)
	switch p.IntN(4) {
	case 0:
		x.name = p.line("freeze %s", x)
	case 1:
		fmt.Fprintf(&p.body, "  store volatile %s, ptr @out\n", x)
		x.name = p.line("load volatile %s, ptr @out", x.typ())
	case 2:
		pair := fmt.Sprintf("{i8, %s}", x.typ())
		x.name = p.line("extractvalue %s %s, 1", pair,
			p.line("freeze %s %s", pair, p.line("insertvalue %s zeroinitializer, %s, 1", pair, x)))
	default:
		p.globals[strings.NewReplacer("T", x.typ(), "S", x.suffix()).Replace(swapInLoop)] = true
		x.name = p.line("call %s @swap.%s(%s, %s, %s)", x.typ(), x.suffix(), operand(t, n), x, p.scalar(indexLane, 3))
	}
	return x
}

const swapInLoop = `define internal T @swap.S(T %x, T %y, i32 %n) noinline {
start:
  br label %loop
loop:
  %a = phi T [%x, %start], [%b, %loop]
  %b = phi T [%y, %start], [%a, %loop]
  %i = phi i32 [0, %start], [%next, %loop]
  %next = add i32 %i, 1
  %done = icmp eq i32 %i, %n
  br i1 %done, label %end, label %loop
end:
  ret T %a
}
`
