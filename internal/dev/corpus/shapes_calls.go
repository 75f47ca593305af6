package corpus

// callChain is a chain of n tiny functions, entered every 100 links and followed for 100 at run time.
func callChain(w *shapeWriter, n int) uint32 {
	const span = 100
	for i := range n {
		w.line(`define internal i32 @f$1(i32 %x, i32 %d) {
  %y = $3
  %e = add i32 %d, -1
  %c = icmp eq i32 %e, 0
  br i1 %c, label %stop, label %go
go:
  %r = call i32 @f$2(i32 %y, i32 %e)
  ret i32 %r
stop:
  ret i32 %y
}`, i, i+1, op(i, "x"))
	}
	w.line("define internal i32 @f$1(i32 %x, i32 %d) {\n  ret i32 %x\n}", n)
	w.openTest()
	w.line("  %d = sub i32 %in, $1\n  %x0 = add i32 %in, 0", shapeInput-span)
	i := 0
	for ; i < n; i += span {
		w.line("  %x$2 = call i32 @f$1(i32 %x$1, i32 %d)", i, i+span)
	}
	w.closeChain(i)
	return steps(0, n)
}

// wideCalls is one function calling n others, which all call one shared function.
func wideCalls(w *shapeWriter, n int) uint32 {
	w.line("define internal i32 @shared(i32 %x) {\n  %h = lshr i32 %x, 15\n  %r = xor i32 %x, %h\n  ret i32 %r\n}")
	x := uint32(shapeInput)
	for i := range n {
		w.line("define internal i32 @f$1(i32 %x) {\n  %y = $2\n  %r = call i32 @shared(i32 %y)\n  ret i32 %r\n}",
			i, op(i, "x"))
		x = step(i, x)
		x ^= x >> 15
	}
	w.openChain()
	for i := range n {
		w.line("  %x$2 = call i32 @f$1(i32 %x$1)", i, i+1)
	}
	w.closeChain(n)
	return x
}

// callTree is trees 40 deep, n functions in all, each calling the next twice: 2⁴⁰ copies if inlined.
func callTree(w *shapeWriter, n int) uint32 {
	const depth = 40
	callsLeaf := func(i int) bool { return (i+1)%depth == 0 || i+1 == n }
	w.line("define internal i32 @leaf(i32 %x) {\n  ret i32 %x\n}")
	for i := range n {
		callee := spell("@f$1", i+1)
		if callsLeaf(i) {
			callee = "@leaf"
		}
		w.line(`define internal i32 @f$1(i32 %x) {
  %y = $2
  %a = call i32 $3(i32 %y)
  %c = icmp eq i32 %a, $1
  br i1 %c, label %rare, label %usual
rare:
  %b = call i32 $3(i32 %a)
  ret i32 %b
usual:
  ret i32 %a
}`, i, op(i, "x"), callee)
	}

	var run func(i int, x uint32) uint32
	run = func(i int, x uint32) uint32 {
		if x = step(i, x); callsLeaf(i) {
			return x
		}
		if x = run(i+1, x); x == uint32(i) {
			return run(i+1, x)
		}
		return x
	}
	w.openChain()
	x, root := uint32(shapeInput), 0
	for ; root < n; root += depth {
		w.line("  %x$2 = call i32 @f$1(i32 %x$1)", root, root+depth)
		x = run(root, x)
	}
	w.closeChain(root)
	return x
}

// byvalCalls is one function making n calls that copy 64 bytes each. Only one copy is live at a time.
func byvalCalls(w *shapeWriter, n int) uint32 {
	w.line(`%S = type [16 x i32]
@s = global %S [$1]
define i32 @f(ptr byval(%S) align 4 %s, i32 %x) noinline {
  %k = lshr i32 %x, 28
  %p = getelementptr i32, ptr %s, i32 %k
  %v = load i32, ptr %p
  store volatile i32 0, ptr %p
  %m = mul i32 %x, 31
  %r = add i32 %m, %v
  ret i32 %r
}`, noiseArray(16))
	w.openChain()
	x := uint32(shapeInput)
	for i := range n {
		w.line("  %x$2 = call i32 @f(ptr byval(%S) align 4 @s, i32 %x$1)", i, i+1)
		x = x*31 + noise(int(x>>28))
	}
	w.closeChain(n)
	return x
}

// alwaysChain is n alwaysinline functions, each calling the next once.
func alwaysChain(w *shapeWriter, n int) uint32 {
	for i := range n {
		w.line(`define internal i32 @f$1(i32 %x) alwaysinline {
  %y = $3
  %r = call i32 @f$2(i32 %y)
  ret i32 %r
}`, i, i+1, op(i, "x"))
	}
	w.line("define internal i32 @f$1(i32 %x) {\n  ret i32 %x\n}", n)
	w.openTest()
	w.line("  %r = call i32 @f0(i32 %in)\n  ret i32 %r\n}")
	return steps(0, n)
}

// aliasChain is n aliases, each of the one before, and a call of each.
func aliasChain(w *shapeWriter, n int) uint32 {
	w.line("define i32 @a0(i32 %x) noinline {\n  %y = mul i32 %x, 3\n  ret i32 %y\n}")
	for i := range n {
		w.line("@a$2 = alias i32 (i32), ptr @a$1", i, i+1)
	}
	w.openChain()
	x := uint32(shapeInput)
	for i := range n {
		w.line("  %x$2 = call i32 @a$2(i32 %x$1)", i, i+1)
		x *= 3
	}
	w.closeChain(n)
	return x
}

// setjmps is n tests in one function, each `if (!setjmp(buf)) x = may(x);`, as C test runners generate.
func setjmps(w *shapeWriter, n int) uint32 {
	w.line(`@buf = global [8 x i32] zeroinitializer
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32) noreturn
define i32 @may(i32 %x) noinline {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %t, label %r
t:
  call void @longjmp(ptr @buf, i32 1)
  unreachable
r:
  ret i32 %x
}`)
	w.openTest()
	w.line("  br label %b0\nb0:\n  %x0 = add i32 %in, 0")
	for i := range n {
		w.line(`  %s$1 = call i32 @setjmp(ptr @buf) returns_twice
  %c$1 = icmp eq i32 %s$1, 0
  br i1 %c$1, label %t$1, label %b$2
t$1:
  %a$1 = $3
  %r$1 = call i32 @may(i32 %a$1)
  br label %b$2
b$2:
  %x$2 = phi i32 [%r$1, %t$1], [%x$1, %b$1]`, i, i+1, op(i, "x", i))
	}
	w.closeChain(n)
	return steps(0, n)
}
