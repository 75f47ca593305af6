package irgen

import (
	"fmt"
	"slices"
	"strings"
)

// The statements of a random function that branch, loop, call and unwind.

// leave may break out of a loop, continue one, or return.
func (g *coder) leave() {
	if len(g.exits) == 0 && !g.oneIn(8) {
		g.show()
		return
	}
	stay := g.fresh("stay")
	g.branch(g.condition(1), pick(g.r, append([]string{"done"}, g.exits...)...), stay)
	g.label(stay)
}

func (g *coder) call() {
	if g.index == 0 || len(g.exits) > 0 || g.oneIn(2) {
		g.show()
		return
	}
	last := "ptr " + g.array()
	if g.oneIn(6) { // a call of another type
		last = "i32 " + g.let("ptrtoint %s to i32", last)
	}
	g.callOrInvoke(fmt.Sprintf("i32 @f%d(i32 %s, i32 %s, i64 %s, ptr %s, %s)", g.r.IntN(g.index),
		g.second(32, 1), g.second(32, 0), g.second(64, 0), g.array(), last))
}

func (g *coder) risk() {
	if g.oneIn(2) {
		g.show()
		return
	}
	g.callOrInvoke(fmt.Sprintf("i32 @risk(i1 %s, ptr %s, i32 %s)", g.logic(g.condition(1), g.condition(0)),
		g.address(4, true), g.second(32, 0)))
}

// callOrInvoke observes the result of a call. After an exception it may go on, leave, or pass the exception on.
func (g *coder) callOrInvoke(call string) {
	if g.oneIn(4) {
		marker := ""
		if g.claims {
			marker = g.maybe("tail")
		}
		g.observe(operand{g.let("%s call %s", marker, call), 32})
		return
	}
	join := g.fresh("join")
	g.observe(operand{g.guarded(call, func(exception string) {
		if g.block(0); g.oneIn(5) {
			g.do("resume {ptr, i32} %s", exception)
		} else {
			g.jump(pick(g.r, append([]string{join, join, "done"}, g.exits...)...))
		}
	}), 32})
	g.jump(join)
	g.label(join)
}

// relay loads through a pointer that the ways into a join, or the turns of a loop, may each set and access.
func (g *coder) relay(depth int) {
	cursor := g.alloca("ptr")
	load := func() { g.observe(operand{g.load("i32", g.let("load ptr, ptr %s", cursor)), 32}) }
	store := func() { g.put("i32", g.second(32, 0), g.let("load ptr, ptr %s", cursor)) }
	aim := func() { g.do("store ptr %s, ptr %s", g.address(4, true), cursor) }
	nothing := func() {}
	leg := func() {
		outer := slices.Clone(g.values)
		pick(g.r, nothing, nothing, func() { g.block(depth) })()
		pick(g.r, nothing, aim)()
		pick(g.r, nothing, load, store, store)()
		pick(g.r, nothing, nothing, g.store)()
		g.values = outer
	}
	aim()
	if leg(); g.oneIn(2) {
		g.loop(func(_, end string) {
			g.exits = append(g.exits, end)
			load()
			leg()
			g.exits = g.exits[:len(g.exits)-1]
		})
	} else {
		g.fork(g.condition(1), leg)
	}
	load()
}

// fork makes two arms that join again.
func (g *coder) fork(cond string, arm func()) {
	yes, no := g.fresh("yes"), g.fresh("no")
	g.branch(cond, yes, no)
	g.arms(yes, no, arm)
}

func (g *coder) arms(yes, no string, arm func()) {
	join := g.fresh("join")
	for _, label := range []string{yes, no} {
		outer := slices.Clone(g.values)
		g.label(label)
		arm()
		g.jump(join)
		g.values = outer
	}
	g.label(join)
}

func (g *coder) choose(depth int) {
	arm := func() { g.block(depth) }
	if !g.oneIn(3) {
		g.fork(g.keep(pick(g.r, g.condition, g.condition, g.condition, g.isNull)(2), 1), arm)
		return
	}
	// && and ||, often on one value
	bits, second, yes, no := g.width(), g.fresh("second"), g.fresh("yes"), g.fresh("no")
	x := g.value(bits)
	outer := slices.Clone(g.values)
	g.branch(g.compare(bits, x, g.constant(bits)), second, pick(g.r, yes, no))
	g.label(second)
	g.branch(g.compare(bits, pick(g.r, x, x, g.value(bits)), g.constant(bits)), yes, no)
	g.values = outer
	g.arms(yes, no, arm)
}

