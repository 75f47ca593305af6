package opt_test

// Random functions with branches, loops, exceptions and overlapping accesses to memory.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	objectSize    = 96 // of every array that a pointer may point at
	largestIndex  = 9  // of a counter or a masked index
	functionCount = 5
)

const personality = "personality ptr @__gxx_personality_v0"

// prelude has a function that may throw between two accesses, with its linkage and attributes left open.
const prelude = `@total = global i32 0
@opaque = global i64 0
@leak = global ptr @shared
declare i32 @__gxx_personality_v0(...)
declare void @llvm.wasm.throw(i32, ptr)
define %s i32 @risk(i1 %%throws, ptr %%p, i32 %%x) %s {
  %%old = load i32, ptr %%p, align 1
  store i32 %%x, ptr %%p, align 1
  br i1 %%throws, label %%throw, label %%return
throw:
  call void @llvm.wasm.throw(i32 0, ptr @opaque)
  unreachable
return:
  store i32 7, ptr %%p, align 1
  ret i32 %%old
}
`

func randomCode(r *rand.Rand) string {
	var out strings.Builder
	fmt.Fprintf(&out, prelude, pick(r, "internal", "weak"), pick(r, "", "noinline"))
	for _, g := range []string{
		"@shared = global", "@own = internal global", "@rare = internal global", "@table = internal constant",
	} {
		fmt.Fprintf(&out, "%s %s, align 8\n", g, randomWords(r, objectSize/4))
	}
	for i := range functionCount {
		out.WriteString(randomFunction(r, i))
	}
	g := formulas{writer: writer{r: r}}
	newLocal := func() string {
		local := g.alloca(fmt.Sprintf("[%d x i8]", objectSize))
		g.do("call void @llvm.memset.p0.i32(ptr %s, i8 3, i32 %d, i1 false)", local, objectSize)
		return local
	}
	objects := []string{"@own", "@shared"}
	argument := func(bits int) string {
		g.do("store volatile i%d %s, ptr @opaque", bits, g.constant(bits))
		return g.let("load volatile i%d, ptr @opaque", bits)
	}
	for i := range functionCount {
		// A local of its own may be the function's only way to an object, or be passed twice, or escape.
		local, other := newLocal(), pick(r, objects[1:]...)
		if objects = append(objects, local); g.oneIn(4) {
			g.do("store ptr %s, ptr @leak", local)
		}
		p, q := pick(r, local, local, other), pick(r, local, other, other)
		for range pick(r, 1, 6, 12) {
			call := fmt.Sprintf("i32 @f%d(i32 %s, i32 %s, i64 %s, ptr %s, ptr %s)", i,
				argument(32), argument(32), argument(64), pick(r, local, p), pick(r, other, q))
			next := g.fresh("next")
			g.mix("@total", g.guarded(call, func(string) { g.jump(next) }))
			g.jump(next)
			g.label(next)
		}
	}
	for offset := 0; offset < objectSize; offset += 4 {
		for range 2 {
			g.mix("@total", g.let("load i32, ptr %s",
				g.let("getelementptr i8, ptr %s, i32 %d", pick(r, objects...), offset)))
		}
	}
	g.do("ret i32 %s", g.let("load i32, ptr @total"))
	return out.String() + g.finish("i32 @test() "+personality)
}

// A coder makes the statements of one function.
type coder struct {
	formulas
	index     int       // of the function; it calls only earlier ones
	total     string    // where its checksum is
	variables []operand // their addresses
	counters  []string  // the addresses of the enclosing loops' counters
	arrays    []string
	record    string // is accessed only at constant offsets
	pointer   string // a variable that points at one of the arrays
	exits     []string
	budget    int
}

