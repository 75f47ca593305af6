package e2e

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/irwasm/irwasm"
)

// Every integer operation at every width from 1 to 256, against math/big.
// Each width is one function that computes all the operations, each from its
// own row of operands into its own result.

const (
	maxIntWidth  = 256
	intSlotBytes = maxIntWidth / 8
	intRowBytes  = 4 * intSlotBytes // three operands and the result
)

// An intCase is the operands of one operation at one width, as unsigned numbers.
type intCase struct {
	n       int // the width
	k       int // a number that is part of the code: a scale, or another width
	a, b, c *big.Int
}

// An intOp is code that computes %r from %a, %b and %c. In it, T is the type, K
// the number k and R the type of the result; an intrinsic starts with @.
type intOp struct {
	code string
	// shape chooses k and the width of the result. A width of 0 skips n; if nil, the result is a T.
	shape func(r *rand.Rand, n int) (k, result int)
	// prepare moves the operands to where the operation is defined.
	prepare func(c *intCase)
	// want returns the result, or nil if it is poison.
	want func(c intCase) *big.Int
}

func twoTo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func lowBits(x *big.Int, n int) *big.Int {
	mask := twoTo(n)
	return mask.And(x, mask.Sub(mask, big.NewInt(1)))
}

func bigBool(b bool) *big.Int { return big.NewInt(map[bool]int64{true: 1}[b]) }

// An intSign is how an operation reads its operands: "s" or "u".
type intSign string

func (s intSign) read(x *big.Int, n int) *big.Int {
	if s == "s" && x.Bit(n-1) == 1 {
		return new(big.Int).Sub(x, twoTo(n))
	}
	return x
}

func (s intSign) clamp(x *big.Int, n int) *big.Int {
	least, limit := new(big.Int), twoTo(n)
	if s == "s" {
		least, limit = new(big.Int).Neg(twoTo(n-1)), twoTo(n-1)
	}
	if x.Cmp(limit) >= 0 {
		return limit.Sub(limit, big.NewInt(1))
	}
	return slices.MaxFunc([]*big.Int{x, least}, (*big.Int).Cmp)
}

func (s intSign) fits(x *big.Int, n int) bool { return s.clamp(x, n).Cmp(x) == 0 }

type intResult = func(c intCase) *big.Int

// exact applies f to the first two operands, without wrapping.
func (s intSign) exact(f func(z, x, y *big.Int) *big.Int) intResult {
	return func(c intCase) *big.Int { return f(new(big.Int), s.read(c.a, c.n), s.read(c.b, c.n)) }
}

func (s intSign) saturating(f intResult) intResult {
	return func(c intCase) *big.Int { return s.clamp(f(c), c.n) }
}

func (s intSign) order(c intCase) int { return s.read(c.a, c.n).Cmp(s.read(c.b, c.n)) }

func (s intSign) shiftLeft(c intCase) *big.Int {
	return new(big.Int).Lsh(s.read(c.a, c.n), uint(c.b.Uint64()))
}

func (s intSign) shiftRight(c intCase) *big.Int {
	return new(big.Int).Rsh(s.read(c.a, c.n), uint(c.b.Uint64()))
}

func shiftInRange(c *intCase) { c.b = new(big.Int).Mod(c.b, big.NewInt(int64(c.n))) }

// divisionDefined changes the dividend where it can, since the divisor may be part of the code.
func (s intSign) divisionDefined(c *intCase) {
	if c.b.Sign() == 0 {
		c.b = big.NewInt(1)
	}
	if !s.fits(s.exact((*big.Int).Quo)(*c), c.n) {
		c.a = new(big.Int)
	}
}

func resultOf(bits int) func(*rand.Rand, int) (int, int) {
	return func(*rand.Rand, int) (int, int) { return 0, bits }
}

// widthIn chooses the width of the result from low to high.
func widthIn(r *rand.Rand, low, high int) (k, result int) {
	if low > high {
		return 0, 0
	}
	k = low + r.IntN(high-low+1)
	return k, k
}

