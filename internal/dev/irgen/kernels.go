package irgen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A kernel runs for up to MostTrips iterations, and stays within ArraySize bytes from Margin before each pointer.
const (
	MostTrips = 40
	Margin    = 32
	ArraySize = 768
)

// Kernel returns @kernel(i32 %trips, ptr, ptr, ptr, i32, i32): a loop over arrays, of the kinds that loop passes
// and vectorizers rewrite. With a driver, @test calls it for each number of trips and returns a checksum.
func Kernel(r *rand.Rand, driver bool) string {
	k := kernel{writer: writer{r: r}, safe: driver}
	k.element = pick(r, "i8", "i8", "i16", "i32", "i32", "i64", "float", "double")
	k.mixed, k.result = k.oneIn(3), k.variable("i32", "0")
	if k.arrays = []string{"%a", "%b", "%c"}; k.oneIn(3) {
		k.arrays = []string{"%own", "%other", pick(r, "%a", "%own")}
	}
	switch n := r.IntN(12); n {
	case 0:
		k.bitLoop()
	case 1:
		k.checksumLoop()
	case 2:
		k.index = pick(r, "0", "%trips")
		k.neighbours()
	default:
		k.countedLoop(n == 3)
	}
	k.do("ret i32 %s", k.let("load i32, ptr %s", k.result))
	var text strings.Builder
	for _, name := range []string{"@own", "@other"} {
		fmt.Fprintf(&text, "%s.whole = global %s, align 8\n", name, randomWords(r, ArraySize/4))
		fmt.Fprintf(&k.entry, "  %%%s = getelementptr i8, ptr %s.whole, i32 %d\n", name[1:], name, Margin)
	}
	features := pick(r, `"target-features"="+simd128"`, `"target-features"="+simd128"`, "")
	code := k.finish("i32 @kernel(i32 %trips, ptr %a, ptr %b, ptr %c, i32 %x, i32 %y) noinline " + features)
	text.WriteString(code)
	if driver {
		fmt.Fprintf(&text, kernelDriver, randomWords(r, 3*ArraySize/4), Margin, ArraySize, 3*ArraySize, MostTrips)
	}
	return text.String()
}

const kernelDriver = `@memory = global %s, align 8
define i32 @test() {
entry:
  br label %%call
call:
  %%n = phi i32 [0, %%entry], [%%next, %%again]
  %%sum = phi i32 [0, %%entry], [%%hash.next, %%again]
  %%trips = lshr i32 %%n, 1
  %%apart = trunc i32 %%n to i1
  %%some = urem i32 %%n, 5
  %%near = shl i32 %%some, 3
  %%gap = select i1 %%apart, i32 %[3]d, i32 %%near
  %%b = getelementptr i8, ptr @memory, i32 %[2]d
  %%a = getelementptr i8, ptr %%b, i32 %%gap
  %%c = getelementptr i8, ptr %%a, i32 %%gap
  %%y = urem i32 %%sum, 50
  %%result = call i32 @kernel(i32 %%trips, ptr %%a, ptr %%b, ptr %%c, i32 %%sum, i32 %%y)
  br label %%read
read:
  %%at = phi i32 [0, %%call], [%%at.next, %%read]
  %%hash = phi i32 [%%result, %%call], [%%hash.next, %%read]
  %%own.at = urem i32 %%at, %[3]d
  %%p = getelementptr i8, ptr @memory, i32 %%at
  %%q = getelementptr i8, ptr @own.whole, i32 %%own.at
  %%r = getelementptr i8, ptr @other.whole, i32 %%own.at
  %%u = load i32, ptr %%p
  %%v = load i32, ptr %%q
  %%w = load i32, ptr %%r
  %%uv = add i32 %%u, %%v
  %%uvw = xor i32 %%uv, %%w
  %%mixed = call i32 @llvm.fshl.i32(i32 %%hash, i32 %%hash, i32 5)
  %%hash.next = add i32 %%mixed, %%uvw
  %%stirred = add i32 %%hash.next, %%sum
  store i32 %%stirred, ptr %%p
  %%at.next = add i32 %%at, 4
  %%reads = icmp ult i32 %%at.next, %[4]d
  br i1 %%reads, label %%read, label %%again
again:
  %%next = add i32 %%n, 1
  %%last = icmp eq i32 %%trips, %[5]d
  br i1 %%last, label %%done, label %%call
done:
  ret i32 %%hash.next
}
`

