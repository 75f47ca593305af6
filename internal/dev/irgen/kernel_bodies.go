package irgen

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// The statements and expressions inside a kernel's loop.

func (k *kernel) elementType() string {
	if k.mixed {
		return pick(k.r, k.element, "i8", "i16", "i32", "float")
	}
	return k.element
}

// address returns that of an element, or of a field if there are several in each.
func (k *kernel) address(array, t string, fields, field int) string {
	index := k.let("add %s i32 %s, %d", k.maybe("nsw"), k.let("mul nsw i32 %s, %d", k.index, fields), field)
	return k.let("getelementptr %s %s, ptr %s, i32 %s", k.maybe("inbounds"), t, array, index)
}

func (k *kernel) fields(t string) int {
	return min(pick(k.r, 1, 1, 1, 1, 1, 2, 3, 4, 4), 16/sizeOf(t)-1)
}

// loadFrom keeps floats small, since the bits of a NaN are left open.
func (k *kernel) loadFrom(t, address string) string {
	x := k.let("load %s, ptr %s, align 1", t, address)
	if isFloat(t) {
		x = k.let("select i1 %s, %s %s, %[2]s 1.5", k.let("fcmp olt %s %s, 1024.0", t,
			k.let("call %s @llvm.fabs.f%d(%[1]s %[3]s)", t, 8*sizeOf(t), x)), t, x)
	}
	return x
}

func (k *kernel) load(t string) string {
	fields := k.fields(t)
	if k.oneIn(12) {
		fields = 0
	}
	return k.loadFrom(t, k.address(pick(k.r, k.arrays...), t, fields, pick(k.r, 0, 0, 0, 1, -1, 2, 3)))
}

func (k *kernel) condition(t string, depth int) string {
	op := "icmp " + pick(k.r, "eq", "ne", "slt", "sge", "ult", "ugt")
	if isFloat(t) {
		op = "fcmp " + pick(k.r, "olt", "oge", "une")
	}
	if !isFloat(t) && k.oneIn(3) {
		return k.binary(op, t, k.binary("add", t, k.value(t, depth), -k.r.IntN(128)), k.r.IntN(128))
	}
	return k.binary(op, t, k.value(t, depth), k.value(t, 0))
}

func (k *kernel) leaf(t string) string {
	switch n := k.r.IntN(12); {
	case n == 0:
		return k.convert(k.index, "i32", t)
	case n == 1:
		return k.convert(k.convert("%y", "i32", "i8"), "i8", t)
	case n < 4:
		return k.convert(fmt.Sprint(pick(k.r, 1, 3, 77, 127, 128, 255, -1, -128, 32767)), "i32", t)
	case n == 4 && k.done != "": // of the iteration before
		slot := k.observed(t)
		before := k.let("load %s, ptr %s", t, slot)
		k.do("store %s %s, ptr %s", t, k.value(t, 0), slot)
		return before
	}
	from := k.elementType()
	return k.convert(k.load(from), from, t)
}

func (k *kernel) value(t string, depth int) string {
	if depth == 0 {
		return k.leaf(t)
	}
	x, bits := k.value(t, depth-1), 8*sizeOf(t)
	call := func(name, x, y string) string { return k.intrinsic(name, t, x, y) }
	switch n := k.r.IntN(14); {
	case n < 2:
		return k.let("select i1 %s, %s %s, %[2]s %[4]s", k.condition(t, 0), t, x, k.value(t, depth-1))
	case n == 2:
		return k.convert(k.let("zext i1 %s to i8", k.condition(t, depth-1)), "i8", t)
	case isFloat(t):
		return k.let("%s %s %s, %s", pick(k.r, "fadd", "fsub", "fmul"), t, x, k.value(t, depth-1))
	case n == 3:
		return k.let("%s %s %s, %d", pick(k.r, "shl", "lshr", "ashr"), t, x, pick(k.r, 1, 4, 7, 8%bits, bits-1))
	case n == 4:
		return call(pick(k.r, "smin", "smax", "umin", "umax", "uadd.sat", "ssub.sat"), x, k.value(t, depth-1))
	case n < 7 && bits > 16:
		bounds := pick(k.r, [2]int{0, 255}, [2]int{-128, 127}, [2]int{0, 65535}, [2]int{-32768, 32767}, [2]int{1, 255})
		x = k.let("%s %s %s, %s", pick(k.r, "add", "sub"), t, x, k.value(t, 0))
		if !k.oneIn(4) {
			x = call("smax", x, fmt.Sprint(bounds[0]))
		}
		return call(pick(k.r, "smin", "smin", "umin"), x, fmt.Sprint(bounds[1]))
	case n == 7:
		return pick(k.r, k.binary(pick(k.r, "udiv", "sdiv", "urem", "srem"), t, x, pick(k.r, 3, 4, 10, 127)),
			k.let("call %s @llvm.abs.%[1]s(%[1]s %s, i1 0)", t, x))
	}
	op := pick(k.r, "add", "add", "sub", "mul", "mul", "and", "or", "xor")
	if !k.safe && len(op) == 3 && !slices.Contains([]string{"and", "xor"}, op) && k.oneIn(6) {
		op += " nsw"
	}
	return k.let("%s %s %s, %s", op, t, x, k.value(t, depth-1))
}

// promoted is the type that C would compute in, or the type itself.
func (k *kernel) promoted(t string) string {
	if sizeOf(t) < 4 && !k.oneIn(4) {
		return "i32"
	}
	return t
}