// signedIntOps returns the operations that have a signed and an unsigned form.
func signedIntOps(s intSign) []intOp {
	own := func(signed, unsigned string) string { return map[intSign]string{"s": signed, "u": unsigned}[s] }
	at, operands := "%r = @"+string(s), "(T %a, T %b)"
	ops := []intOp{
		{code: "%r = " + string(s) + "div T %a, %b", prepare: s.divisionDefined, want: s.exact((*big.Int).Quo)},
		{code: "%r = " + string(s) + "rem T %a, %b", prepare: s.divisionDefined, want: s.exact((*big.Int).Rem)},
		{code: "%r = " + own("ashr", "lshr") + " T %a, %b", prepare: shiftInRange, want: s.shiftRight},
		{code: at + "shl.sat.T" + operands, prepare: shiftInRange, want: s.saturating(s.shiftLeft)},
		{code: at + "add.sat.T" + operands, want: s.saturating(s.exact((*big.Int).Add))},
		{code: at + "sub.sat.T" + operands, want: s.saturating(s.exact((*big.Int).Sub))},
		{code: at + "min.T" + operands, want: func(c intCase) *big.Int {
			return [...]*big.Int{c.a, c.a, c.b}[1+s.order(c)]
		}},
		{code: at + "max.T" + operands, want: func(c intCase) *big.Int {
			return [...]*big.Int{c.b, c.a, c.a}[1+s.order(c)]
		}},
		{
			code:  at + "cmp.R.T" + operands,
			shape: func(r *rand.Rand, _ int) (int, int) { return widthIn(r, 2, 70) },
			want:  func(c intCase) *big.Int { return big.NewInt(int64(s.order(c))) },
		},
		{
			code:  "%r = " + own("sext", "zext") + " T %a to R",
			shape: func(r *rand.Rand, n int) (int, int) { return widthIn(r, n+1, min(2*n+8, maxIntWidth)) },
			want:  func(c intCase) *big.Int { return s.read(c.a, c.n) },
		},
	}
	for i, pred := range []string{"lt", "le", "gt", "ge"} {
		holds := [...][3]bool{{true, false, false}, {true, true, false}, {false, false, true}, {false, true, true}}[i]
		ops = append(ops, intOp{
			code: "%r = icmp " + string(s) + pred + " T %a, %b", shape: resultOf(1),
			want: func(c intCase) *big.Int { return bigBool(holds[1+s.order(c)]) },
		})
	}
	for i, name := range []string{"add", "sub", "mul"} {
		exact := s.exact([...]func(z, x, y *big.Int) *big.Int{(*big.Int).Add, (*big.Int).Sub, (*big.Int).Mul}[i])
		pair := "%p = @" + string(s) + name + ".with.overflow.T" + operands + "\n%r = extractvalue {T, i1} %p, "
		ops = append(ops, intOp{code: pair + "0", want: exact},
			intOp{code: pair + "1", shape: resultOf(1), want: func(c intCase) *big.Int {
				return bigBool(!s.fits(exact(c), c.n))
			}})
	}
	return slices.Concat(ops, fixedPointOps(s), floatConversionOps(s))
}

// fixedPointOps round down, as LLVM's do.
func fixedPointOps(s intSign) (ops []intOp) {
	product := func(c intCase) *big.Int { return new(big.Int).Rsh(s.exact((*big.Int).Mul)(c), uint(c.k)) }
	quotient := func(c intCase) *big.Int {
		q := new(big.Rat).SetFrac(new(big.Int).Lsh(s.read(c.a, c.n), uint(c.k)), s.read(c.b, c.n))
		return new(big.Int).Div(q.Num(), q.Denom())
	}
	for i, exact := range []intResult{product, quotient} {
		saturating := intOp{
			code:  "%r = @" + string(s) + [...]string{"mul", "div"}[i] + ".fix.sat.T(T %a, T %b, i32 K)",
			shape: func(r *rand.Rand, n int) (int, int) { return r.IntN(n), n }, want: s.saturating(exact),
		}
		if i == 1 {
			saturating.prepare = intSign("u").divisionDefined
		}
		plain := saturating
		plain.code = strings.Replace(plain.code, ".sat", "", 1)
		plain.prepare = func(c *intCase) {
			if saturating.prepare != nil {
				saturating.prepare(c)
			}
			for !s.fits(exact(*c), c.n) { // overflow is undefined
				c.a = lowBits(new(big.Int).Quo(s.read(c.a, c.n), big.NewInt(256)), c.n)
			}
		}
		ops = append(ops, saturating, plain)
	}
	return ops
}