func (g *coder) dispatch(depth int) {
	bits, join := pick(g.r, 3, 8, 32, 32, 64), g.fresh("join")
	x := g.integer(bits, 1)
	if g.oneIn(2) {
		x = g.let("%s i%d %s, 3", pick(g.r, "and", "urem", "srem"), bits, x)
	} else if g.oneIn(3) {
		x = g.shaped("order x y", bits, 2)
	}
	arms := []string{g.fresh("case"), g.fresh("case"), g.fresh("case"), g.fresh("case"), join}[g.r.IntN(4):]
	var cases strings.Builder
	for n, last := int64(g.r.IntN(4)-2), int64(g.r.IntN(6)); n <= last; n += pick[int64](g.r, 1, 1, 1, 2) {
		fmt.Fprintf(&cases, " i%d %s, label %%%s", bits, literal(n, bits), pick(g.r, arms...))
	}
	g.do("switch i%d %s, label %%%s [%s ]", bits, x, pick(g.r, arms...), &cases)
	v, tabular := pick(g.r, g.variables...), g.r.IntN(4)
	for i, arm := range arms[:len(arms)-1] {
		switch g.label(arm); tabular {
		case 0:
			g.do("store i%d %s, ptr %s", v.bits, g.constant(v.bits), v.text)
		case 1:
			g.do("store ptr %s, ptr %s", pick(g.r, "@own", "@shared", "@rare"), g.pointer)
		default:
			g.block(depth)
		}
		g.jump(pick(g.r, join, join, join, arms[i+1]))
	}
	g.label(join)
}

// loop runs body with a counter that stays between 0 and largestIndex.
func (g *coder) loop(body func(next, end string)) {
	head, inside, next, end := g.fresh("head"), g.fresh("inside"), g.fresh("next"), g.fresh("end")
	near := func(n int) string {
		if g.oneIn(2) {
			return fmt.Sprint(n + g.r.IntN(2))
		}
		return g.let("add i32 %s, %d", g.let("and i32 %s, 1", g.value(32)), n)
	}
	from, to, step := near(pick(g.r, 1, 1, 3)), near(pick(g.r, 4, 6)), pick(g.r, 1, 1, 1, 2)
	pred, testsFirst := pick(g.r, "slt", "ult", "sle", "ule"), g.oneIn(2)
	if g.oneIn(4) {
		from, to, step, pred = to, near(2), -1, pick(g.r, "sgt", "ugt", "sge", "uge")
	}
	if g.oneIn(3) {
		from, to, pred = pick(g.r, "1", "3"), "5", "ne"
		if step < 0 {
			from, to = to, from
		}
	}
	counter := g.alloca("i32")
	g.do("store i32 %s, ptr %s", from, counter)
	g.jump(head)
	if g.label(head); testsFirst {
		g.branch(g.let("icmp %s i32 %s, %s", pred, g.let("load i32, ptr %s", counter), to), inside, end)
		g.label(inside)
	}
	outer := slices.Clone(g.values)
	g.counters = append(g.counters, counter)
	body(next, end)
	g.counters, g.values = g.counters[:len(g.counters)-1], outer
	g.jump(next)
	g.label(next)
	old := g.let("load i32, ptr %s", counter)
	sum := g.flagged("add", 32, old, fmt.Sprint(step))
	if g.do("store i32 %s, ptr %s", sum, counter); testsFirst {
		g.jump(head)
	} else {
		g.branch(g.let("icmp %s i32 %s, %s", pred, pick(g.r, sum, sum, old), to), head, end)
	}
	g.label(end)
}

func (g *coder) count(depth int) {
	g.loop(func(next, end string) {
		g.exits = append(g.exits, next, end)
		g.block(depth)
		g.block(depth)
		g.exits = g.exits[:len(g.exits)-2]
	})
}

// sweep fills or copies an array.
func (g *coder) sweep(int) {
	bits := pick(g.r, 8, 32, 32)
	t, to, from, x := fmt.Sprint("i", bits), g.array(), g.array(), pick(g.r, "0", "-1", g.second(bits, 0))
	to = g.offset(t, to, pick(g.r, "0", "1"))
	g.loop(func(string, string) {
		i := g.let("load i32, ptr %s", g.counters[len(g.counters)-1])
		if g.oneIn(2) {
			x = g.load(t, g.offset(t, from, i))
		}
		if g.oneIn(4) {
			x = g.flagged("add", bits,
				x, g.let("load %s, ptr %s, align 1", t, g.offset(t, from, g.flagged("add", 32, i, "1"))))
		}
		g.put(t, x, g.offset(t, to, i))
	})
}

