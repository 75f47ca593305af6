package opt_test

// Random expressions. They are defined for all operands, but for their poison
// flags, which newTrial removes where they do not hold.

import (
	"fmt"
	"math"
	"strings"
)

// An operand is the text of an integer of some width.
type operand struct {
	text string
	bits int
}

// A formulas makes expressions out of few values and few constants, so that they repeat as the rules want.
type formulas struct {
	writer
	values  []operand // those that dominate the current place
	numbers []int64
	leaf    func(bits int) string // a value from elsewhere
}

func (g *formulas) width() int { return pick(g.r, 1, 3, 8, 8, 16, 32, 32, 32, 32, 32, 40, 64, 64) }

func literal(n int64, bits int) string { return fmt.Sprint(n << (64 - bits) >> (64 - bits)) }

func (g *formulas) constant(bits int) string {
	power := int64(1) << pick(g.r, bits-1, g.r.IntN(bits), g.r.IntN(min(bits, 9)))
	n := pick(g.r, 0, 1, -1, int64(g.r.IntN(20)-6), power, power-1, -power, g.r.Int64()>>g.r.IntN(64))
	if len(g.numbers) > 0 && g.oneIn(3) {
		n = pick(g.r, g.numbers...) + pick[int64](g.r, 0, 0, 1, -1)
	}
	g.numbers = append(g.numbers[max(len(g.numbers)-3, 0):], n)
	return literal(n, bits)
}

func (g *formulas) keep(text string, bits int) string {
	if g.oneIn(3) {
		g.values = append(g.values, operand{text, bits})
	}
	return text
}

func (g *formulas) resize(x operand, bits int) string {
	switch {
	case x.bits > bits:
		return g.let("trunc %s %s i%d %s to i%d", g.maybe("nuw"), g.maybe("nsw"), x.bits, x.text, bits)
	case x.bits < bits:
		return g.let("%s i%d %s to i%d", pick(g.r, "zext", "zext nneg", "sext", "sext"), x.bits, x.text, bits)
	}
	return x.text
}

func (g *formulas) value(bits int) string {
	for i := len(g.values) - 1; i >= 0; i-- {
		if g.values[i].bits == bits && g.oneIn(2) {
			return g.values[i].text
		}
	}
	x := g.leaf(bits)
	g.values = append(g.values, operand{x, bits})
	return x
}

func (g *formulas) integer(bits, depth int) string {
	if depth <= 0 || g.oneIn(8) {
		return g.value(bits)
	}
	if bits == 1 && !g.oneIn(4) {
		return g.keep(g.condition(depth), 1)
	}
	var x string
	switch n := g.r.IntN(20); {
	case n < 6 && bits > 1:
		x = g.shaped(pick(g.r, integerShapes...), bits, depth)
	case n < 14:
		x = g.binary(pick(g.r, binaryOps...), bits, g.integer(bits, depth-1), g.second(bits, depth-1))
	case n < 17:
		from := g.width()
		x = g.resize(operand{g.integer(from, depth-1), from}, bits)
	case n < 18:
		x = g.let("select i1 %s, i%d %s, i%[2]d %[4]s", g.condition(depth-1), bits, g.second(bits, depth-1),
			g.second(bits, depth-1))
	case n < 19:
		x = g.intrinsic(bits, depth-1)
	default:
		t := pick(g.r, floatTypes...)
		x = g.let("call i%d @llvm.fpto%s.sat.i%[1]d.%[3]s(%s %s)", bits, pick(g.r, "si", "ui"),
			t.suffix, t.name, g.float(t, depth-1))
	}
	return g.keep(x, bits)
}

func (g *formulas) second(bits, depth int) string {
	if g.oneIn(2) {
		return g.constant(bits)
	}
	return g.integer(bits, depth)
}

var binaryOps = strings.Fields(
	"add add add sub sub mul and and or or xor xor shl lshr ashr udiv urem sdiv srem smin smax umin umax")

func isLiteral(x string) bool { return !strings.HasPrefix(x, "%") }

