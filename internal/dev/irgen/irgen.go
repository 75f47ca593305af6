// Package irgen writes random IR, with much that front ends seldom emit: undef and poison operands, every
// poison flag, storage that changes its type, pointers past the end, invokes, vectors, odd widths and
// cycles with several entries. The same source of randomness gives the same text.
package irgen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Show names the function, of one i64, that a program declares and calls with the values that it computes.
const Show = "show"

// A style is what one program makes use of. One that had everything would hide most faults behind poison.
type style struct {
	widths    []int
	floats    bool
	undefined bool // undef and poison operands, and uninitialized memory
	typed     bool // !tbaa
	claims    bool // attributes, metadata and assumptions, which need not be true
	nullValid bool
	layout    bool // it depends on where objects lie
}

var usualWidths = []int{1, 3, 8, 8, 16, 32, 32, 32, 32, 32, 40, 64, 64}

// Formula returns one function of integers. If it is small, they have few enough bits to try every input.
func Formula(r *rand.Rand, small bool) string {
	g := formulas{writer: writer{r: r}}
	g.style = style{widths: usualWidths, floats: !small, undefined: g.oneIn(4)}
	bits := []int{g.width(), g.width(), g.width()}
	if small {
		bits = pick(r, []int{3, 3}, []int{4, 2}, []int{3, 3, 1}, []int{4, 3}, []int{4, 1}, []int{8})
		g.widths = []int{bits[0], bits[0], bits[0], bits[0], 1, 2, 5, 8}
	}
	params := make([]string, len(bits))
	for i := range bits {
		params[i] = fmt.Sprintf("i%d %s", bits[i], paramName(i))
	}
	g.leaf = func(width int) string {
		i := r.IntN(len(bits))
		return g.resize(operand{paramName(i), bits[i]}, width)
	}
	t, depth := pick(r, bits[0], bits[0], 1), 1+r.IntN(3)
	if g.oneIn(3) { // under a condition, which the rules can use
		g.branch(g.condition(1), "yes", "no")
		g.label("no")
		g.do("ret i%d 0", t)
		g.label("yes")
	}
	g.do("ret i%d %s", t, g.integer(t, depth))
	return g.finish(fmt.Sprintf("i%d @f(%s)", t, strings.Join(params, ", ")))
}

const (
	objectSize   = 96 // of every array that a pointer may point at
	largestIndex = 9  // of a counter or a masked index
	personality  = "personality ptr @__gxx_personality_v0"
)

const prelude = `@opaque = global i64 0
@last = global [96 x i8] zeroinitializer
@leak = global ptr @shared
declare i32 @__gxx_personality_v0(...)
declare void @llvm.wasm.throw(i32, ptr)
declare void @show(i64) nounwind willreturn memory(inaccessiblemem: readwrite)
`

// library has a line for each global that a program declares if it uses it.
const library = `declare i32 @memcmp(ptr, ptr, i32)
declare ptr @memmove(ptr, ptr, i32)
declare ptr @memset(ptr, i32, i32)
declare i32 @strlen(ptr)
declare ptr @strchr(ptr, i32)
declare i32 @snprintf(ptr, i32, ptr, ...)
@format = internal constant [3 x i8] c"%s\00"
declare ptr @malloc(i32)
declare void @free(ptr)
@text = internal constant [16 x i8] c"one\00two and six\00"
`

