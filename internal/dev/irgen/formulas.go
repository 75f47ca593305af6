package irgen

// Random expressions. They may be poison, but are seldom undefined.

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

func (g *formulas) width() int { return pick(g.r, g.widths...) }

func literal(n int64, bits int) string {
	spare := max(64-bits, 0)
	return fmt.Sprint(n << spare >> spare)
}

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
	case n < 8 && g.undefined:
		arms := []string{g.integer(bits, depth-2), "undef"}
		i := g.r.IntN(2)
		x = g.let("select i1 %s, i%d %s, i%[2]d %[4]s", g.condition(0), bits, arms[i], arms[1-i])
	case n < 14:
		x = g.binary(pick(g.r, binaryOps...), bits, g.integer(bits, depth-1), g.second(bits, depth-1))
	case n < 17:
		from := g.width()
		x = g.resize(operand{g.integer(from, depth-1), from}, bits)
	case n < 18:
		x = g.let("select i1 %s, i%d %s, i%[2]d %[4]s", g.condition(depth-1), bits, g.second(bits, depth-1),
			g.second(bits, depth-1))
	case n < 19 || !g.floats:
		x = g.intrinsic(bits, depth-1)
	default:
		t := pick(g.r, floatTypes...)
		x = g.let("call i%d @llvm.fpto%s.sat.i%[1]d.%[3]s(%s %s)", bits, pick(g.r, "si", "ui"),
			t.suffix, t.name, g.float(t, depth-1))
	}
	return g.keep(x, bits)
}

func (g *formulas) second(bits, depth int) string {
	if g.undefined && g.oneIn(12) {
		return pick(g.r, "undef", "undef", "poison")
	}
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
		} else if !g.undefined || !g.oneIn(4) {
			y = g.let("and i%d %s, %d", bits, y, 1<<int(math.Log2(float64(bits)))-1)
		}
	case "udiv", "urem", "sdiv", "srem":
		switch {
		case bits == 1:
			op = "xor"
		case y == "0" || y == "-1" || y == "undef" || y == "poison":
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
	case n < 4 && g.floats:
		t := pick(g.r, floatTypes...)
		x, y := g.float(t, depth-1), g.float(t, depth-1)
		compare := func() string {
			return g.let("fcmp %s %s %s %s, %s", g.fastMath(),
				pick(g.r, strings.Fields("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une")...), t.name, x, y)
		}
		if g.oneIn(3) {
			return g.logic(compare(), compare())
		}
		return compare()
	case n < 5 && g.oneIn(2):
		return g.oneOf(bits, g.integer(bits, depth-1), 2+g.r.IntN(3))
	case n < 7:
		bits = g.width()
		return g.compare(bits, g.integer(bits, depth-1), g.second(bits, depth-1))
	case n < 8 && len(g.values) > 0: // the same value as an enclosing branch may have tested
		x := g.values[max(len(g.values)-1-g.r.IntN(3), 0)]
		return g.compare(x.bits, x.text, g.constant(x.bits))
	}
	return g.shaped(pick(g.r, conditionShapes...), bits, depth)
}
