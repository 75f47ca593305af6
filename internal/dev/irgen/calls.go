package irgen

// Random programs that mix returned, signext, zeroext, byval, inalloca and sret
// with aliasing, recursion, indirect and musttail calls, and every kind of linkage.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A param is a parameter or a result.
type param struct {
	t        string // "ptr", "void" or an integer type
	attr     string // an extension, or one of the attributes below
	returned bool
}

const (
	byval     = "byval(%S) align 4"
	inalloca  = "inalloca(%S)"
	sret      = "sret(%S) align 4"
	freshSRet = "noalias " + sret
)

func (p param) isInteger() bool { return p.t[0] == 'i' }
func (p param) isSRet() bool    { return strings.HasSuffix(p.attr, sret) }

func (p param) with(name string) string {
	if p.returned {
		name = "returned " + name
	}
	return fmt.Sprintf("%s %s %s", p.t, p.attr, name)
}

// A prototype has a parameter `i1 %again` that lets the function call any other, and itself.
type prototype struct {
	result param
	params []param
	again  int
}

func randomInteger(r *rand.Rand) param {
	if r.IntN(3) == 0 {
		return param{t: pick(r, "i32", "i32", "i64", "i128")}
	}
	return param{t: pick(r, "i1", "i8", "i16", "i40"), attr: pick(r, "signext", "zeroext", "")}
}

func randomPrototype(r *rand.Rand) (p prototype) {
	if p.result = pick(r, param{t: "void"}, randomInteger(r)); r.IntN(3) == 0 {
		p.result, p.params = param{t: "void"}, []param{{t: "ptr", attr: pick(r, sret, freshSRet, freshSRet)}}
	}
	p.again, p.params = len(p.params), append(p.params, param{t: "i1", attr: "zeroext"})
	for range 1 + r.IntN(3) {
		p.params = append(p.params, pick(r, randomInteger(r), param{t: "ptr"}, param{t: "ptr", attr: byval}))
	}
	if last := &p.params[len(p.params)-1]; !p.params[0].isSRet() && last.attr != byval && r.IntN(2) == 0 {
		p.result, last.returned = param{t: last.t}, true
		if last.isInteger() {
			p.result.attr = pick(r, "signext", "zeroext", "")
		}
	}
	if r.IntN(3) == 0 {
		p.params = append(p.params, param{t: "ptr", attr: inalloca})
	}
	return p
}

// A caller makes one function. Every pointer in it points at a whole %S.
type caller struct {
	writer
	words    int // in %S
	all      []prototype
	index    int
	again    string
	objects  []string // writable
	integers []string // i32
	calls    int
}

// Calls returns a program whose @test returns a checksum. It has no undefined behaviour.
func Calls(r *rand.Rand, functions int) string {
	var out strings.Builder
	words, all := pick(r, 1, 2, 3, 5, 20), make([]prototype, functions)
	fmt.Fprintf(&out, "%%S = type [%d x i32]\n@total = global i32 0\n@alias = internal global ptr @shared\n", words)
	for _, g := range []string{"@shared = global", "@own = internal global", "@fixed = internal constant"} {
		fmt.Fprintf(&out, "%s %s, align 4\n", g, randomWords(r, words))
	}
	for i := range all {
		if all[i] = randomPrototype(r); i > 0 && r.IntN(5) == 0 {
			all[i] = all[i-1] // for musttail
		}
	}
	for i := range all {
		g := caller{writer: writer{r: r}, words: words, all: all, index: i}
		out.WriteString(g.function())
		fmt.Fprintf(&out, "@pointer%d = internal global ptr @f%[1]d\n", i)
	}
	g := caller{writer: writer{r: r}, words: words, all: all, index: len(all), again: "true", integers: []string{"1"}}
	g.objects = []string{"@shared", "@own"}
	g.objects = append(g.objects, g.temporary(), g.temporary())
	for range functions + 1 {
		g.call(r.IntN(len(all)), "true")
		g.mix("@total", g.integer())
		g.mix("@total", g.load(pick(r, g.objects...)))
	}
	g.do("ret i32 %s", g.let("load i32, ptr @total"))
	return out.String() + g.finish("i32 @test()")
}