func randomFunction(r *rand.Rand, index int) string {
	g := &coder{formulas: formulas{writer: writer{r: r}}, index: index, budget: pick(r, 4, 12, 30)}
	g.leaf, g.total, g.pointer = g.anyLeaf, g.alloca("i32"), g.alloca("ptr")
	g.do("store i32 0, ptr %s", g.total)
	for _, param := range []operand{{"%x", 32}, {"%y", 32}, {"%z", 64}, {"%x", 32}, {"%z", 64}} {
		bits := pick(r, param.bits, g.width())
		v := operand{g.alloca(fmt.Sprint("i", bits)), bits}
		g.do("store i%d %s, ptr %s", bits, g.resize(param, bits), v.text)
		g.variables = append(g.variables, v)
	}
	g.record = g.newObject()
	g.arrays = []string{
		pick(r, "%p", "@own"), pick(r, "%q", "@shared", "@own", "@rare", g.let("load ptr, ptr @leak")), g.newObject(),
	}
	g.do("store ptr %s, ptr %s", pick(r, g.arrays...), g.pointer)
	for g.budget > 0 {
		g.statement(3)
	}
	g.jump("done")
	g.label("done")
	g.values = nil
	for _, v := range g.variables {
		g.observe(operand{g.let("load i%d, ptr %s", v.bits, v.text), v.bits})
	}
	result := g.let("load i32, ptr %s", g.total)
	if g.oneIn(3) { // recursion, at most three deep
		g.branch(g.let("icmp eq i32 %s, 0", g.let("and i32 %%y, 3")), "last", "again")
		g.label("again")
		inner := g.let("call i32 @f%d(i32 %s, i32 %s, i64 %%z, %s)", index, result, g.let("sub i32 %%y, 1"),
			pick(r, "ptr %q, ptr %p", "ptr %p, ptr %q", "ptr %p, ptr %q", "ptr %p, ptr %p"))
		if g.oneIn(2) {
			inner = g.flagged(pick(r, "add", "mul", "xor", "sub"), 32, inner, result)
		}
		g.do("ret i32 %s", inner)
		g.label("last")
	}
	g.do("ret i32 %s", result)
	return g.finish(fmt.Sprintf("%s i32 @f%d(i32 %%x, i32 %%y, i64 %%z, ptr %%p, ptr %%q) %s %s",
		pick(r, "", "internal", "internal"), index, g.maybe("noinline"), personality))
}

func (g *coder) newObject() string {
	object := g.alloca(fmt.Sprintf("[%d x i8]", objectSize))
	if g.oneIn(3) {
		g.do("call void @llvm.memset.p0.i32(ptr %s, i8 %s, i32 %d, i1 false)", object, g.constant(8), objectSize)
	} else {
		g.do("call void @llvm.memcpy.p0.p0.i32(ptr %s, ptr %s, i32 %d, i1 false)", object,
			pick(g.r, "%p", "@table", "@rare"), objectSize)
	}
	return object
}

func (g *coder) counter() string { return g.let("load i32, ptr %s", pick(g.r, g.counters...)) }

func (g *coder) anyLeaf(bits int) string {
	switch n := g.r.IntN(8); {
	case n < 2:
		size := pick(g.r, 1, 2, 4, 4, 4, 8)
		return g.resize(operand{g.let("load i%d, ptr %s, align 1", 8*size, g.address(size, false)), 8 * size}, bits)
	case n < 3 && len(g.counters) > 0:
		return g.resize(operand{g.counter(), 32}, bits)
	}
	v := pick(g.r, g.variables...)
	return g.resize(operand{g.let("load i%d, ptr %s", v.bits, v.text), v.bits}, bits)
}

func (g *coder) array() string {
	if g.oneIn(5) {
		return g.let("load ptr, ptr %s", g.pointer)
	}
	return pick(g.r, g.arrays...)
}

func (g *coder) offset(element, p, index string) string {
	return g.let("getelementptr %s %s, ptr %s, i32 %s", pick(g.r, "", "inbounds", "inbounds nuw"), element, p, index)
}

// address returns the address of at most 32 bytes.
func (g *coder) address(size int, written bool) string {
	near := fmt.Sprint(pick(g.r, 0, 0, 4, 8, g.r.IntN(12)&-min(size, 4)))
	base := g.array()
	if !written && g.oneIn(8) {
		base = pick(g.r, "@table", "@rare")
	}
	var index string
	switch n := g.r.IntN(8); {
	case n < 2:
		return g.offset("i8", g.record, near)
	case n < 4 && len(g.counters) > 0:
		index = g.counter()
	case n < 5:
		index = g.let("and i32 %s, 3", pick(g.r, "%x", "%y"))
	default:
		return g.offset("i8", base, near)
	}
	if g.oneIn(3) {
		index = g.flagged("add", 32, index, pick(g.r, "1", "2"))
	}
	element := pick(g.r, "i32", "i32", "i8")
	if g.oneIn(2) {
		return g.offset(element, g.offset("i8", base, near), index)
	}
	return g.offset("i8", g.offset(element, base, index), near)
}