func floatConversionOps(s intSign) []intOp {
	exact := func(c intCase) *big.Float { return new(big.Float).SetInt(s.read(c.a, c.n)) }
	// Operands of the other direction come from a signed integer, scaled to have a fraction or to be too large.
	scaled := "%x = sitofp T %a to double\n%y = fmul double %x, 2.75\n"
	truncated := func(c intCase) *big.Int {
		x, _ := new(big.Float).SetInt(intSign("s").read(c.a, c.n)).Float64()
		whole, _ := big.NewFloat(x * 2.75).Int(nil)
		return whole
	}
	return []intOp{
		{code: "%x = " + string(s) + "itofp T %a to double\n%r = bitcast double %x to i64",
			shape: resultOf(64), want: func(c intCase) *big.Int {
				x, _ := exact(c).Float64()
				return new(big.Int).SetUint64(math.Float64bits(x))
			}},
		{code: "%x = " + string(s) + "itofp T %a to float\n%r = bitcast float %x to i32",
			shape: resultOf(32), want: func(c intCase) *big.Int {
				x, _ := exact(c).Float32()
				return big.NewInt(int64(math.Float32bits(x)))
			}},
		{code: scaled + "%r = @fpto" + string(s) + "i.sat.T.f64(double %y)", want: s.saturating(truncated)},
		{code: scaled + "%r = fpto" + string(s) + "i double %y to T", want: func(c intCase) *big.Int {
			if whole := truncated(c); s.fits(whole, c.n) {
				return whole
			}
			return nil
		}},
	}
}

// moveBits returns the number whose bit i is bit from(i) of x.
func moveBits(x *big.Int, n int, from func(i int) int) *big.Int {
	moved := new(big.Int)
	for i := range n {
		moved.SetBit(moved, i, x.Bit(from(i)))
	}
	return moved
}

func funnelShift(left bool, high, low, amount *big.Int, n int) *big.Int {
	both, by := new(big.Int).Lsh(high, uint(n)), new(big.Int).Mod(amount, big.NewInt(int64(n))).Uint64()
	if left {
		by = uint64(n) - by
	}
	return both.Rsh(both.Or(both, low), uint(by))
}