func (g *caller) function() string {
	p := g.all[g.index]
	g.integers, g.again = []string{fmt.Sprint(g.r.IntN(100))}, paramName(p.again)
	var list []string
	result := ""
	for i, param := range p.params {
		name := paramName(i)
		if param.returned {
			result = name
		}
		param.returned = param.returned && g.oneIn(2) // or it is left to be inferred
		switch list = append(list, param.with(name)); {
		case g.oneIn(8) && !param.isSRet(): // unused
		case param.isInteger():
			g.integers = append(g.integers, g.convert(name, param.t, "i32"))
		case !param.isSRet():
			g.objects = append(g.objects, name, name)
		}
	}
	if len(g.objects) == 0 || g.oneIn(3) {
		g.objects = append(g.objects, pick(g.r, "@shared", "@own"))
	}
	fillsLast := g.oneIn(2)
	if p.params[0].isSRet() && !fillsLast {
		g.fill("%p0")
		g.objects = append(g.objects, "%p0")
	}
	writes := g.oneIn(2)
	for range 1 + g.r.IntN(7) {
		g.statement(writes)
	}
	if p.params[0].isSRet() && fillsLast {
		g.fill("%p0")
	}
	g.finishWith(p, result)
	linkage := pick(g.r, "internal", "internal", "internal", "", "weak")
	if p.params[len(p.params)-1].attr == inalloca && strings.Contains(g.body.String(), "musttail") {
		linkage = "" // LLVM would take inalloca from the function but not from its musttail call
	}
	return g.finish(fmt.Sprintf("%s %s %s @f%d(%s) %s %s", linkage,
		p.result.attr, p.result.t, g.index, strings.Join(list, ", "), g.maybe("noinline"), g.maybe("nounwind")))
}

func (g *caller) finishWith(p prototype, result string) {
	if g.index > 0 && slices.Equal(p.params, g.all[g.index-1].params) &&
		p.result == g.all[g.index-1].result && g.oneIn(2) {
		var args []string
		for i, param := range p.params {
			name := paramName(i)
			if param.attr == byval && p.params[len(p.params)-1].attr != inalloca {
				name = g.source()
			}
			args = append(args, param.with(name))
		}
		result = g.invoke("musttail call", p, fmt.Sprint("@f", g.index-1), args)
	} else if result == "" && p.result.isInteger() {
		result = g.convert(g.integer(), "i32", p.result.t)
	}
	g.do("ret %s %s", p.result.t, result)
}

func (g *caller) convert(x, from, to string) string {
	switch {
	case from == to:
		return x
	case len(from) > len(to) || len(from) == len(to) && from > to:
		return g.let("trunc %s %s to %s", from, x, to)
	}
	return g.let("%s %s %s to %s", pick(g.r, "sext", "zext"), from, x, to)
}

// integer depends on most of what the function has seen.
func (g *caller) integer() string {
	return g.let("add i32 %s, %s", g.let("mul i32 %s, 1237", g.integers[len(g.integers)-1]), pick(g.r, g.integers...))
}

func (g *caller) learn(x string) {
	g.integers = append(g.integers, g.let("xor i32 %s, %s", g.integer(), x))
}

func (g *caller) field(p string) string {
	index := fmt.Sprint(g.r.IntN(min(g.words, 3)))
	if g.oneIn(8) {
		index = g.let("urem i32 %s, %d", g.integer(), g.words)
	}
	return g.let("getelementptr inbounds i32, ptr %s, i32 %s", p, index)
}

func (g *caller) load(p string) string { return g.let("load i32, ptr %s", g.field(p)) }

func (g *caller) object() string {
	if g.oneIn(10) {
		return g.let("load ptr, ptr @alias")
	}
	return pick(g.r, g.objects...)
}

func (g *caller) source() string {
	if g.oneIn(5) {
		return "@fixed"
	}
	return g.object()
}

// copy may have equal operands, which cannot overlap in part.
func (g *caller) copy(to, from string) {
	g.do("call void @llvm.memcpy.p0.p0.i32(ptr align 4 %s, ptr align 4 %s, i32 %d, i1 false)", to, from, 4*g.words)
}

func (g *caller) fill(p string) {
	if g.words > 5 || g.oneIn(2) {
		g.copy(p, g.source())
		return
	}
	for i := range g.words {
		g.do("store i32 %s, ptr %s", g.integer(), g.let("getelementptr inbounds i32, ptr %s, i32 %d", p, i))
	}
}

func (g *caller) temporary() string {
	p := g.alloca("%S")
	g.fill(p)
	return p
}

func (g *caller) statement(writes bool) {
	switch n := g.r.IntN(16); {
	case n < 3 && writes:
		g.do("store i32 %s, ptr %s", g.integer(), g.field(g.object()))
	case n < 4 && writes:
		g.copy(g.object(), g.source())
	case n < 5 && writes:
		g.mix("@total", g.integer())
	case n == 5:
		g.objects = append(g.objects, g.temporary())
	case n == 6 && g.oneIn(2):
		g.learn(g.let("zext i1 %s to i32", g.let("icmp eq ptr %s, %s", g.object(), g.source())))
	case n == 7:
		g.when(g.let("trunc i32 %s to i1", g.integer()), func() { g.statement(true) })
	case n == 8 && g.calls == 0:
		g.when(g.again, func() { g.call(pick(g.r, g.index, g.r.IntN(len(g.all))), "false") })
	case n >= 9 && n < 12 && g.calls < 2 && g.index > 0:
		g.call(g.r.IntN(g.index), g.again)
	case n == 12 && g.calls == 0 && g.index > 0:
		g.twice(func() { g.call(g.r.IntN(g.index), "false") })
	default:
		g.learn(g.load(g.source()))
	}
}