type kernel struct {
	writer
	safe    bool // it must be defined for all its inputs
	element string
	mixed   bool // some arrays have other elements
	arrays  []string
	result  string
	index   string   // the i32 that counts the iterations, up or down
	results []func() // each mixes a variable into the result, after the loop
	done    string

	narrow, narrowType string // another counter, from 0 up
}

func sizeOf(t string) int {
	return map[string]int{"i8": 1, "i16": 2, "i32": 4, "float": 4, "i64": 8, "double": 8}[t]
}

func isFloat(t string) bool { return t[0] != 'i' }

func (k *kernel) binary(op, t, x string, y any) string { return k.let("%s %s %s, %v", op, t, x, y) }

func (k *kernel) intrinsic(name, t, x, y string) string {
	return k.let("call %s @llvm.%s.%[1]s(%[1]s %[3]s, %[1]s %[4]s)", t, name, x, y)
}

// update applies an operation to a variable, and returns the result.
func (k *kernel) update(op, t, slot string, y any) string {
	x := k.binary(op, t, k.let("load %s, ptr %s", t, slot), y)
	k.do("store %s %s, ptr %s", t, x, slot)
	return x
}

// variable is set before all loops.
func (k *kernel) variable(t, start string) string {
	slot := k.alloca(t)
	fmt.Fprintf(&k.entry, "  store %s %s, ptr %s\n", t, start, slot)
	return slot
}

// observed returns a variable that counts towards the result.
func (k *kernel) observed(t string) string {
	start := fmt.Sprint(k.r.IntN(100))
	if isFloat(t) {
		start += ".0"
	} else if t == "i32" {
		start = pick(k.r, start, "%x")
	}
	slot := k.variable(t, start)
	k.results = append(k.results, func() {
		x := k.let("load %s, ptr %s", t, slot)
		if t == "i64" {
			x = k.let("xor i64 %s, %s", x, k.let("lshr i64 %s, 32", x))
		}
		k.mix(k.result, k.convert(x, t, "i32"))
	})
	return slot
}

func (k *kernel) finishResults() {
	for _, mix := range k.results {
		mix()
	}
}

func (k *kernel) convert(x, from, to string) string {
	switch {
	case from == to:
		return x
	case isFloat(from) && isFloat(to):
		return k.let("%s %s %s to %s", map[string]string{"float": "fpext", "double": "fptrunc"}[from], from, x, to)
	case isFloat(from):
		op := pick(k.r, "fptosi", "fptoui")
		return k.let("call %s @llvm.%s.sat.%[1]s.f%[3]d(%s %s)", to, op, 8*sizeOf(from), from, x)
	case isFloat(to):
		return k.let("%s %s %s to %s", pick(k.r, "sitofp", "uitofp"), from, x, to)
	case sizeOf(from) > sizeOf(to):
		return k.let("trunc %s %s to %s", from, x, to)
	}
	return k.let("%s %s %s to %s", pick(k.r, "zext", "zext", "sext"), from, x, to)
}

