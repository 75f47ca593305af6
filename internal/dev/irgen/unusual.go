package irgen

// The statements that front ends seldom emit.

import (
	"fmt"
	"slices"
	"strings"
)

// tag returns the !tbaa of an access: usually that of its type.
func (g *coder) tag(t string) string {
	n := slices.Index([]string{"i32", "float", "i16", "i8"}, t)
	if !g.typed || g.oneIn(8) {
		return ""
	} else if n < 0 || g.oneIn(3) {
		n = g.r.IntN(6)
	}
	return fmt.Sprintf(", !tbaa !%d", n)
}

func (g *coder) load(t, p string) string {
	claim := ""
	if g.claims && t[0] == 'i' && g.oneIn(4) {
		claim = fmt.Sprintf(", !range !{%s 0, %[1]s %d}", t, pick(g.r, 2, 4, 127))
	}
	return g.let("load %s %s, ptr %s, align 1%s%s", g.attributes(30, "volatile"), t, p, g.tag(t), claim)
}

func (g *coder) put(t, x, p string) {
	g.do("store %s %s %s, ptr %s, align 1%s", g.attributes(30, "volatile"), t, x, p, g.tag(t))
}

// churn makes a loop of nothing but accesses, to places that stay and places that move.
func (g *coder) churn(int) {
	arrays, row := []string{g.array(), g.array()}, g.let("and i32 %s, 3", g.value(32))
	g.loop(func(string, string) {
		i := g.let("load i32, ptr %s", g.counters[len(g.counters)-1])
		for range 2 + g.r.IntN(2) {
			t := pick(g.r, "i32", "i32", "i16", "float")
			p := g.offset("i32", pick(g.r, arrays...), pick(g.r, i, fmt.Sprint(1+g.r.IntN(6))))
			if g.oneIn(5) { // an element of a row
				p = pick(g.r, g.offset("i32", p, row), g.offset("i32", arrays[0],
					g.flagged("add", 32, g.flagged("add", 32, row, i), row)))
			}
			x := pick(g.r, "0", "1", "-2")
			if t == "float" {
				x += ".0"
			} else if g.oneIn(2) {
				x = g.let("add %s %s, %s", t, g.load(t, p), x)
			}
			if g.oneIn(5) {
				g.fork(g.let("trunc i32 %s to i1", i), pick(g.r, func() { g.put(t, x, p) }, g.store))
			} else {
				g.put(t, x, p)
			}
		}
	})
}

// useFields writes some fields of a small struct, copies it, and reads the copy in parts of any size.
func (g *coder) useFields() {
	size := pick(g.r, 2, 4, 4, 8, 12)
	part := func(p string) (address string, bits int) {
		bytes := min(pick(g.r, 1, 2, 2, 4, 8), size/2)
		return g.offset("i8", p, fmt.Sprint(g.r.IntN(size/bytes)*bytes)), 8 * bytes
	}
	from := g.alloca(fmt.Sprintf("[%d x i8]", size))
	if !g.undefined {
		g.do("call void @llvm.memset.p0.i32(ptr %s, i8 1, i32 %d, i1 false)", from, size)
	}
	for range 1 + g.r.IntN(3) {
		p, bits := part(from)
		g.do("store i%d %s, ptr %s, align 1", bits, g.second(bits, 1), p)
	}
	to := pick(g.r, g.alloca(fmt.Sprintf("[%d x i8]", size)), g.array())
	if g.oneIn(3) {
		p, bits := part(to)
		g.do("store i%d %s, ptr %s, align 1", bits, g.integer(bits, 1), p)
	}
	g.do("call void @llvm.memcpy.p0.p0.i32(ptr %s, ptr %s, i32 %d, i1 false)", to, from, size)
	for range 2 {
		p, bits := part(to)
		g.observe(operand{g.let("load i%d, ptr %s, align 1", bits, p), bits})
	}
}

// retype gives some bytes another type by copying them to where they are.
func (g *coder) retype() {
	if !g.typed {
		g.show()
		return
	}
	p, q := g.array(), g.array()
	g.put("i32", g.second(32, 0), p)
	if g.oneIn(2) {
		g.do("call void @llvm.memmove.p0.p0.i32(ptr %s, ptr %[1]s, i32 %d, i1 false)", q, pick(g.r, 4, 12))
	} else {
		g.do("store i32 %s, ptr %s, align 1", g.let("load i32, ptr %s, align 1", q), q)
	}
	g.observe(operand{g.let("bitcast float %s to i32", g.load("float", q)), 32})
}

// useFresh reads a variable before it is set. It is made anew each time, or only its end is marked.
func (g *coder) useFresh() {
	if !g.undefined {
		g.show()
		return
	}
	v, marked := g.let("alloca i16"), g.oneIn(3) && len(g.counters) == 0
	if marked {
		v = g.alloca("i16")
	}
	g.observe(operand{g.let("load %s i16, ptr %s", g.attributes(4, "volatile"), v), 16})
	g.do("store %s i16 %s, ptr %s", g.attributes(4, "volatile"), pick(g.r, "poison", g.second(16, 1)), v)
	if marked {
		g.do("call void @llvm.lifetime.end.p0(ptr %s)", v)
	}
}