// walk steps a pointer up or down an array.
func (g *coder) walk(int) {
	cursor, head, end, step := g.alloca("ptr"), g.fresh("head"), g.fresh("end"), "1"
	from := g.array()
	to := g.offset("i32", from, pick(g.r, "3", g.let("add i32 %s, 1", g.let("and i32 %s, 15", g.value(32)))))
	if g.oneIn(3) {
		from, to, step = to, from, "-1"
	}
	g.do("store ptr %s, ptr %s", from, cursor)
	g.jump(head)
	g.label(head)
	p := g.let("load ptr, ptr %s", cursor)
	if g.oneIn(2) {
		g.mix(g.total, g.let("load i32, ptr %s, align 1", p))
	} else {
		g.do("store i32 %s, ptr %s, align 1", g.second(32, 0), p)
	}
	next := g.let("getelementptr %s i32, ptr %s, i32 %s", g.maybe("inbounds"), p, step)
	g.do("store ptr %s, ptr %s", next, cursor)
	g.branch(g.let("icmp eq ptr %s, %s", next, to), end, head)
	g.label(end)
}

// tangle makes a cycle with several entries, which ends when its fuel does.
func (g *coder) tangle(depth int) {
	fuel, end := g.alloca("i32"), g.fresh("end")
	states := []string{g.fresh("state"), g.fresh("state"), g.fresh("state")}[g.r.IntN(2):]
	g.do("store i32 %d, ptr %s", 1+g.r.IntN(largestIndex-1), fuel)
	g.branch(g.condition(1), states[0], states[1])
	g.counters, g.exits = append(g.counters, fuel), append(g.exits, end)
	for _, state := range states {
		outer, onward := slices.Clone(g.values), g.fresh("onward")
		g.label(state)
		g.block(depth)
		left := g.flagged("sub", 32, g.let("load i32, ptr %s", fuel), "1")
		g.do("store i32 %s, ptr %s", left, fuel)
		g.branch(g.let("icmp eq i32 %s, 0", left), end, onward)
		g.label(onward)
		g.branch(g.condition(1), pick(g.r, states...), pick(g.r, states...))
		g.values = outer
	}
	g.counters, g.exits = g.counters[:len(g.counters)-1], g.exits[:len(g.exits)-1]
	g.label(end)
}

// lookUp makes a switch that only picks constants.
func (g *coder) lookUp(int) {
	bits, t, join := pick(g.r, 3, 8, 32, 64), pick(g.r, "i8", "i32", "i64", "ptr"), g.fresh("join")
	count, step := int64(0), pick[int64](g.r, 0, 0, 1, -3)
	entry := func() string {
		if count += step; t == "ptr" {
			return pick(g.r, arrayNames[:3]...)
		} else if step != 0 {
			return fmt.Sprint(count)
		}
		return literal(pick(g.r, 1, -1, 300, g.r.Int64()), pick(g.r, 3, 8))
	}
	x, first := g.let("and i%d %s, %s", bits, g.integer(bits, 1), literal(7, bits)), int64(g.r.IntN(3)-1)
	var cases, incoming strings.Builder
	arms := []string{g.fresh("otherwise")}
	for n := first; n < first+int64(4+g.r.IntN(3)); n++ {
		arms = append(arms, g.fresh("case"))
		fmt.Fprintf(&cases, " i%d %s, label %%%s", bits, literal(n, bits), arms[len(arms)-1])
	}
	g.do("switch i%d %s, label %%%s [%s ]", bits, x, arms[0], &cases)
	for _, arm := range arms {
		g.label(arm)
		g.jump(join)
		fmt.Fprintf(&incoming, ", [%s, %%%s]", entry(), arm)
	}
	g.label(join)
	if picked := g.let("phi %s %s", t, incoming.String()[1:]); t == "ptr" {
		g.do("store ptr %s, ptr %s", picked, g.pointer)
	} else {
		g.observe(operand{g.let("icmp sgt %s %s, 0", t, picked), 1})
		g.put(t, picked, g.address(8, true))
	}
}

// joinPairs builds an aggregate on each of two ways, perhaps in part, and takes it apart after them.
func (g *coder) joinPairs(int) {
	const t = "{i8, i32}"
	slot := g.alloca(t)
	g.fork(g.condition(1), func() {
		pair := "zeroinitializer"
		if g.undefined {
			pair = pick(g.r, "undef", "poison")
		}
		for _, i := range g.r.Perm(2)[g.r.IntN(2):] {
			pair = g.let("insertvalue %s %s, i%d %s, %d", t, pair, 8+24*i, g.second(8+24*i, 1), i)
		}
		g.do("store %s %s, ptr %s", t, pair, slot)
	})
	pair, rebuilt := g.let("load %s, ptr %s", t, slot), "poison"
	for i := range 2 {
		rebuilt = g.let("insertvalue %s %s, i%d %s, %d", t, rebuilt, 8+24*i,
			g.let("extractvalue %s %s, %d", t, pair, i), i)
	}
	i := g.r.IntN(2)
	g.observe(operand{g.let("extractvalue %s %s, %d", t, pick(g.r, pair, rebuilt), i), 8 + 24*i})
}