// countedLoop counts in one of many ways, with its test at the top.
func (k *kernel) countedLoop(nested bool) {
	outer, outerDone, round := k.fresh("outer"), k.fresh("finish"), k.variable("i32", "0")
	k.jump(outer)
	k.label(outer)
	trips := pick(k.r, "%trips", "%trips", "%trips", fmt.Sprint(k.r.IntN(MostTrips)), pick(k.r, "2", "4", "16", "32"))
	if nested {
		trips = pick(k.r, "2", "3", k.let("and i32 %%trips, 7"))
	}
	t, stride := pick(k.r, "i32", "i32", "i32", "i64", "i16", "ptr"), pick(k.r, 1, 1, 1, 1, -1, -1, 2, 3, -4)
	number := strings.Replace(t, "ptr", "i32", 1)
	low := pick(k.r, "0", "0", "1", "5")
	high := k.binary("mul", number, k.resized(trips, number), max(stride, -stride))
	high = k.binary("add", number, high, low)
	if t == "ptr" {
		low = k.let("getelementptr inbounds i8, ptr %%c, i32 %s", low)
		high = k.let("getelementptr inbounds i8, ptr %%c, i32 %s", high)
	}
	start, end, test := low, high, pick(k.r, "ne", "ult", "slt")
	if stride < 0 {
		start, end, test = high, low, pick(k.r, "ne", "ugt", "sgt")
	}
	counter, second, head, body := k.alloca(t), k.alloca("i32"), k.fresh("head"), k.fresh("body")
	k.done = k.fresh("done")
	k.do("store %s %s, ptr %s", t, start, counter)
	first, direction := "0", 1
	if k.oneIn(3) {
		first, direction = trips, -1
	}
	k.do("store i32 %s, ptr %s", first, second)
	k.narrowType = pick(k.r, "i8", "i16")
	third := k.alloca(k.narrowType)
	k.do("store %s 0, ptr %s", k.narrowType, third)
	k.jump(head)
	k.label(head)
	i := k.let("load %s, ptr %s", t, counter)
	if test != "ne" && low != "0" && stride*stride == 1 && k.oneIn(3) {
		test = test[:2] + "e"
	}
	k.do("br i1 %s, label %%%s, label %%%s", k.let("icmp %s %s %s, %s", test, t, i, end), body, k.done)
	k.label(body)
	if k.index = k.let("load i32, ptr %s", second); t != "ptr" && stride*stride == 1 && !k.oneIn(4) {
		k.index = k.convert(i, t, "i32")
	}
	k.narrow = k.let("load %s, ptr %s", k.narrowType, third)
	k.statements()
	k.update("add "+k.maybe("nsw"), "i32", second, direction)
	k.update(pick(k.r, "add nuw", "add nsw"), k.narrowType, third, 1)
	var step string
	if t == "ptr" {
		step = k.let("getelementptr %s i8, ptr %s, i32 %d", k.maybe("inbounds"), i, stride)
	} else {
		step = k.let("add %s %s %s, %d", pick(k.r, "", "nsw", map[bool]string{true: "nuw"}[stride > 0]), t, i, stride)
	}
	if t == "i32" && k.oneIn(6) { // a variable that follows the counter, from another start
		follower := k.observed(t)
		k.update("add", t, k.observed(t), k.let("load i32, ptr %s", follower))
		k.do("store i32 %s, ptr %s", step, follower)
	}
	k.do("store %s %s, ptr %s", t, step, counter)
	k.jump(head)
	k.label(k.done)
	if k.oneIn(3) {
		k.mix(k.result, k.let("load i32, ptr %s", second))
	}
	again := k.binary("icmp ult", "i32", k.update("add", "i32", round, 1), map[bool]int{true: 3}[nested])
	k.do("br i1 %s, label %%%s, label %%%s", again, outer, outerDone)
	k.label(outerDone)
	k.finishResults()
}

func (k *kernel) resized(x, t string) string {
	if t == "i64" {
		return k.let("zext i32 %s to i64", x)
	}
	return k.convert(x, "i32", t)
}

func (k *kernel) statements() {
	kinds := []func(){
		k.mapping, k.mapping, k.mapping, k.reduction, k.reduction, k.bulk, k.bulk, k.polynomial, k.neighbours,
		k.lagging,
	}
	for range pick(k.r, 0, 0, 0, 1, 2) {
		k.exit()
	}
	for range pick(k.r, 1, 1, 1, 2, 3) {
		statement := pick(k.r, kinds...)
		if !k.oneIn(6) {
			statement()
			continue
		}
		yes, no, join := k.fresh("yes"), k.fresh("no"), k.fresh("join")
		cond := pick(k.r, k.condition(k.element, 0), k.let("icmp ult i32 %%y, 20"))
		k.do("br i1 %s, label %%%s, label %%%s", cond, yes, no)
		k.label(yes)
		statement()
		k.jump(join)
		if k.label(no); k.oneIn(2) {
			statement()
		}
		k.jump(join)
		k.label(join)
	}
	if k.oneIn(10) {
		k.exit()
	}
}

