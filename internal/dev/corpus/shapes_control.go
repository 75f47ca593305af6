package corpus

import (
	"slices"
	"strings"
)

// diamonds is a chain of n if/else diamonds, with a volatile store to keep each one a branch.
func diamonds(w *shapeWriter, n int) uint32 {
	w.line("@sink = global i32 0")
	w.openChain()
	x := uint32(shapeInput)
	for i := range n {
		w.line(`  %c$1 = icmp slt i32 %x$1, 0
  br i1 %c$1, label %t$1, label %e$1
t$1:
  %a$1 = $3
  store volatile i32 %a$1, ptr @sink
  br label %j$1
e$1:
  %b$1 = $4
  br label %j$1
j$1:
  %x$2 = phi i32 [%a$1, %t$1], [%b$1, %e$1]`, i, i+1, op(i, "x", i), op(i+1, "x", i))
		if int32(x) < 0 {
			x = step(i, x)
		} else {
			x = step(i+1, x)
		}
	}
	w.closeChain(n)
	return x
}

// nestedIfs nests ifs n deep, with work on the way in and on the way out.
func nestedIfs(w *shapeWriter, n int) uint32 {
	w.openTest()
	w.line("  br label %t0\nt0:\n  %x0 = add i32 %in, 0")
	for i := range n {
		w.line(`  %c$1 = icmp ne i32 %x$1, $1
  br i1 %c$1, label %t$2, label %j$1
t$2:
  %x$2 = $3`, i, i+1, op(i, "x", i))
	}
	w.line("  br label %j$1\nj$1:\n  %y$1 = add i32 %x$1, 0", n)
	for i := n - 1; i >= 0; i-- {
		w.line(`  br label %j$1
j$1:
  %p$1 = phi i32 [%x$1, %t$1], [%y$2, %j$2]
  %y$1 = $3`, i, i+1, op(i, "p", i))
	}
	w.line("  ret i32 %y0\n}")

	x, depth := uint32(shapeInput), 0
	for ; depth < n && x != uint32(depth); depth++ {
		x = step(depth, x)
	}
	for i := min(depth, n-1); i >= 0; i-- {
		x = step(i, x)
	}
	return x
}

// nestedLoops nests loops n deep, of which about eight take their back edge once.
func nestedLoops(w *shapeWriter, n int) uint32 {
	stride := n/8 + 1
	w.openTest()
	w.line("  br label %h0\nh0:\n  %x0 = add i32 %in, 0\n  %t0 = add i32 %in, 0")
	for i := 1; i <= n; i++ {
		w.line(`  br label %h$1
h$1:
  %x$1 = phi i32 [%x$2, %h$2], [%y$1, %l$1]
  %t$1 = phi i32 [%t$2, %h$2], [%tick, %l$1]`, i, i-1)
	}
	w.line("  %tick = add i32 %t$1, $3\n  %y$2 = add i32 %x$1, %tick\n  br label %l$1", n, n+1, stride)
	repeatsAt := func(i int) int { return shapeInput + n + 1 - i }
	for i := n; i > 0; i-- {
		w.line(`l$1:
  %y$1 = $3
  %c$1 = icmp eq i32 %tick, $4
  br i1 %c$1, label %h$1, label %l$2`, i, i-1, op(i, "y", i+1), repeatsAt(i))
	}
	w.line("l0:\n  ret i32 %y1\n}")

	x, tick := uint32(shapeInput), shapeInput
	for repeat := true; repeat; {
		tick += stride
		x += uint32(tick)
		repeat = false
		for i := n; i > 0 && !repeat; i-- {
			x, repeat = step(i, x), tick == repeatsAt(i)
		}
	}
	return x
}

// denseSwitch switches over 0 to n-1. Engines cap a br_table at 65,520 entries.
func denseSwitch(w *shapeWriter, n int) uint32 { return stridedSwitch(w, n, 1) }

// sparseSwitch switches over n values scattered across all 32 bits.
func sparseSwitch(w *shapeWriter, n int) uint32 { return stridedSwitch(w, n, scatter) }

// stridedSwitch switches over n multiples of stride, two to a block, probed by hits and misses.
func stridedSwitch(w *shapeWriter, n int, stride uint32) uint32 {
	const trips = 2000
	blocks, probes := (n+1)/2, n+n/8+1
	w.openTest()
	w.openLoop("join")
	w.line("  %r = urem i32 %x, $1\n  %key = mul i32 %r, $2\n  switch i32 %key, label %join [", probes, int32(stride))
	for k := range n {
		w.line("    i32 $1, label %c$2", int32(uint32(k)*stride), k%blocks)
	}
	w.line("  ]")
	for b := range blocks {
		w.line("c$1:\n  %v$1 = $2\n  br label %join", b, op(b, "x"))
	}
	w.line("join:\n  %v = phi i32 [%x, %loop], $1\n  %y = add i32 %v, %i",
		list(blocks, func(b int) string { return spell("[%v$1, %c$1]", b) }))
	w.closeLoop(trips)

	x := uint32(shapeInput)
	for i := range uint32(trips) {
		if k := int(x % uint32(probes)); k < n {
			x = step(k%blocks, x)
		}
		x += i
	}
	return x
}