func allIntOps() []intOp {
	const u = intSign("u")
	count := func(f func(c intCase) int) intResult {
		return func(c intCase) *big.Int { return big.NewInt(int64(f(c))) }
	}
	return slices.Concat(signedIntOps("s"), signedIntOps("u"), []intOp{
		{code: "%r = add T %a, %b", want: u.exact((*big.Int).Add)},
		{code: "%r = sub T %a, %b", want: u.exact((*big.Int).Sub)},
		{code: "%r = mul T %a, %b", want: u.exact((*big.Int).Mul)},
		{code: "%r = and T %a, %b", want: u.exact((*big.Int).And)},
		{code: "%r = or T %a, %b", want: u.exact((*big.Int).Or)},
		{code: "%r = xor T %a, %b", want: u.exact((*big.Int).Xor)},
		{code: "%r = shl T %a, %b", prepare: shiftInRange, want: u.shiftLeft},
		{code: "%r = icmp eq T %a, %b", shape: resultOf(1), want: func(c intCase) *big.Int {
			return bigBool(u.order(c) == 0)
		}},
		{code: "%r = icmp ne T %a, %b", shape: resultOf(1), want: func(c intCase) *big.Int {
			return bigBool(u.order(c) != 0)
		}},
		{
			code: "%r = trunc T %a to R", shape: func(r *rand.Rand, n int) (int, int) { return widthIn(r, 1, n-1) },
			want: func(c intCase) *big.Int { return c.a },
		},
		{code: "%x = icmp slt T %c, 0\n%y = select i1 %x, T %a, T %b\n%r = freeze T %y",
			want: func(c intCase) *big.Int {
				return [...]*big.Int{c.b, c.a}[c.c.Bit(c.n-1)]
			}},
		{code: "%p = inttoptr T %a to ptr\n%r = ptrtoint ptr %p to T", want: func(c intCase) *big.Int {
			return lowBits(c.a, 32)
		}},
		{
			code: "%p = alloca T\nstore volatile T %a, ptr %p\n%r = load volatile T, ptr %p",
			want: func(c intCase) *big.Int { return c.a },
		},
		{code: "%r = @abs.T(T %a, i1 false)", want: func(c intCase) *big.Int {
			return new(big.Int).Abs(intSign("s").read(c.a, c.n))
		}},
		{code: "%r = @ctlz.T(T %a, i1 false)", want: count(func(c intCase) int { return c.n - c.a.BitLen() })},
		{code: "%r = @cttz.T(T %a, i1 false)", want: count(func(c intCase) int {
			return int(new(big.Int).SetBit(c.a, c.n, 1).TrailingZeroBits())
		})},
		{code: "%r = @ctpop.T(T %a)", want: count(func(c intCase) int { return strings.Count(c.a.Text(2), "1") })},
		{code: "%r = @bitreverse.T(T %a)", want: func(c intCase) *big.Int {
			return moveBits(c.a, c.n, func(i int) int { return c.n - 1 - i })
		}},
		{
			code: "%r = @bswap.T(T %a)", shape: func(_ *rand.Rand, n int) (int, int) {
				return 0, map[bool]int{true: n}[n%16 == 0]
			},
			want: func(c intCase) *big.Int { return moveBits(c.a, c.n, func(i int) int { return (c.n - 1 - i) ^ 7 }) },
		},
		{code: "%r = @fshl.T(T %a, T %c, T %b)", want: func(c intCase) *big.Int {
			return funnelShift(true, c.a, c.c, c.b, c.n)
		}},
		{code: "%r = @fshr.T(T %a, T %c, T %b)", want: func(c intCase) *big.Int {
			return funnelShift(false, c.a, c.c, c.b, c.n)
		}},
		{code: "%r = @fshl.T(T %a, T %a, T %b)", want: func(c intCase) *big.Int {
			return funnelShift(true, c.a, c.a, c.b, c.n)
		}},
		{code: "%r = @fshr.T(T %a, T %a, T %b)", want: func(c intCase) *big.Int {
			return funnelShift(false, c.a, c.a, c.b, c.n)
		}},
	})
}

// sampleInt favours the numbers next to a power of two, and long runs of equal bits.
func sampleInt(r *rand.Rand, n int) *big.Int {
	x := new(big.Int)
	switch r.IntN(5) {
	case 0:
		x.Add(twoTo(n-r.IntN(2)), big.NewInt(r.Int64N(5)-2))
	case 1:
		x.Add(twoTo(r.IntN(n)), big.NewInt(r.Int64N(3)-1))
	default:
		for x.SetUint64(r.Uint64()); x.BitLen() < n; {
			word := [...]uint64{0, math.MaxUint64, r.Uint64(), r.Uint64()}[r.IntN(4)]
			x.Or(x.Lsh(x, 64), new(big.Int).SetUint64(word))
		}
		x.Rsh(lowBits(x, n), uint(r.IntN(2)*r.IntN(n)))
	}
	if r.IntN(4) == 0 {
		x.Not(x)
	}
	return lowBits(x, n)
}

// An intRow is one operation in the function of one width.
type intRow struct {
	intOp
	intCase
	result int // width
}

