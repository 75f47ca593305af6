package corpus

// noiseArray spells the elements of an [n x i32] of noise.
func noiseArray(n int) string {
	return list(n, func(i int) string { return spell("i32 $1", int32(noise(i))) })
}

// straight is one block holding a chain of n single-use operations.
func straight(w *shapeWriter, n int) uint32 {
	w.openChain()
	for i := range n {
		w.line("  %x$1 = $2", i+1, op(i, "x", i))
	}
	w.closeChain(n)
	return steps(0, n)
}

// liveValues is a block with n values all live at once. Engines cap a function at 50,000 locals.
func liveValues(w *shapeWriter, n int) uint32 {
	w.openTest()
	w.line("  %v0 = add i32 %in, 0")
	values := []uint32{shapeInput}
	for i := range n {
		w.line("  %v$1 = $2", i+1, op(i, "v", i))
		values = append(values, step(i, values[i]))
	}
	w.line("  %s0 = lshr i32 %v$1, 1", n)
	x := values[n] >> 1
	for i, v := range values[:n] {
		w.line("  %s$2 = $3 i32 %s$1, %v$1", i, i+1, [...]string{"add", "xor"}[i%2])
		x = [...]uint32{x + v, x ^ v}[i%2]
	}
	w.line("  ret i32 %s$1\n}", n)
	return x
}

// allocas is a front end's unoptimized output: n promotable allocas, each conditionally overwritten.
func allocas(w *shapeWriter, n int) uint32 {
	w.openTest()
	for i := range n + 1 {
		w.line("  %p$1 = alloca i32", i)
	}
	w.line("  store i32 %in, ptr %p0")
	cells := []uint32{shapeInput}
	for i := 1; i <= n; i++ {
		w.line(`  %a$1 = load i32, ptr %p$2
  %b$1 = $4
  store i32 %b$1, ptr %p$1
  %c$1 = icmp slt i32 %b$1, 0
  br i1 %c$1, label %t$1, label %j$1
t$1:
  %d$1 = load i32, ptr %p$3
  %e$1 = add i32 %d$1, %b$1
  store i32 %e$1, ptr %p$1
  br label %j$1
j$1:`, i, i-1, i/2, op(i, "a", i))
		x := step(i, cells[i-1])
		if int32(x) < 0 {
			x += cells[i/2]
		}
		cells = append(cells, x)
	}
	w.line("  %r = load i32, ptr %p$1\n  ret i32 %r\n}", n)
	return cells[n]
}

// bigArray is one block with n stores to and n loads from an array, half the stores at unknown indices.
func bigArray(w *shapeWriter, n int) uint32 {
	x, cells := uint32(shapeInput), make([]uint32, n+8)
	w.line("@a = internal global [$1 x i32] zeroinitializer", len(cells))
	w.openTest()
	w.line("  %k = and i32 %in, 7\n  %b = getelementptr i32, ptr @a, i32 %k\n  %x0 = add i32 %in, 0")
	for i := range n {
		w.line(`  %p$1 = getelementptr i32, ptr $3, i32 $1
  %v$1 = $4
  store i32 %v$1, ptr %p$1
  %q$1 = getelementptr i32, ptr @a, i32 $5
  %w$1 = load i32, ptr %q$1
  %x$2 = add i32 %v$1, %w$1`, i, i+1, [...]string{"@a", "%b"}[i%2], op(i, "x", i), pick(i, i+1))
		x = step(i, x)
		cells[i+i%2*(shapeInput&7)] = x
		x += cells[pick(i, i+1)]
	}
	w.closeChain(n)
	return x
}

// bigInitializer is one global holding n padded records, each with a pointer to another.
func bigInitializer(w *shapeWriter, n int) uint32 {
	w.line("%R = type {i8, i32, ptr}\n@a = global [$1 x %R] [", n)
	x := uint32(shapeInput)
	for i := range n {
		comma := ","
		if i == n-1 {
			comma = ""
		}
		w.line("%R {i8 $1, i32 $2, ptr getelementptr (%R, ptr @a, i32 $3)}$4", i%128, int32(noise(i)),
			pick(i, n), comma)
		x = (x*31 + noise(i)) ^ uint32(pick(i, n)%128)
	}
	w.line("]")
	w.openTest()
	w.openLoop("loop")
	w.line(`  %pv = getelementptr %R, ptr @a, i32 %i, i32 1
  %v = load i32, ptr %pv
  %pp = getelementptr %R, ptr @a, i32 %i, i32 2
  %p = load ptr, ptr %pp
  %b = load i8, ptr %p
  %w = zext i8 %b to i32
  %m = mul i32 %x, 31
  %s = add i32 %m, %v
  %y = xor i32 %s, %w`)
	w.closeLoop(n)
	return x
}

// manyGlobals is a ring of n globals, each reachable only through the initializer of the one before.
func manyGlobals(w *shapeWriter, n int) uint32 {
	w.line("%N = type {ptr, i32}\n@at = internal global ptr @g0")
	x := uint32(shapeInput)
	for i := range n {
		w.line("@g$1 = internal global %N {ptr @g$2, i32 $3}", i, (i+1)%n, int32(noise(i)))
		x = x*31 + noise(i)
	}
	w.openTest()
	w.openLoop("loop")
	w.line(`  %p = load ptr, ptr @at
  %q = load ptr, ptr %p
  store ptr %q, ptr @at
  %pv = getelementptr %N, ptr %p, i32 0, i32 1
  %v = load i32, ptr %pv
  %m = mul i32 %x, 31
  %y = add i32 %m, %v`)
	w.closeLoop(n)
	return x
}

// bigAggregate is an [n x i32] loaded, modified and stored as one value, its source changing in between.
func bigAggregate(w *shapeWriter, n int) uint32 {
	array := spell("[$1 x i32]", n)
	w.line("@src = global $1 [$2]\n@dst = global $1 zeroinitializer", array, noiseArray(n))
	w.openTest()
	w.line(`  %a = load $1, ptr @src
  store i32 0, ptr @src
  %b = insertvalue $1 %a, i32 %in, $2
  store $1 %b, ptr @dst`, array, n/2)
	w.openLoop("loop")
	w.line(`  %p = getelementptr i32, ptr @dst, i32 %i
  %v = load i32, ptr %p
  %m = mul i32 %x, 31
  %y = add i32 %m, %v`)
	w.closeLoop(n)

	x := uint32(shapeInput)
	for i := range n {
		cell := noise(i)
		if i == n/2 {
			cell = shapeInput
		}
		x = x*31 + cell
	}
	return x
}

// tbaaChain is n accesses whose TBAA types form a chain n deep.
func tbaaChain(w *shapeWriter, n int) uint32 {
	tag := func(i int) int { return 2*i + 2 }
	w.line("@p = global ptr @a\n@a = global [$1 x i32] zeroinitializer", n)
	w.openTest()
	w.line("  %x0 = add i32 0, 0")
	for i := range n {
		w.line(`  %p$1 = load volatile ptr, ptr @p
  %q$1 = getelementptr i32, ptr %p$1, i32 $1
  store i32 %in, ptr %q$1, !tbaa !$3
  %w$1 = load i32, ptr @input, !tbaa !$4
  %x$2 = add i32 %x$1, %w$1`, i, i+1, tag(i), tag(n-1-i))
	}
	w.closeChain(n)
	w.line(`!0 = !{!"root"}`)
	for i := range n {
		w.line("!$2 = !{!\"t$1\", !$3, i64 0}\n!$4 = !{!$2, !$2, i64 0}", i, tag(i)-1, max(tag(i)-3, 0), tag(i))
	}
	return shapeInput * uint32(n)
}