// risk may throw between two accesses. Its linkage and attributes are left open.
const risk = `define %s i32 @risk(i1 %%throws, ptr %%p, i32 %%x) %s {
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

// ask only reads, and for some numbers calls a function that never returns.
const ask = `define %s i32 @ask(i32 %%x, ptr %%p) nounwind %s {
  %%stuck = icmp eq i32 %%x, 7
  br i1 %%stuck, label %%halt, label %%return
halt:
  call void @halt()
  br label %%return
return:
  %%v = load i32, ptr %%p, align 1
  %%sum = add i32 %%v, %%x
  ret i32 %%sum
}
define internal void @halt() nounwind %s {
  br label %%again
again:
  %s
  br label %%again
}
`

// types is a !tbaa graph: !0 to !2 are tags for int, float and short, !3 for char, and !4 and !5 for two fields.
const types = `!0 = !{!12, !12, i64 0}
!1 = !{!13, !13, i64 0}
!2 = !{!14, !14, i64 0}
!3 = !{!11, !11, i64 0}
!4 = !{!15, !12, i64 0}
!5 = !{!15, !12, i64 4}
!10 = !{!"root"}
!11 = !{!"char", !10, i64 0}
!12 = !{!"int", !11, i64 0}
!13 = !{!"float", !11, i64 0}
!14 = !{!"short", !11, i64 0}
!15 = !{!"pair", !12, i64 0, !12, i64 4}
`

// arrayNames are the global arrays, in the order in which they lie.
var arrayNames = []string{"@shared", "@own", "@rare", "@table"}

// Code returns a program whose @test calls functions with branches, loops, exceptions and overlapping accesses
// to memory. It may have undefined behaviour. If it is portable, an engine runs it as the interpreter does.
func Code(r *rand.Rand, functions int, portable bool) string {
	var out strings.Builder
	g := formulas{writer: writer{r: r}}
	g.style = style{
		widths: usualWidths, floats: g.oneIn(2), undefined: g.oneIn(2), typed: g.oneIn(3), claims: g.oneIn(3),
		nullValid: !portable && g.oneIn(12), layout: !portable && g.oneIn(4),
	}
	if g.oneIn(6) {
		g.widths = []int{1, 7, 24, 32, 32, 33, 65, 128}
	}
	for i, linkage := range []string{"global", "internal global", "internal global", "internal constant"} {
		fmt.Fprintf(&out, "%s = %s %s, align 8\n", arrayNames[i], linkage, randomWords(r, objectSize/4))
	}
	out.WriteString(prelude)
	for i := range functions {
		out.WriteString(randomFunction(r, g.style, i))
	}
	for i := range functions {
		g.exercise(i)
	}
	g.do("ret i32 0")
	out.WriteString(g.finish("i32 @test() " + g.nullAttribute() + " " + personality))
	if strings.Contains(out.String(), "@risk") {
		fmt.Fprintf(&out, risk, pick(r, "internal", "weak"), g.maybe("noinline")+" "+g.nullAttribute())
	}
	if strings.Contains(out.String(), "@repeat") {
		fmt.Fprintf(&out, repeat, pick(r, "internal", "", "weak"))
	}
	if strings.Contains(out.String(), "@ask") {
		fmt.Fprintf(&out, ask, pick(r, "internal", ""),
			g.attributes(2, "noinline", "mustprogress")+" "+g.nullAttribute(),
			g.attributes(2, "noinline", "mustprogress"), g.maybe("call void @llvm.sideeffect()"))
	}
	for line := range strings.Lines(library) {
		if name := line[strings.Index(line, "@"):strings.IndexAny(line, "(=")]; strings.Contains(out.String(),
			strings.TrimSpace(name)) {
			out.WriteString(line)
		}
	}
	if g.typed {
		out.WriteString(types)
	}
	return out.String()
}

func (w *writer) nullAttribute() string {
	if w.nullValid {
		return "null_pointer_is_valid"
	}
	return ""
}

// exercise calls a function a few times, and shows its results and some of the memory.
func (g *formulas) exercise(index int) {
	argument := func(bits int) string {
		g.do("store volatile i%d %s, ptr @opaque", bits, g.constant(bits))
		return g.let("load volatile i%d, ptr @opaque", bits)
	}
	show := func(x string) { g.do("call void @%s(i64 %s)", Show, g.let("zext i32 %s to i64", x)) }
	// A local may be the function's only way to an object, or be passed twice, or escape.
	local, other := g.alloca(fmt.Sprintf("[%d x i8]", objectSize)), pick(g.r, "@shared", "@shared", "@own")
	g.do("call void @llvm.memset.p0.i32(ptr %s, i8 3, i32 %d, i1 false)", local, objectSize)
	if g.oneIn(4) {
		g.do("store ptr %s, ptr @leak", local)
	}
	p, q := pick(g.r, local, local, other), pick(g.r, local, other, other)
	if g.nullValid {
		g.do("call void @llvm.memset.p0.i32(ptr null, i8 5, i32 %d, i1 true)", objectSize)
		p = "null"
	}
	for range pick(g.r, 1, 2, 3) {
		call := fmt.Sprintf("i32 @f%d(i32 %s, i32 %s, i64 %s, ptr %s, ptr %s)", index,
			argument(32), argument(32), argument(64), pick(g.r, local, p), pick(g.r, other, q))
		next := g.fresh("next")
		show(g.guarded(call, func(string) { g.jump(next) }))
		g.jump(next)
		g.label(next)
	}
	for i, object := range []string{local, pick(g.r, "@own", "@rare")} {
		if i == 0 && g.oneIn(2) {
			g.do("call void @llvm.memcpy.p0.p0.i32(ptr @last, ptr %s, i32 %d, i1 false)", object, objectSize)
		}
		show(g.let("load i32, ptr %s", g.let("getelementptr i32, ptr %s, i32 %d", object, g.r.IntN(4))))
	}
}

func randomFunction(r *rand.Rand, s style, index int) string {
	g := &coder{formulas: formulas{writer: writer{r: r, style: s}}, index: index, budget: pick(r, 1, 2, 4, 4, 10)}
	g.leaf, g.total, g.pointer, g.showsInLoops = g.anyLeaf, g.alloca("i32"), g.alloca("ptr"), g.oneIn(3)
	g.do("store i32 0, ptr %s", g.total)
	for _, param := range []operand{{"%x", 32}, {"%y", 32}, {"%z", 64}} {
		bits := pick(r, param.bits, g.width())
		v := operand{g.alloca(fmt.Sprint("i", bits)), bits}
		g.do("store i%d %s, ptr %s", bits, g.resize(param, bits), v.text)
		g.variables = append(g.variables, v)
	}
	g.record = g.newObject()
	g.arrays = []string{
		pick(r, "%p", "%p", "@own"), pick(r, "%q", "%q", "@shared", "@own", "@rare", g.let("load ptr, ptr @leak")),
	}
	if g.oneIn(2) {
		g.arrays = append(g.arrays, g.newObject())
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
	if g.oneIn(5) {
		g.recurse(result)
	}
	g.do("ret i32 %s", result)
	return g.finish(g.header())
}

// recurse makes the function call itself, at most three deep.
func (g *coder) recurse(result string) {
	g.branch(g.let("icmp eq i32 %s, 0", g.let("and i32 %%y, 3")), "last", "again")
	g.label("again")
	inner := g.let("call i32 @f%d(i32 %s, i32 %s, i64 %%z, %s)", g.index, result, g.let("sub i32 %%y, 1"),
		pick(g.r, "ptr %q, ptr %p", "ptr %p, ptr %q", "ptr %p, ptr %q", "ptr %p, ptr %p"))
	if g.oneIn(2) {
		inner = g.flagged(pick(g.r, "add", "mul", "xor", "sub"), 32, inner, result)
	}
	g.do("ret i32 %s", inner)
	g.label("last")
}

func (g *coder) header() string {
	var number, p, q, function string
	if pointer := func() string {
		return g.attributes(5, "noalias", "nonnull", "noundef", "align 4", "captures(none)", "readonly|writeonly")
	}; g.claims {
		number, p, q = g.attributes(3, "noundef", "range(i32 0, 256)|range(i32 -8, 8)"), pointer(), pointer()
		function = g.attributes(4, "mustprogress", "optsize", "nounwind",
			"memory(argmem: readwrite, inaccessiblemem: readwrite)|memory(read, inaccessiblemem: readwrite)")
	}
	if g.nullValid || g.oneIn(3) {
		p += fmt.Sprintf(" dereferenceable(%d)", objectSize)
	}
	return fmt.Sprintf("%s i32 @f%d(i32 %s %%x, i32 %%y, i64 %%z, ptr %s %%p, ptr %s %%q) %s %s %s %s",
		pick(g.r, "", "internal", "internal"), g.index, number, p, q,
		g.maybe("noinline"), function, g.nullAttribute(), personality)
}