// interpreter is a dispatch loop with n opcodes and 32 registers, each a phi with an arm per opcode.
func interpreter(w *shapeWriter, n int) uint32 {
	const registers, trips = 32, 5000
	dst := func(k int) int { return pick(k, registers) }
	src := func(k int) int { return int(noise(k) / registers % registers) }
	w.openTest()
	w.line("  br label %loop\nloop:\n  %i = phi i32 [0, %entry], [%next, %join]")
	for r := range registers {
		w.line("  %r$1 = phi i32 [$1, %entry], [%s$1, %join]", r)
	}
	w.line("  %pc = add i32 %in, %i\n  %code = urem i32 %pc, $1\n  switch i32 %code, label %o0 [", n)
	for k := 1; k < n; k++ {
		w.line("    i32 $1, label %o$1", k)
	}
	w.line("  ]")
	for k := range n {
		w.line("o$1:\n  %a$1 = $2\n  %v$1 = add i32 %a$1, %r$3\n  br label %join", k, op(k, "r", src(k)), dst(k))
	}
	w.line("join:")
	for r := range registers {
		w.line("  %s$1 = phi i32 $2", r, list(n, func(k int) string {
			if dst(k) == r {
				return spell("[%v$1, %o$1]", k)
			}
			return spell("[%r$1, %o$2]", r, k)
		}))
	}
	w.line(`  %next = add i32 %i, 1
  %more = icmp ult i32 %next, $1
  br i1 %more, label %loop, label %done
done:
  %sum0 = add i32 0, 0`, trips)
	var values [registers]uint32
	for r := range registers {
		w.line("  %sum$2 = add i32 %sum$1, %s$1", r, r+1)
		values[r] = uint32(r)
	}
	w.line("  ret i32 %sum$1\n}", registers)

	for i := range trips {
		k := (shapeInput + i) % n
		values[dst(k)] += step(k, values[src(k)])
	}
	var sum uint32
	for _, v := range values {
		sum += v
	}
	return sum
}

// irreducible is a state machine of gotos: each of n states goes to the next one or to a distant one.
func irreducible(w *shapeWriter, n int) uint32 {
	const fuel = 5000
	successors := func(i int) []int { return []int{(i + 1) % n, pick(i, n)} }
	xArms, fuelArms := make([][]string, n), make([][]string, n)
	for i := range n {
		for _, to := range successors(i) {
			xArms[to] = append(xArms[to], spell("[%y$1, %b$1]", i))
			fuelArms[to] = append(fuelArms[to], spell("[%g$1, %b$1]", i))
		}
	}
	for _, to := range []int{0, n / 2} {
		xArms[to] = append(xArms[to], "[%in, %entry]")
		fuelArms[to] = append(fuelArms[to], spell("[$1, %entry]", fuel))
	}
	w.openTest()
	w.line("  %c = icmp sgt i32 %in, 0\n  br i1 %c, label %s0, label %s$1", n/2)
	for i := range n {
		w.line(`s$1:
  %x$1 = phi i32 $2
  %f$1 = phi i32 $3
  %y$1 = $4
  %g$1 = add i32 %f$1, -1
  %z$1 = icmp eq i32 %g$1, 0
  br i1 %z$1, label %done, label %b$1
b$1:
  %c$1 = icmp slt i32 %y$1, 0
  br i1 %c$1, label %s$6, label %s$5`,
			i, strings.Join(xArms[i], ", "), strings.Join(fuelArms[i], ", "), op(i, "x", i),
			successors(i)[0], successors(i)[1])
	}
	w.line("done:\n  %r = phi i32 $1\n  ret i32 %r\n}", list(n, func(i int) string { return spell("[%y$1, %s$1]", i) }))

	x, state := uint32(shapeInput), 0
	for range fuel {
		x = step(state, x)
		state = successors(state)[x>>31]
	}
	return x
}