func (g *coder) observe(x operand) {
	if x.bits > 32 {
		g.mix(g.total, g.resize(operand{g.let("lshr i%d %s, 32", x.bits, x.text), x.bits}, 32))
	}
	g.mix(g.total, g.resize(x, 32))
}

// block makes statements whose values reach nothing after them.
func (g *coder) block(depth int) {
	outer := slices.Clone(g.values)
	for range pick(g.r, 0, 1, 1, 2, 4) {
		g.statement(depth - 1)
	}
	g.values = outer
}

func (g *coder) statement(depth int) {
	g.budget--
	simple := []func(){
		g.assign, g.assign, g.assign, g.show, g.show, g.show, g.store, g.store, g.update, g.transfer,
		g.usePointers, g.moveBytes, g.usePair, g.leave, g.call, g.risk,
	}
	nested := []func(int){
		g.choose, g.choose, g.choose, g.dispatch, g.count, g.count, g.sweep, g.sweep, g.walk,
		g.tangle, g.relay, g.relay,
	}
	if depth > 0 && g.budget > 0 && g.r.IntN(5) < 2 {
		pick(g.r, nested...)(depth)
	} else {
		pick(g.r, simple...)()
	}
}

func (g *coder) assign() {
	v := pick(g.r, g.variables...)
	g.do("store i%d %s, ptr %s", v.bits, g.second(v.bits, g.r.IntN(3)), v.text)
}

func (g *coder) show() {
	if t := pick(g.r, floatTypes...); g.oneIn(8) {
		g.observe(operand{g.let("bitcast %s %s to i%d", t.name, g.number(t, 3), t.bits), t.bits})
		return
	}
	bits := g.width()
	g.observe(operand{g.integer(bits, 1+g.r.IntN(4)), bits})
}

func (g *coder) store() {
	if t := pick(g.r, floatTypes...); g.oneIn(6) {
		g.do("store %s %s, ptr %s, align 1", t.name, g.number(t, 1), g.address(t.bits/8, true))
		return
	}
	size := pick(g.r, 1, 2, 4, 4, 4, 8)
	g.do("store i%d %s, ptr %s, align 1", 8*size, g.second(8*size, 1), g.address(size, true))
}

// update changes a word in place, or writes back what it holds.
func (g *coder) update() {
	p := g.address(4, true)
	x := g.let("load i32, ptr %s, align 1", p)
	if g.oneIn(3) {
		g.store()
	} else {
		x = g.flagged("add", 32, x, g.second(32, 0))
	}
	g.do("store i32 %s, ptr %s, align 1", x, p)
}

func (g *coder) transfer() {
	size := pick(g.r, 1, 4, 8, 12, 16, 32, g.r.IntN(20))
	length := fmt.Sprint(size)
	if g.oneIn(6) {
		length = g.let("and i32 %s, 15", g.value(32))
	}
	switch to, from := g.address(size, true), g.address(size, false); g.r.IntN(3) {
	case 0:
		g.do("call void @llvm.memset.p0.i32(ptr %s, i8 %s, i32 %s, i1 false)", to, g.second(8, 0), length)
	case 1:
		g.do("call void @llvm.memmove.p0.p0.i32(ptr %s, ptr %s, i32 %s, i1 false)", to, from, length)
	default:
		temporary := g.alloca("[32 x i8]")
		g.do("call void @llvm.lifetime.start.p0(ptr %s)", temporary)
		g.do("call void @llvm.memcpy.p0.p0.i32(ptr %s, ptr %s, i32 %s, i1 false)", temporary, from, length)
		if g.oneIn(2) {
			g.store()
		}
		g.do("call void @llvm.memcpy.p0.p0.i32(ptr %s, ptr %s, i32 %s, i1 false)", to, temporary, length)
		g.do("call void @llvm.lifetime.end.p0(ptr %s)", temporary)
	}
}