// resample draws new values for all but the constant operands, which are named by letter.
func (row *intRow) resample(r *rand.Rand, constants string) {
	for i, x := range []**big.Int{&row.a, &row.b, &row.c} {
		switch {
		case *x != nil && strings.ContainsRune(constants, rune('a'+i)):
		case i == 1 && r.IntN(8) == 0: // equal in their upper bits
			*x = new(big.Int).Xor(row.a, lowBits(sampleInt(r, row.n), r.IntN(row.n)))
		default:
			*x = sampleInt(r, row.n)
		}
	}
	if row.prepare != nil {
		row.prepare(&row.intCase)
	}
}

// inRegisters returns the width of the registers that hold n bits.
func inRegisters(n int) int {
	if n <= 32 {
		return 32
	}
	return (n + 63) &^ 63
}

// An intModule collects the functions of several widths.
type intModule struct {
	constants    string
	source       strings.Builder
	declarations map[string]bool
}

// writeRow reads each operand as the low bits of a register whose others are noise.
func (m *intModule) writeRow(i int, row *intRow) {
	slot := func(j int) string {
		return fmt.Sprintf("ptr getelementptr (i8, ptr @rows, i32 %d)", i*intRowBytes+j*intSlotBytes)
	}
	t, result := fmt.Sprint("i", row.n), fmt.Sprint("i", row.result)
	code := strings.NewReplacer("T", t, "R", result, "K", fmt.Sprint(row.k)).Replace(row.code)
	if before, call, ok := strings.Cut(code, "@"); ok {
		returned := map[bool]string{true: "{" + t + ", i1}", false: result}[strings.Contains(call, "overflow")]
		code = before + "call " + returned + " @llvm." + call
		m.declare(returned, call)
	}
	resize := func(op string, from, to int) string {
		return map[bool]string{true: "bitcast", false: op}[from == to] + fmt.Sprint(" i", from)
	}
	for j, x := range []*big.Int{row.a, row.b, row.c} {
		name, full := string(rune('a'+j)), inRegisters(row.n)
		switch {
		case strings.Contains(m.constants, name):
			code = strings.ReplaceAll(code, "%"+name, intSign("s").read(x, row.n).String())
		case strings.Contains(code, "%"+name):
			code = fmt.Sprintf("%%%s.in = load volatile i%d, %s\n%%%[1]s = %[4]s %%%[1]s.in to %[5]s\n%[6]s",
				name, full, slot(j), resize("trunc", full, row.n), t, code)
		}
	}
	full := inRegisters(row.result)
	code += fmt.Sprintf("\n%%out = %s %%r to i%d\nstore i%[2]d %%out, %s\n",
		resize("zext", row.result, full), full, slot(3))
	m.source.WriteString(strings.ReplaceAll(code, "%", fmt.Sprintf("%%row%d.", i)))
}

func (m *intModule) declare(result, call string) {
	name, rest, _ := strings.Cut(call, "(")
	args, _, _ := strings.Cut(rest, ")")
	var params []string
	for arg := range strings.SplitSeq(args, ",") {
		params = append(params, strings.Fields(arg)[0])
	}
	m.declarations[fmt.Sprintf("declare %s @llvm.%s(%s)\n", result, name, strings.Join(params, ", "))] = true
}

func (m *intModule) addWidth(r *rand.Rand, ops []intOp, n int) (rows []*intRow) {
	fmt.Fprintf(&m.source, "define void @width%d() \"wasm-export-name\"=\"width%[1]d\" {\n", n)
	for _, op := range ops {
		row := &intRow{op, intCase{n: n}, n}
		if op.shape != nil {
			row.k, row.result = op.shape(r, n)
		}
		if row.result > 0 {
			row.resample(r, "")
			m.writeRow(len(rows), row)
			rows = append(rows, row)
		}
	}
	m.source.WriteString("ret void\n}\n")
	return rows
}

