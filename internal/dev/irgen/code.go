package irgen

// The statements of a random function that compute, and access memory.

import (
	"fmt"
	"slices"
)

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

	showsInLoops bool
}

func (g *coder) newObject() string {
	object := g.alloca(fmt.Sprintf("[%d x i8]", objectSize))
	if g.undefined && g.oneIn(3) {
		return object
	}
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
		return g.resize(operand{g.load(fmt.Sprint("i", 8*size), g.address(size, false)), 8 * size}, bits)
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

// observe shows a value bit by bit or, where a call would hinder the loop passes, adds it to the checksum.
func (g *coder) observe(x operand) {
	if len(g.counters) == 0 || g.showsInLoops {
		if x.bits > 64 {
			g.observe(operand{g.let("trunc i%d %s to i64", x.bits, g.let("lshr i%d %s, 1", x.bits, x.text)), 64})
		} else if x.bits < 64 {
			g.observe(operand{g.let("zext i%d %s to i64", x.bits, x.text), 64})
		} else {
			g.do("call void @%s(i64 %s)", Show, x.text)
		}
		return
	}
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
		g.useVector, g.useFields, g.passTheEnd, g.assume, g.ask, g.retype, g.useFresh, g.useLibrary, g.callBack,
	}
	nested := []func(int){
		g.choose, g.choose, g.choose, g.dispatch, g.count, g.count, g.sweep, g.sweep, g.walk,
		g.tangle, g.relay, g.relay, g.churn, g.churn, g.scope, g.maybeSet, g.lookUp, g.joinPairs, g.grow,
		g.cascade, g.cascade, g.search,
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
		g.put(t.name, g.number(t, 1), g.address(t.bits/8, true))
		return
	}
	size := pick(g.r, 1, 2, 4, 4, 4, 8)
	g.put(fmt.Sprint("i", 8*size), g.second(8*size, 1), g.address(size, true))
}

// update changes a word in place, or writes back what it holds.
func (g *coder) update() {
	p := g.address(4, true)
	x := g.load("i32", p)
	if g.oneIn(3) {
		g.store()
	} else {
		x = g.flagged("add", 32, x, g.second(32, 0))
	}
	g.put("i32", x, p)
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
