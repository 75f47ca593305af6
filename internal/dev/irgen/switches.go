package irgen

import (
	"fmt"
	"slices"
)

// The statements of a random function that choose among many ways, or among functions.

// oneOf tests whether x is one of a few numbers, or none of them.
func (g *formulas) oneOf(bits int, x string, count int) string {
	pred, join := "eq", pick(g.r, "or i1 %s, %s", "select i1 %s, i1 true, i1 %s")
	if g.oneIn(2) {
		pred, join = "ne", pick(g.r, "and i1 %s, %s", "select i1 %s, i1 %s, i1 false")
	}
	spread := pick(g.r, 6, 6, 40, 80)
	test := func() string {
		return g.let("icmp %s i%d %s, %s", pred, bits, x, literal(int64(g.r.IntN(spread)-2), bits))
	}
	cond := test()
	for range count - 1 {
		cond = g.let(join, cond, test())
	}
	return cond
}

// cascade makes a chain of tests of one value, whose arms may differ only in a constant.
func (g *coder) cascade(depth int) {
	bits, join := pick(g.r, 3, 8, 32, 64), g.fresh("join")
	x := g.let("%s i%d %s, %s", pick(g.r, "and", "srem"), bits, g.integer(bits, 1), pick(g.r, "3", literal(7, bits)))
	arm := g.likeArms(depth)
	for range 2 + g.r.IntN(4) {
		yes, no := g.fresh("yes"), g.fresh("no")
		g.branch(g.oneOf(bits, x, pick(g.r, 1, 1, 1, 2)), yes, no)
		outer := slices.Clone(g.values)
		g.label(yes)
		arm()
		g.jump(join)
		g.values = outer
		g.label(no)
	}
	outer := slices.Clone(g.values)
	pick(g.r, arm, func() {})()
	g.jump(join)
	g.values = outer
	g.label(join)
}

// likeArms returns what makes one of several arms that end alike.
func (g *coder) likeArms(depth int) func() {
	v, op := pick(g.r, g.variables...), pick(g.r, "add", "add", "xor", "mul", "and", "or")
	t, place := fmt.Sprint("i", v.bits), pick(g.r, v.text, v.text, g.address(16, true))
	if v.bits%8 != 0 {
		place = v.text
	}
	end := pick(g.r, func() {
		x := g.flagged(op, v.bits, g.let("load %s, ptr %s, align 1", t, place), g.constant(v.bits))
		g.do("store %s %s, ptr %s, align 1", t, x, place)
	}, func() { g.do("call void @%s(i64 %s)", Show, g.second(64, 0)) })
	return func() {
		if g.oneIn(6) {
			g.block(depth)
		}
		end()
	}
}

// search keeps a pointer to the greatest element of an array.
func (g *coder) search(int) {
	best, array := g.alloca("ptr"), g.array()
	g.do("store ptr %s, ptr %s", array, best)
	g.loop(func(string, string) {
		old, next := g.let("load ptr, ptr %s", best), g.offset("i32", array, g.counter())
		better := g.compare(32, g.load("i32", old), g.load("i32", next))
		g.do("store ptr %s, ptr %s", g.let("select i1 %s, ptr %s, ptr %s", better, next, old), best)
		if g.oneIn(4) {
			g.store()
		}
	})
	g.observe(operand{g.load("i32", g.let("load ptr, ptr %s", best)), 32})
}

// callBack has a function apply another over and over.
func (g *coder) callBack() {
	if g.nullValid { // which the callbacks do not allow
		g.show()
		return
	}
	g.observe(operand{g.let("call i32 @repeat(ptr %s, i32 %s, ptr %s)",
		pick(g.r, "@exchange", "@accumulate"), g.second(32, 0), g.address(4, true)), 32})
}

// repeat calls back in a loop, and then perhaps calls itself with another callback. Its linkage is left open.
const repeat = `define %s i32 @repeat(ptr %%f, i32 %%x, ptr %%p) {
entry:
  br label %%loop
loop:
  %%again = phi i1 [ true, %%entry ], [ false, %%loop ]
  %%old = phi i32 [ %%x, %%entry ], [ %%new, %%loop ]
  %%new = call i32 %%f(i32 %%old, ptr %%p)
  br i1 %%again, label %%loop, label %%done
done:
  %%last = icmp eq ptr %%f, @accumulate
  br i1 %%last, label %%return, label %%recurse
recurse:
  %%inner = call i32 @repeat(ptr @accumulate, i32 %%new, ptr %%p)
  ret i32 %%inner
return:
  ret i32 %%new
}
define internal i32 @exchange(i32 %%x, ptr %%p) {
  %%old = load i32, ptr %%p, align 1
  store i32 %%x, ptr %%p, align 1
  ret i32 %%old
}
define internal i32 @accumulate(i32 %%x, ptr %%p) {
  %%old = load i32, ptr %%p, align 1
  %%sum = add i32 %%old, %%x
  ret i32 %%sum
}
`