func (k *kernel) mapping() {
	t, array := k.elementType(), pick(k.r, k.arrays...)
	wide, fields, offset := k.promoted(t), k.fields(t), pick(k.r, 0, 0, 0, 1, -1)
	for field := range fields {
		x := k.convert(k.value(wide, k.r.IntN(3)/min(fields, 2)), wide, t)
		k.do("store %s %s, ptr %s, align 1", t, x, k.address(array, t, fields, field+offset))
	}
}

func (k *kernel) reduction() {
	t := pick(k.r, k.promoted(k.element), "i32", "i64")
	slot := k.observed(t)
	old, x := k.let("load %s, ptr %s", t, slot), k.value(t, k.r.IntN(3))
	var next string
	switch op := pick(k.r, "add", "add", "add", "sub", "mul", "xor", "or", "and", "smin", "smax", "umin", "umax"); {
	case isFloat(t):
		next = k.let("fadd %s %s, %s", t, old, x)
	case len(op) == 4:
		next = k.intrinsic(op, t, old, x)
	default:
		next = k.let("%s %s %s, %s", op, t, old, x)
	}
	if k.oneIn(4) {
		if next = pick(k.r, next, next, k.convert("%y", "i32", t)); k.oneIn(3) {
			next, old = old, next
		}
		next = k.let("select i1 %s, %s %s, %[2]s %[4]s", k.condition(k.element, 0), t, next, old)
	}
	k.do("store %s %s, ptr %s", t, next, slot)
}

// bulk fills or copies, nearly always every field.
func (k *kernel) bulk() {
	t, to, from := k.elementType(), pick(k.r, k.arrays...), pick(k.r, "", k.arrays[0], k.arrays[1])
	fields, shift, fill := k.fields(t), pick(k.r, 0, 1, -1, 2, -3), pick(k.r, "zeroinitializer", "-1", "1")
	if isFloat(t) {
		fill = "zeroinitializer"
	}
	if k.oneIn(5) {
		size := pick(k.r, fields, fields, 1) * sizeOf(t)
		k.do("call void @llvm.memset.p0.i32(ptr %s, i8 3, i32 %d, i1 0)", k.address(to, t, fields, 0), size)
		return
	}
	for _, field := range k.r.Perm(fields)[min(k.r.IntN(10)/9, fields-1):] {
		x := fill
		if from != "" {
			x = k.let("load %s, ptr %s, align 1", t, k.address(from, t, fields, field+shift))
		}
		k.do("store %s %s, ptr %s, align 1", t, x, k.address(to, t, fields, field))
	}
}

// lagging updates the element some places back, if there is one. Where there is none, its narrow index is poison.
func (k *kernel) lagging() {
	t, array, lag := k.elementType(), pick(k.r, k.arrays...), 1+k.r.IntN(3)
	there, on := k.fresh("there"), k.fresh("on")
	k.do("br i1 %s, label %%%s, label %%%s", k.binary("icmp sge", k.narrowType, k.narrow, lag), there, on)
	k.label(there)
	index := k.binary(pick(k.r, "sub nuw", "sub nsw"), k.narrowType, k.narrow, lag)
	index = k.let("zext %s %s %s to i32", k.maybe("nneg"), k.narrowType, index)
	address := k.let("getelementptr %s %s, ptr %s, i32 %s", k.maybe("inbounds"), t, array, index)
	k.do("store %s %s, ptr %s, align 1", t, k.value(t, 0), address)
	k.jump(on)
	k.label(on)
}

func (k *kernel) polynomial() {
	t := pick(k.r, "i32", "i32", "i64", "i8")
	x := k.convert(pick(k.r, "%y", "3", k.index), "i32", t)
	for range k.r.IntN(4) {
		y := k.convert(pick(k.r, k.index, k.index, "%y"), "i32", t)
		x = k.binary(pick(k.r, "mul", "mul", "add", "sub"), t, x, y)
	}
	for range pick(k.r, 1, 1, 2) {
		x = k.update(pick(k.r, "add", "add", "sub"), t, k.observed(t), x)
	}
}

// neighbours does about the same to each lane of a register, and stores or adds up the results.
func (k *kernel) neighbours() {
	t := k.element
	wide, lanes, seed, sum := k.promoted(t), 16/sizeOf(t), k.r.Uint64(), ""
	to, shifts, loadsFirst := pick(k.r, k.arrays...), [2]int{k.r.IntN(3) - 1, k.r.IntN(2)}, k.oneIn(2)
	if !isFloat(t) && k.oneIn(3) {
		sum = k.observed(wide)
	}
	var stores []func()
	for lane := range lanes {
		own := k.r
		k.r = rand.New(rand.NewPCG(seed, uint64(own.IntN(30)/29)))
		var x [2]string
		for i := range x {
			x[i] = k.convert(k.loadFrom(t, k.address(pick(k.r, k.arrays...), t, lanes/2, lane+shifts[i])), t, wide)
		}
		op := pick(k.r, "add", "sub", "mul", "xor")
		if isFloat(t) {
			op = "f" + pick(k.r, "add", "sub", "mul")
		}
		k.r = own
		result := k.let("%s %s %s, %s", op, wide, x[0], x[1])
		if stores = append(stores, func() {
			if sum != "" {
				k.update("add", wide, sum, result)
			} else {
				k.do("store %s %s, ptr %s, align 1", t, k.convert(result, wide, t), k.address(to, t, lanes/2, lane))
			}
		}); !loadsFirst {
			stores[lane]()
		}
	}
	for lane := 0; loadsFirst && lane < lanes; lane++ {
		stores[lane]()
	}
	if k.done == "" {
		k.finishResults()
	}
}