// scoped runs body, and returns where it leaves its last integer.
func (g *caller) scoped(slot string, body func()) {
	objects, integers := len(g.objects), len(g.integers)
	body()
	g.do("store i32 %s, ptr %s", g.let("add i32 %s, %s", g.integer(), g.let("load i32, ptr %s", slot)), slot)
	g.objects, g.integers = g.objects[:objects], g.integers[:integers]
}

func (g *caller) when(cond string, body func()) {
	slot, then, join := g.alloca("i32"), g.fresh("then"), g.fresh("join")
	g.do("store i32 0, ptr %s", slot)
	g.branch(cond, then, join)
	g.label(then)
	g.scoped(slot, body)
	g.jump(join)
	g.label(join)
	g.learn(g.let("load i32, ptr %s", slot))
}

func (g *caller) twice(body func()) {
	slot, first, head, end := g.alloca("i32"), g.alloca("i1"), g.fresh("head"), g.fresh("end")
	g.do("store i32 0, ptr %s", slot)
	g.do("store i1 true, ptr %s", first)
	g.jump(head)
	g.label(head)
	g.scoped(slot, body)
	more := g.let("load i1, ptr %s", first)
	g.do("store i1 false, ptr %s", first)
	g.branch(more, head, end)
	g.label(end)
	g.learn(g.let("load i32, ptr %s", slot))
}

func (g *caller) invoke(keyword string, p prototype, callee string, args []string) string {
	call := fmt.Sprintf("%s %s %s %s(%s)", keyword, p.result.attr, p.result.t, callee, strings.Join(args, ", "))
	if p.result.t == "void" {
		g.do("%s", call)
		return ""
	}
	return g.let("%s", call)
}

func (g *caller) call(index int, again string) {
	g.calls++
	p, callee := g.all[index], fmt.Sprint("@f", index)
	if g.oneIn(10) {
		callee = g.let("load %s ptr, ptr @pointer%d", g.maybe("volatile"), index)
	}
	var after []func()
	block := ""
	if p.params[len(p.params)-1].attr == inalloca {
		saved := g.let("call ptr @llvm.stacksave.p0()")
		block = g.let("alloca inalloca %%S, align 4")
		g.fill(block)
		after = append(after, func() { g.do("call void @llvm.stackrestore.p0(ptr %s)", saved) })
	}
	var args []string
	for i, param := range p.params {
		x := again
		if i != p.again {
			x = g.argument(param, block, &after)
		}
		param.returned = param.returned && g.oneIn(2)
		args = append(args, param.with(x))
	}
	if g.oneIn(6) && p.params[0].attr != freshSRet { // the callee can reach an object in two ways
		old := g.let("load ptr, ptr @alias")
		g.do("store ptr %s, ptr @alias", pick(g.r, g.objects...))
		after = append(after, func() { g.do("store ptr %s, ptr @alias", old) })
	}
	result := g.invoke("call", p, callee, args)
	for _, step := range slices.Backward(after) {
		step()
	}
	switch {
	case result == "" || g.oneIn(4):
	case p.result.isInteger():
		g.learn(g.convert(result, p.result.t, "i32"))
	default:
		g.objects = append(g.objects, result)
	}
}

func (g *caller) argument(p param, block string, after *[]func()) string {
	switch {
	case p.isInteger() && g.oneIn(4):
		return "1"
	case p.isInteger():
		return g.convert(g.integer(), "i32", p.t)
	case p.attr == inalloca, p.attr == "" && !p.returned && block != "" && g.oneIn(3):
		return block
	case p.attr == freshSRet:
		temporary := g.alloca("%S")
		g.do("call void @llvm.lifetime.start.p0(ptr %s)", temporary)
		*after = append(*after, func() {
			g.copy(pick(g.r, g.objects...), temporary)
			g.do("call void @llvm.lifetime.end.p0(ptr %s)", temporary)
		})
		return temporary
	case p.attr == byval && g.oneIn(3):
		return g.temporary()
	case p.attr == byval:
		return g.source()
	}
	return g.object()
}

func paramName(i int) string { return fmt.Sprintf("%%p%d", i) }