// exit is mostly a range check.
func (k *kernel) exit() {
	index := k.let("add i32 %s, %d", k.index, pick(k.r, 0, 0, 0, 1, -1, -2))
	cond := k.let("icmp %s i32 %s, %s", pick(k.r, "ult", "ult", "ult", "slt", "ule", "ne", "sge", "ugt"), index,
		pick(k.r, "%trips", "%trips", "%y", "%y", "30", "41", "0"))
	if k.oneIn(6) {
		cond = pick(k.r, k.let("icmp ne i8 %s, 7", k.load("i8")), k.let("icmp ne i32 %%y, %%trips"))
	}
	on := k.fresh("on")
	k.do("br i1 %s, label %%%s, label %%%s", cond, on, k.done)
	k.label(on)
}

// whileLoop repeats body for as long as what test returns holds.
func (k *kernel) whileLoop(test func() string, body func()) {
	head, inside, done := k.fresh("head"), k.fresh("body"), k.fresh("done")
	k.jump(pick(k.r, head, head, inside))
	k.label(head)
	k.do("br i1 %s, label %%%s, label %%%s", test(), inside, done)
	k.label(inside)
	body()
	k.jump(head)
	k.label(done)
	k.finishResults()
}

func (k *kernel) bitLoop() {
	t := pick(k.r, "i8", "i32", "i32", "i64")
	word, count := k.variable(t, "0"), k.observed("i32")
	if k.oneIn(3) {
		word = k.observed(t)
	}
	k.do("store %s %s, ptr %s", t, k.convert(k.let("mul i32 %%x, %%trips"), "i32", t), word)
	op, by, test := pick(k.r, "and", "lshr", "lshr", "shl"), pick(k.r, 1, 1, 3, 7), "ne %s %s, 0"
	if op == "lshr" {
		test = pick(k.r, test, "ugt %s %s, 1", "ugt %s %s, 127", "ugt %s %s, 9")
	}
	findsBit := op != "and" && by == 1 && k.oneIn(2)
	if findsBit {
		k.update("or", t, word, map[string]int{"lshr": -64, "shl": 1}[op]) // so that it ends
	}
	k.whileLoop(func() string {
		x := k.let("load %s, ptr %s", t, word)
		if findsBit {
			bit := pick(k.r, 1, 4) * map[string]int{"lshr": 1, "shl": 16}[op]
			return k.binary("icmp eq", t, k.binary("and", t, x, bit), 0)
		}
		return k.let("icmp "+test, t, x)
	}, func() {
		x, operand := k.let("load %s, ptr %s", t, word), fmt.Sprint(by)
		if op == "and" {
			operand = k.let("add %s %s, -1", t, x)
		}
		k.do("store %s %s, ptr %s", t, k.let("%s %s %s, %s", op, t, x, operand), word)
		k.update("add", "i32", count, 1)
	})
}

func (k *kernel) checksumLoop() {
	t := pick(k.r, "i8", "i16", "i32", "i32", "i64")
	state, data, round := k.observed(t), k.variable("i32", "%y"), k.variable("i32", "0")
	k.do("store %s %s, ptr %s", t, k.convert(k.let("mul i32 %%x, %%trips"), "i32", t), state)
	polynomial, shift, withData := k.r.Int64()>>(64-8*sizeOf(t)), pick(k.r, "lshr", "shl"), k.oneIn(3)
	k.whileLoop(func() string {
		return k.let("icmp ult i32 %s, %d", k.let("load i32, ptr %s", round), pick(k.r, 8, 8, 8, 7))
	}, func() {
		x, bits := k.let("load %s, ptr %s", t, state), k.let("load i32, ptr %s", data)
		set := k.let("icmp slt %s %s, 0", t, x)
		if shift == "lshr" || k.oneIn(8) {
			set = k.let("icmp ne %s %s, 0", t, k.let("and %s %s, 1", t, x))
		}
		if withData {
			set = k.let("xor i1 %s, %s", set, k.let("trunc i32 %s to i1", bits))
			k.do("store i32 %s, ptr %s", k.let("lshr i32 %s, 1", bits), data)
		}
		x = k.let("%s %s %s, 1", shift, t, x)
		x = k.let("select i1 %s, %s %s, %[2]s %[4]s", set, t, k.binary("xor", t, x, polynomial), x)
		k.do("store %s %s, ptr %s", t, x, state)
		k.update("add", "i32", round, 1)
	})
}