// checkIntRows runs the function of one width on the operands that its rows hold.
func checkIntRows(t *testing.T, r *rand.Rand, f api.Function, memory []byte, rows []*intRow) {
	t.Helper()
	slot := func(i, j int) []byte { return memory[i*intRowBytes+j*intSlotBytes:][:intSlotBytes] }
	for i, row := range rows {
		for j, x := range []*big.Int{row.a, row.b, row.c} {
			noise := new(big.Int).Lsh(new(big.Int).SetUint64(r.Uint64()), uint(row.n))
			slices.Reverse(lowBits(noise.Or(noise, x), maxIntWidth).FillBytes(slot(i, j)))
		}
		clear(slot(i, 3))
	}
	if _, err := f.Call(t.Context()); err != nil {
		t.Fatalf("i%d: %v", rows[0].n, err)
	}
	for i, row := range rows {
		slices.Reverse(slot(i, 3))
		got, want := new(big.Int).SetBytes(slot(i, 3)), row.want(row.intCase)
		if want != nil && got.Cmp(lowBits(want, row.result)) != 0 {
			t.Errorf("%s\nT=i%d R=i%d K=%d a=%#x b=%#x c=%#x\ngot  %#x\nwant %#x",
				row.code, row.n, row.result, row.k, row.a, row.b, row.c, got, lowBits(want, row.result))
		}
	}
}

func TestIntegerOperations(t *testing.T) {
	const widthsPerModule = 64
	ops := allIntOps()
	for seed, mode := range []struct {
		name      string
		level     irwasm.Level
		constants string // the operands that are part of the code
		samples   int
	}{
		{"executed at O0", irwasm.O0, "", 10},
		{"executed at O2", irwasm.O2, "", 10},
		{"one constant", irwasm.O2, "b", 5},
		{"folded", irwasm.O2, "abc", 1},
	} {
		for first := 1; first <= maxIntWidth; first += widthsPerModule {
			t.Run(fmt.Sprintf("%s/from i%d", mode.name, first), func(t *testing.T) {
				t.Parallel()
				r := rand.New(rand.NewPCG(uint64(seed), uint64(first)))
				m := intModule{constants: mode.constants, declarations: map[string]bool{}}
				fmt.Fprintf(&m.source,
					"target triple = \"wasm32-unknown-unknown\"\n@rows = global [%d x i8] zeroinitializer, align 16\n",
					len(ops)*intRowBytes)
				m.source.WriteString("define ptr @address() \"wasm-export-name\"=\"address\" { ret ptr @rows }\n")
				var widths [widthsPerModule][]*intRow
				for i := range widths {
					widths[i] = m.addWidth(r, ops, first+i)
				}
				source := m.source.String() + strings.Join(slices.Sorted(maps.Keys(m.declarations)), "")
				module, memory := instantiateIntModule(t, source, mode.level, len(ops)*intRowBytes)
				for i, rows := range widths {
					f := module.ExportedFunction(fmt.Sprint("width", first+i))
					for sample := 0; sample < mode.samples && !t.Failed(); sample++ {
						for _, row := range rows {
							row.resample(r, mode.constants)
						}
						checkIntRows(t, r, f, memory, rows)
					}
				}
			})
		}
	}
}

// instantiateIntModule uses the interpreter, which starts on this much code far sooner than the compiler.
func instantiateIntModule(t *testing.T, source string, level irwasm.Level, size int) (module api.Module, rows []byte) {
	t.Helper()
	result, err := irwasm.Compile(t.Context(), irwasm.Options{Level: level, NoEntry: true},
		irwasm.Bytes("intops.ll", []byte(source)))
	if err != nil {
		t.Fatal(err)
	}
	engine := wazero.NewRuntimeWithConfig(t.Context(), wazero.NewRuntimeConfigInterpreter())
	t.Cleanup(func() { _ = engine.Close(t.Context()) })
	module, err = engine.Instantiate(t.Context(), result.Output)
	if err != nil {
		t.Fatal(err)
	}
	address, err := module.ExportedFunction("address").Call(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	rows, _ = module.Memory().Read(uint32(address[0]), uint32(size))
	return module, rows
}
