package irgen

import (
	"fmt"
	"math"
)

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
		return g.let("fneg %s %s %s", g.fastMath(), t.name, g.float(t, depth-1))
	case n < 10:
		return g.let("call %s @llvm.%s.%s(%[1]s %[4]s)", t.name,
			pick(g.r, "fabs", "sqrt", "floor", "ceil", "trunc", "rint"), t.suffix, g.float(t, depth-1))
	}
	return g.let("%s %s %s %s, %s", pick(g.r, "fadd", "fsub", "fmul", "fdiv", "frem"), g.fastMath(), t.name,
		g.float(t, depth-1), g.float(t, depth-1))
}

func (g *formulas) fastMath() string { return g.attributes(8, "nnan", "ninf") }

// number returns a float that is no NaN, whose bits would be the engine's choice.
func (g *formulas) number(t floatType, depth int) string {
	x := g.float(t, depth)
	return g.let("select i1 %s, %s 1.5, %[2]s %[3]s", g.let("fcmp uno %s %s, %[2]s", t.name, x), t.name, x)
}