// useLibrary calls the C library, or reads the heap.
func (g *coder) useLibrary() {
	p, q, size := g.address(8, true), g.address(8, false), pick(g.r, "1", "4", "7", "8", "12", g.let("and i32 %%x, 7"))
	switch g.r.IntN(8) {
	case 0:
		order := g.let("call i32 @memcmp(ptr %s, ptr %s, i32 %s)", p, q, size)
		g.observe(operand{g.let("icmp %s i32 %s, 0", pick(g.r, "eq", "ne", "slt"), order), 1})
	case 1:
		to := g.let("call ptr @memmove(ptr %s, ptr %s, i32 %s)", p, q, size)
		g.observe(operand{g.load("i8", to), 8})
	case 2:
		g.observe(operand{g.let("call i32 @strlen(ptr %s)", g.offset("i8", "@text", size)), 32})
	case 3:
		object := g.let("call ptr @malloc(i32 %d)", objectSize)
		g.do("call ptr @memset(ptr %s, i32 %s, i32 %d)", object, g.constant(32), objectSize)
		g.withArray(object, 2)
		g.do("call void @free(ptr %s)", object)
	case 4:
		found := g.let("call ptr @strchr(ptr %s, i32 %s)", g.offset("i8", "@text", size), g.second(32, 0))
		g.observe(operand{g.let("icmp eq ptr %s, null", found), 1})
	case 5:
		g.observe(operand{g.let("call i32 (ptr, i32, ptr, ...) @snprintf(ptr %s, i32 %s, ptr %s, ptr %s)", p,
			pick(g.r, "1", "2", "8"), pick(g.r, "@text", "@format"), g.offset("i8", "@text", size)), 32})
	default:
		g.show()
	}
}

// withArray makes a block that favours an array, which nothing points at afterwards.
func (g *coder) withArray(object string, depth int) {
	outer := g.arrays
	g.arrays = append(slices.Clone(outer), object, object)
	g.block(depth)
	g.arrays = outer
	g.do("store ptr %s, ptr %s", outer[0], g.pointer)
}

// maybeSet sets a variable on only one way, to what was computed before the branch.
func (g *coder) maybeSet(depth int) {
	bits := g.width()
	v, x := g.alloca(fmt.Sprint("i", bits)), g.integer(bits, 1+g.r.IntN(2))
	if !g.undefined || bits%8 != 0 { // such a type can only be loaded where it was stored
		g.do("store i%d %s, ptr %s", bits, g.second(bits, 0), v)
	}
	arms := []func(){func() { g.do("store i%d %s, ptr %s", bits, x, v) }, func() { g.block(depth) }}
	g.fork(g.condition(1), func() {
		arms[0]()
		arms = arms[1:]
	})
	g.observe(operand{g.let("load i%d, ptr %s", bits, v), bits})
}

// scope gives a block an array of its own, between lifetime markers.
func (g *coder) scope(depth int) {
	object := g.alloca(fmt.Sprintf("[%d x i8]", objectSize))
	g.do("call void @llvm.lifetime.start.p0(ptr %s)", object)
	if !g.undefined || g.oneIn(2) {
		g.do("call void @llvm.memset.p0.i32(ptr %s, i8 2, i32 %d, i1 false)", object, objectSize)
	}
	g.withArray(object, depth)
	g.do("call void @llvm.lifetime.end.p0(ptr %s)", object)
	if g.oneIn(4) { // code that would use it too late, but seldom runs
		g.loop(func(string, string) {
			arms := []func(){func() { g.put("i32", "1", object) }, g.store}
			g.fork(g.let("icmp eq i32 %s, 12345", g.value(32)), func() { arms[0](); arms = arms[1:] })
		})
	}
}

// grow gives a block an array whose size is only known when it runs.
func (g *coder) grow(depth int) {
	saved := g.let("call ptr @llvm.stacksave.p0()")
	size := g.let("add i32 %s, %d", g.let("and i32 %s, 8", pick(g.r, "0", "%x")), objectSize)
	object := g.let("alloca i8, i32 %s, align 8", size)
	g.do("call void @llvm.memset.p0.i32(ptr %s, i8 4, i32 %s, i1 false)", object, size)
	g.withArray(object, depth)
	g.do("call void @llvm.stackrestore.p0(ptr %s)", saved)
}