// binary makes the second operand of a shift or division safe.
func (g *formulas) binary(op string, bits int, x, y string) string {
	switch op {
	case "smin", "smax", "umin", "umax":
		return g.let("call i%d @llvm.%s.i%[1]d(i%[1]d %[3]s, i%[1]d %[4]s)", bits, op, x, y)
	case "shl", "lshr", "ashr":
		if isLiteral(y) {
			y = g.amount(bits)
		} else {
			y = g.let("and i%d %s, %d", bits, y, 1<<int(math.Log2(float64(bits)))-1)
		}
	case "udiv", "urem", "sdiv", "srem":
		switch {
		case bits == 1:
			op = "xor"
		case y == "0" || y == "-1":
			y = "1"
		case !isLiteral(y):
			y = g.let("or i%d %s, 1", bits, g.let("lshr i%d %s, %d", bits, y, 1+g.r.IntN(bits-1)))
		}
	}
	return g.flagged(op, bits, x, y)
}

func (g *formulas) amount(bits int) string {
	return literal(int64(pick(g.r, g.r.IntN(bits), min(g.r.IntN(5), bits-1), bits-1, max(bits-8, 0), bits/2)), bits)
}

func (g *formulas) flagged(op string, bits int, x, y string) string {
	switch op {
	case "add", "sub", "mul", "shl":
		op += " " + g.maybe("nuw") + " " + g.maybe("nsw")
	case "lshr", "ashr", "udiv", "sdiv":
		op += " " + g.maybe("exact")
	case "or":
		op += " " + g.maybe("disjoint")
	}
	return g.let("%s i%d %s, %s", op, bits, x, y)
}

func (g *formulas) intrinsic(bits, depth int) string {
	t, x := fmt.Sprint("i", bits), g.second(bits, depth)
	switch g.r.IntN(6) {
	case 0:
		return g.let("call %s @llvm.%s.%[1]s(%[1]s %[3]s, i1 %t)", t, pick(g.r, "abs", "ctlz", "cttz"), x, g.oneIn(2))
	case 1:
		return g.let("call %s @llvm.%s.%[1]s(%[1]s %[3]s)", t, pick(g.r, "ctpop", "bitreverse"), x)
	case 2:
		return g.let("call %s @llvm.%s.sat.%[1]s(%[1]s %[3]s, %[1]s %[4]s)", t,
			pick(g.r, "sadd", "uadd", "ssub", "usub"), x, g.second(bits, depth))
	case 3:
		return g.let("call %s @llvm.%s.%[1]s(%[1]s %[3]s, %[1]s %[4]s, %[1]s %[5]s)",
			t, pick(g.r, "fshl", "fshr"), x, g.second(bits, 0), g.second(bits, 0))
	case 4:
		pair := g.let("call {%s, i1} @llvm.%s.with.overflow.%[1]s(%[1]s %[3]s, %[1]s %[4]s)",
			t, pick(g.r, "sadd", "usub", "umul", "smul"), x, g.second(bits, depth))
		return g.let("select i1 %s, %s 0, %[2]s %[3]s", g.let("extractvalue {%s, i1} %s, 1", t, pair),
			t, g.let("extractvalue {%s, i1} %s, 0", t, pair))
	}
	return g.let("freeze %s %s", t, x)
}