// indirectBranch dispatches to n handlers by computed goto, through a table of block addresses.
func indirectBranch(w *shapeWriter, n int) uint32 {
	const trips = 2000
	each := func(template string) string { return list(n, func(k int) string { return spell(template, k) }) }
	w.line("@table = internal constant [$1 x ptr] [$2]", n, each("ptr blockaddress(@test, %h$1)"))
	w.openTest()
	w.openLoop("join")
	w.line(`  %k = urem i32 %x, $1
  %slot = getelementptr ptr, ptr @table, i32 %k
  %to = load ptr, ptr %slot
  indirectbr ptr %to, [$2]`, n, each("label %h$1"))
	for k := range n {
		w.line("h$1:\n  %v$1 = $2\n  br label %join", k, op(k, "x"))
	}
	w.line("join:\n  %v = phi i32 $1\n  %y = add i32 %v, %i", each("[%v$1, %h$1]"))
	w.closeLoop(trips)

	x := uint32(shapeInput)
	for i := range uint32(trips) {
		x = step(int(x%uint32(n)), x) + i
	}
	return x
}

// computedGotos is n handlers that each end in an indirectbr of their own, to about eight places.
func computedGotos(w *shapeWriter, n int) uint32 {
	const fanOut = 8
	w.line("@to = global ptr null")
	w.openTest()
	w.line("  %m = alloca i32\n  store i32 %in, ptr %m\n  br label %h1")
	for i := 1; i <= n; i++ {
		targets := []int{i + 1}
		for k := range fanOut - 1 {
			if to := pick(fanOut*i+k, n) + 1; !slices.Contains(targets, to) {
				targets = append(targets, to)
			}
		}
		w.line(`h$1:
  %a$1 = load i32, ptr %m
  %b$1 = $3
  store i32 %b$1, ptr %m
  store volatile ptr blockaddress(@test, %h$2), ptr @to
  %t$1 = load volatile ptr, ptr @to
  indirectbr ptr %t$1, [$4]`, i, i+1, op(i-1, "a", i),
			list(len(targets), func(k int) string { return spell("label %h$1", targets[k]) }))
	}
	w.line("h$1:\n  %r = load i32, ptr %m\n  ret i32 %r\n}", n+1)
	return steps(0, n)
}

// earlyExits is C's `goto cleanup`: n locals set one after another, n exits, and a cleanup that reads them all.
func earlyExits(w *shapeWriter, n int) uint32 {
	w.openTest()
	for i := range n {
		w.line("  %p$1 = alloca i32\n  store i32 0, ptr %p$1", i)
	}
	for i := range n {
		w.line(`  %v$1 = load volatile i32, ptr @input
  store i32 %v$1, ptr %p$1
  %c$1 = icmp eq i32 %v$1, 0
  br i1 %c$1, label %out, label %j$1
j$1:`, i)
	}
	w.line("  br label %out\nout:\n  %x0 = add i32 0, 0")
	for i := range n {
		w.line("  %w$1 = load i32, ptr %p$1\n  %x$2 = add i32 %x$1, %w$1", i, i+1)
	}
	w.closeChain(n)
	return shapeInput * uint32(n)
}

// stateMachine is an unoptimized loop and switch with n states, each of which updates a local of its own.
func stateMachine(w *shapeWriter, n int) uint32 {
	w.openTest()
	w.line("  %pc = alloca i32\n  %k = and i32 %in, 1\n  store i32 %k, ptr %pc")
	for i := range n + 1 {
		w.line("  %p$1 = alloca i32\n  store i32 %in, ptr %p$1", i)
	}
	w.line("  br label %l\nl:\n  %s = load i32, ptr %pc\n  switch i32 %s, label %d [")
	for i := range n {
		w.line("    i32 $1, label %c$1", i)
	}
	w.line("  ]")
	for i := range n {
		w.line(`c$1:
  %a$1 = load i32, ptr %p$1
  %b$1 = $3
  store i32 %b$1, ptr %p$2
  store i32 $2, ptr %pc
  br label %l`, i, i+1, op(i, "a", i))
	}
	w.line("d:\n  %r = load i32, ptr %p$1\n  ret i32 %r\n}", n)
	return steps(shapeInput&1, n)
}

// wideJoin is one diamond with n phis, each of one operation with two constants.
func wideJoin(w *shapeWriter, n int) (sum uint32) {
	w.openTest()
	w.line("  %s0 = add i32 0, 0\n  %same = icmp eq i32 %in, $1\n  br i1 %same, label %a, label %b", int32(shapeInput))
	for k, arm := range [...]string{"a", "b"} {
		w.line("$1:", arm)
		for i := range n {
			w.line("  %$1$2 = xor i32 %in, $3", arm, i, int32(noise(2*i+k)))
		}
		w.line("  br label %join")
	}
	w.line("join:")
	for i := range n {
		w.line("  %p$1 = phi i32 [%a$1, %a], [%b$1, %b]", i)
	}
	for i := range n {
		w.line("  %s$2 = add i32 %s$1, %p$1", i, i+1)
		sum += shapeInput ^ noise(2*i)
	}
	w.line("  ret i32 %s$1\n}", n)
	return sum
}