// passTheEnd writes through a pointer that is equal to the end of one array and to the start of the next.
func (g *coder) passTheEnd() {
	if !g.layout {
		g.show()
		return
	}
	n := g.r.IntN(2)
	end, next := g.offset("i8", arrayNames[n], fmt.Sprint(objectSize)), arrayNames[n+1]
	start := pick(g.r, next, g.array())
	g.put("i32", g.second(32, 0), next)
	same, p := g.let("icmp eq ptr %s, %s", end, start), start
	if g.oneIn(2) {
		i, j := g.let("ptrtoint ptr %s to i32", start), g.let("ptrtoint ptr %s to i32", end)
		same = g.let("icmp eq i32 %s, %s", i, j)
		p = g.let("inttoptr i32 %s to ptr", pick(g.r, i, j, g.let("select i1 %s, i32 %s, i32 %s", same, i, j)))
	} else if g.oneIn(2) {
		p = g.let("select i1 %s, ptr %s, ptr %s", same, start, end)
	}
	yes, join := g.fresh("same"), g.fresh("join")
	g.branch(same, yes, join)
	g.label(yes)
	g.put("i32", g.constant(32), p)
	g.observe(operand{g.load("i32", next), 32})
	g.jump(join)
	g.label(join)
}

func (g *coder) isNull(int) string {
	if !g.nullValid && !g.oneIn(4) {
		return g.condition(1)
	}
	if g.oneIn(2) {
		g.fork(g.condition(0), func() {
			g.store()
			g.do("store ptr %s, ptr %s", pick(g.r, "%p", "%p", "%q"), g.pointer)
		})
		return g.let("icmp eq ptr %s, null", g.let("load ptr, ptr %s", g.pointer))
	}
	return g.let("icmp eq ptr %s, null", g.array())
}

func (g *coder) assume() {
	if g.claims {
		g.do("call void @llvm.assume(i1 %s)", g.condition(1))
	}
	g.show()
}

// ask calls a function that only reads, and may never return. Its result may be unused.
func (g *coder) ask() {
	if !g.layout && !g.nullValid {
		g.show()
		return
	}
	x := g.let("call i32 @ask(i32 %s, ptr %s)", g.let("and i32 %s, 7", g.value(32)), g.address(4, false))
	if g.oneIn(2) {
		g.observe(operand{x, 32})
	}
}

// A vectorType is some lanes of an integer type.
type vectorType struct{ lanes, bits int }

func (t vectorType) String() string { return fmt.Sprintf("<%d x i%d>", t.lanes, t.bits) }

func (g *coder) list(t vectorType, lane func() string) string {
	lanes := make([]string, t.lanes)
	for i := range lanes {
		lanes[i] = fmt.Sprintf("i%d %s", t.bits, lane())
	}
	return "<" + strings.Join(lanes, ", ") + ">"
}

func (g *coder) vector(t vectorType, depth int) string {
	inner := func() string { return g.vector(t, depth-1) }
	switch n := g.r.IntN(9); {
	case n < 2 || depth == 0 && n < 6:
		same := g.constant(t.bits)
		return g.list(t, func() string {
			if g.undefined && g.oneIn(6) {
				return pick(g.r, "undef", "poison")
			}
			return pick(g.r, same, same, g.constant(t.bits))
		})
	case (n < 3 || depth == 0) && t.bits%8 == 0:
		return g.load(t.String(), g.address(t.lanes*t.bits/8, false))
	case n < 5 || depth == 0:
		return g.let("insertelement %v %s, i%d %s, i32 %d", t, g.vector(t, max(depth-1, 0)), t.bits,
			g.second(t.bits, 1), g.r.IntN(t.lanes))
	case n < 6:
		return g.let("shufflevector %v %s, %[1]v %[3]s, %v %s", t, inner(), inner(), vectorType{t.lanes, 32},
			g.list(vectorType{t.lanes, 32}, func() string {
				if g.undefined && g.oneIn(6) {
					return "poison"
				}
				return fmt.Sprint(g.r.IntN(2 * t.lanes))
			}))
	case n < 7:
		x, y := inner(), inner()
		return g.let("select %v %s, %v %s, %[3]v %[5]s", vectorType{t.lanes, 1},
			g.let("icmp %s %v %s, %s", pick(g.r, predicates...), t, x, y), t, x, y)
	}
	return g.let("%s %v %s, %s", pick(g.r, "add", "add nsw", "sub nuw", "mul", "and", "or", "xor"), t, inner(), inner())
}

func (g *coder) useVector() {
	t := pick(g.r, vectorType{4, 8}, vectorType{2, 16}, vectorType{4, 32}, vectorType{2, 32}, vectorType{3, 5})
	x, total := g.vector(t, 1+g.r.IntN(2)), t.lanes*t.bits
	switch n := g.r.IntN(4); {
	case n == 0 && t.bits%8 == 0:
		p := g.address(total/8, true)
		g.put(t.String(), x, p)
		g.observe(operand{g.load("i8", g.offset("i8", p, fmt.Sprint(g.r.IntN(total/8)))), 8})
	case n == 1:
		g.observe(operand{g.let("bitcast %v %s to i%d", t, x, total), total})
	default:
		g.observe(operand{g.let("extractelement %v %s, i32 %d", t, x, g.r.IntN(t.lanes)), t.bits})
	}
}