// The shapes that the rules look for, in prefix form. Within one shape, x, y and z
// are values, c and d constants, n and m shift amounts, w the width and W one less.
// Of words joined by |, one is chosen; cmp is any comparison. Shifts and divisions are safe as written.
var (
	integerShapes = []string{
		"add|sub add|sub x y|c x|y|d", "add|sub x|c add|sub x|y|0|d y|c", "sub add x y|c add x z|d",
		"add add x c y", "add xor x -1 c",
		"add|sub mul x c mul|add x d", "add|sub shl x n x", "mul add|mul x c d", "shl add|mul x c n",
		"mul udiv|sdiv x 3 3",
		"udiv|sdiv mul x 3 3", "sdiv|srem|udiv|urem shl x n 1|2", "udiv|urem x shl 1 n", "mul x -1",
		"shl|lshr|ashr shl|lshr|ashr x n n|m", "ashr|lshr shl x n n", "and shl|lshr|ashr x n c",
		"and ashr|lshr shl x n n c",
		"and add|sub|mul|or|xor and|or|xor x c y d", "shl|lshr|ashr add|or|xor|and and|or x c y n",
		"and|or|xor and|or|xor x y|c x|d", "and|or x xor x -1", "and|or xor x -1 xor y -1", "or and x c and x d",
		"and|or|xor and x z|c and y z|c", "and|or|xor shl|lshr|ashr x n shl|lshr|ashr y n",
		"or shl x and y 7|W lshr x and sub 0|w y 7|W", "or lshr x and y W shl x and sub 0|w y W",
		"or shl x 1 lshr x W|n",
		"select cmp x y x|y y|x", "select cmp x c x|c|d c|x", "select cmp x y add z 1 z", "select cmp x c 0|1 0|1",
		"add|mul|and select cmp x y c d c", "smin|smax|umin|umax smin|smax|umin|umax x y|c x|d",
		"and|or|xor select cmp x c 1 0 select cmp y d 1 0",
	}
	conditionShapes = []string{
		"cmp x y|c", "cmp x c", "cmp add|sub|xor x y|c x|d|0", "cmp x add x y", "cmp add x c|z add y c|z",
		"cmp and x c c|0|d",
		"cmp and lshr x n c 0", "cmp shl|lshr|ashr x n 0|c", "cmp mul x c 0", "cmp srem|urem x 2 0|1",
		"cmp select cmp x y c d c",
		"both cmp x c cmp x d", "both cmp add x c d cmp x c", "both cmp x y cmp x y", "both cmp x c cmp y d",
		"cmp smin|smax|umin|umax x c d", "cmp order x y 0|1|-1",
		"cmp select cmp x y -1|0 select cmp x|y y|x 1 0|-1 0|1|-1",
		"cmp sub select cmp x y 1 0 select cmp x|y y|x 1 0 0|1|-1",
	}
)

// A shaper expands one shape.
type shaper struct {
	*formulas
	words       []string
	bound       map[string]string
	bits, depth int
}

func (g *formulas) shaped(shape string, bits, depth int) string {
	s := shaper{
		g, strings.Fields(shape),
		map[string]string{"w": literal(int64(bits), bits), "W": fmt.Sprint(bits - 1)}, bits, depth,
	}
	if bits&(bits-1) != 0 && strings.Contains(shape, "W") {
		return g.value(bits) // W is no mask
	}
	return s.next()
}

func (s *shaper) next() string {
	word := pick(s.r, strings.Split(s.words[0], "|")...)
	s.words = s.words[1:]
	switch word {
	case "x", "y", "z":
		return s.bind(word, func() string { return s.integer(s.bits, s.depth-2) })
	case "c", "d", "w", "W":
		return s.bind(word, func() string { return s.constant(s.bits) })
	case "n", "m":
		return s.bind(word, func() string { return s.amount(s.bits) })
	case "cmp":
		return s.compare(s.bits, s.next(), s.next())
	case "both":
		return s.logic(s.next(), s.next())
	case "order":
		return s.let("call i%d @llvm.%s.i%[1]d.i%[1]d(i%[1]d %[3]s, i%[1]d %[4]s)", s.bits,
			pick(s.r, "scmp", "ucmp"), s.next(), s.next())
	case "select":
		return s.let("select i1 %s, i%d %s, i%[2]d %[4]s", s.next(), s.bits, s.next(), s.next())
	case "smin", "smax", "umin", "umax":
		return s.binary(word, s.bits, s.next(), s.next())
	}
	if word[0] <= '9' {
		return word
	}
	return s.flagged(word, s.bits, s.next(), s.next())
}

func (s *shaper) bind(name string, create func() string) string {
	if s.bound[name] == "" {
		s.bound[name] = create()
	}
	return s.bound[name]
}