func (g *coder) usePointers() {
	base := g.array()
	element := func() string {
		return g.offset("i32", base, pick(g.r, "0", "1", "3", g.let("and i32 %s, 3", g.value(32))))
	}
	switch g.r.IntN(5) {
	case 0:
		g.observe(operand{
			g.let("icmp %s ptr %s, %s", pick(g.r, "eq", "ne"), g.address(4, false), pick(g.r, base, "null")), 1,
		})
	case 1:
		g.observe(operand{g.let("icmp %s ptr %s, %s", pick(g.r, "eq", "ult", "uge"), element(), element()), 1})
	case 2:
		g.observe(operand{
			g.let("sub i32 %s, %s", g.let("ptrtoint ptr %s to i32", element()),
				g.let("ptrtoint ptr %s to i32", element())), 32,
		})
	case 3:
		base = g.let("select i1 %s, ptr %s, ptr %s", g.condition(1), base, g.array())
		fallthrough
	default:
		g.do("store ptr %s, ptr %s", base, g.pointer)
	}
}

// moveBytes reads or writes an integer piece by piece, usually in order.
func (g *coder) moveBytes() {
	p, bits, count, reverse := g.address(1, true), pick(g.r, 32, 64), pick(g.r, 2, 3, 4, 4), g.oneIn(3)
	x, writes := g.second(bits, 0), g.oneIn(2)
	for n, i := range g.r.Perm(count) {
		shift := fmt.Sprint(8 * i)
		if reverse != g.oneIn(12) {
			shift = fmt.Sprint(8 * (count - 1 - i))
		}
		if g.oneIn(12) {
			g.store()
		}
		at := g.offset("i8", p, fmt.Sprint(i))
		if writes {
			g.do("store i8 %s, ptr %s", g.resize(operand{g.flagged("lshr", bits, x, shift), bits}, 8), at)
		} else if part := g.flagged("shl", bits, g.let("zext i8 %s to i%d", g.let("load i8, ptr %s", at), bits),
			shift); n == 0 {
			x = part
		} else {
			x = g.flagged("or", bits, x, part)
		}
	}
	g.observe(operand{x, bits})
}

// usePair moves an aggregate as a value.
func (g *coder) usePair() {
	const t = "{i32, i32}"
	load := func() string { return g.let("load %s, ptr %s, align 1", t, g.address(8, false)) }
	pair := g.let("insertvalue %s %s, i32 %s, %d", t, pick(g.r, load(), "zeroinitializer"),
		g.second(32, 1), g.r.IntN(2))
	if g.oneIn(2) {
		pair = g.let("select i1 %s, %s %s, %[2]s %[4]s", g.condition(0), t, pair, load())
	}
	g.observe(operand{g.let("extractvalue %s %s, %d", t, pair, g.r.IntN(2)), 32})
	g.do("store %s %s, ptr %s, align 1", t, pair, g.address(8, true))
}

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
	g.callOrInvoke(fmt.Sprintf("i32 @f%d(i32 %s, i32 %s, i64 %s, ptr %s, ptr %s)", g.r.IntN(g.index),
		g.second(32, 1), g.second(32, 0), g.second(64, 0), g.array(), g.array()))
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
		g.observe(operand{g.let("call %s", call), 32})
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
	load := func() { g.observe(operand{g.let("load i32, ptr %s, align 1", g.let("load ptr, ptr %s", cursor)), 32}) }
	store := func() { g.do("store i32 %s, ptr %s, align 1", g.second(32, 0), g.let("load ptr, ptr %s", cursor)) }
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
		g.label(label)
		arm()
		g.jump(join)
	}
	g.label(join)
}

func (g *coder) choose(depth int) {
	arm := func() { g.block(depth) }
	if !g.oneIn(3) {
		g.fork(g.keep(g.condition(2), 1), arm)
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
			x = g.let("load %s, ptr %s, align 1", t, g.offset(t, from, i))
		}
		if g.oneIn(4) {
			x = g.flagged("add", bits,
				x, g.let("load %s, ptr %s, align 1", t, g.offset(t, from, g.flagged("add", 32, i, "1"))))
		}
		g.do("store %s %s, ptr %s, align 1", t, x, g.offset(t, to, i))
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