var predicates = strings.Fields("eq eq ne ne ult ule ugt uge slt sle sgt sge")

func (g *formulas) compare(bits int, x, y string) string {
	return g.let("icmp %s %s i%d %s, %s", g.maybe("samesign"), pick(g.r, predicates...), bits, x, y)
}

func (g *formulas) logic(x, y string) string {
	return g.let(pick(g.r, "and i1 %s, %s", "or i1 %s, %s", "select i1 %s, i1 %s, i1 false",
		"select i1 %s, i1 true, i1 %s",
		"select i1 %s, i1 false, i1 %s", "select i1 %s, i1 %s, i1 true"), x, y)
}

func (g *formulas) condition(depth int) string {
	bits := max(g.width(), 3)
	switch n := g.r.IntN(12); {
	case n < 1:
		return g.value(1)
	case n < 2 && depth > 0:
		return g.let("xor i1 %s, true", g.condition(depth-1))
	case n < 3 && depth > 0:
		return g.logic(g.condition(depth-1), g.condition(depth-1))
	case n < 4:
		t := pick(g.r, floatTypes...)
		x, y := g.float(t, depth-1), g.float(t, depth-1)
		compare := func() string {
			return g.let("fcmp %s %s %s, %s",
				pick(g.r, strings.Fields("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une")...), t.name, x, y)
		}
		if g.oneIn(3) {
			return g.logic(compare(), compare())
		}
		return compare()
	case n < 7:
		bits = g.width()
		return g.compare(bits, g.integer(bits, depth-1), g.second(bits, depth-1))
	case n < 8 && len(g.values) > 0: // the same value as an enclosing branch may have tested
		x := g.values[max(len(g.values)-1-g.r.IntN(3), 0)]
		return g.compare(x.bits, x.text, g.constant(x.bits))
	}
	return g.shaped(pick(g.r, conditionShapes...), bits, depth)
}

type floatType struct {
	name, suffix string
	bits         int
}

var floatTypes = []floatType{{"float", "f32", 32}, {"double", "f64", 64}}

func (g *formulas) float(t floatType, depth int) string {
	switch n := g.r.IntN(12); {
	case n < 3:
		x := pick(g.r, 0, math.Copysign(0, -1), 1, -1, 2, 0.5, -4, 3, 0.1, 1e30, math.Inf(1),
			float64(math.Float32frombits(0x7fc00000)))
		if t.bits == 32 {
			x = float64(float32(x))
		}
		return fmt.Sprintf("0x%016X", math.Float64bits(x))
	case n < 4:
		return g.let("bitcast i%d %s to %s", t.bits, g.value(t.bits), t.name)
	case n < 5 || depth <= 0:
		bits := g.width()
		return g.let("%s i%d %s to %s", pick(g.r, "sitofp", "uitofp"), bits, g.second(bits, depth-1), t.name)
	case n < 7 && t.bits == 32:
		return g.let("fptrunc double %s to float", g.float(floatTypes[1], depth))
	case n < 8 && t.bits == 64:
		return g.let("fpext float %s to double", g.float(floatTypes[0], depth-1))
	case n < 9:
		return g.let("fneg %s %s", t.name, g.float(t, depth-1))
	case n < 10:
		return g.let("call %s @llvm.%s.%s(%[1]s %[4]s)", t.name,
			pick(g.r, "fabs", "sqrt", "floor", "ceil", "trunc", "rint"), t.suffix, g.float(t, depth-1))
	}
	return g.let("%s %s %s, %s", pick(g.r, "fadd", "fsub", "fmul", "fdiv", "frem"), t.name,
		g.float(t, depth-1), g.float(t, depth-1))
}

// number returns a float that is no NaN, whose bits would be the engine's choice.
func (g *formulas) number(t floatType, depth int) string {
	x := g.float(t, depth)
	return g.let("select i1 %s, %s 1.5, %[2]s %[3]s", g.let("fcmp uno %s %s, %[2]s", t.name, x), t.name, x)
}
