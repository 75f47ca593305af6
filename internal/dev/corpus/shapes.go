package corpus

import (
	"fmt"
	"os"
	"strings"
)

// A Shape is a kind of generated code that makes compilers go quadratic or run out of stack.
type Shape struct {
	Name string
	// Base is a size that a compiler should find easy. Ten times it should take ten times as long.
	Base int
	// generate writes @test, and returns its result, computed alongside in Go.
	generate func(w *shapeWriter, n int) uint32
}

// Shapes returns all shapes.
func Shapes() []Shape {
	return []Shape{
		{"straight", 10000, straight},
		{"diamonds", 1000, diamonds},
		{"nested_ifs", 1500, nestedIfs},
		{"nested_loops", 1000, nestedLoops},
		{"dense_switch", 7000, denseSwitch},
		{"sparse_switch", 4000, sparseSwitch},
		{"interpreter", 500, interpreter},
		{"irreducible", 600, irreducible},
		{"indirectbr", 2000, indirectBranch},
		{"allocas", 1000, allocas},
		{"big_array", 1500, bigArray},
		{"call_chain", 1500, callChain},
		{"wide_calls", 2000, wideCalls},
		{"call_tree", 1000, callTree},
		{"big_initializer", 5000, bigInitializer},
		{"many_globals", 5000, manyGlobals},
		{"big_aggregate", 8000, bigAggregate},
		{"byval_calls", 3000, byvalCalls},
		{"live_values", 5500, liveValues},
		{"setjmps", 60, setjmps},
		{"always_chain", 400, alwaysChain},
		{"early_exits", 300, earlyExits},
		{"state_machine", 300, stateMachine},
		{"tbaa_chain", 1000, tbaaChain},
		{"computed_gotos", 1000, computedGotos},
		{"alias_chain", 2000, aliasChain},
		{"wide_join", 2000, wideJoin},
	}
}

// Generate returns a module of size n, which must be positive, and what its @test() returns.
// The module's first line is "; expect: " and that result.
func (s Shape) Generate(n int) (ir string, want int32) {
	var w shapeWriter
	w.line(`target datalayout = "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"
target triple = "wasm32-unknown-unknown"
@input = global i32 $1`, shapeInput)
	want = int32(s.generate(&w, n))
	return fmt.Sprintf("; expect: %d\n%s", want, &w.text), want
}

const (
	// shapeInput is the value of @input, which is only ever read by a volatile load.
	shapeInput = 123456789
	// scatter is odd, so multiplying by it permutes the 32-bit integers.
	scatter = 2654435761
)

type shapeWriter struct{ text strings.Builder }

// spell replaces $1, $2 and so on by its arguments. IR is too full of % for Sprintf.
func spell(template string, args ...any) string {
	return os.Expand(template, func(digit string) string { return fmt.Sprint(args[digit[0]-'1']) })
}

// list spells n items with commas between them.
func list(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}

func (w *shapeWriter) line(template string, args ...any) {
	w.text.WriteString(spell(template, args...))
	w.text.WriteByte('\n')
}

// openTest starts @test, whose input is %in.
func (w *shapeWriter) openTest() {
	w.line("define i32 @test() {\nentry:\n  %in = load volatile i32, ptr @input")
}

// openChain starts a @test whose values are %x0, %x1 and so on.
func (w *shapeWriter) openChain() {
	w.openTest()
	w.line("  %x0 = add i32 %in, 0")
}

// closeChain ends @test by returning %x<n>.
func (w *shapeWriter) closeChain(n int) { w.line("  ret i32 %x$1\n}", n) }

// openLoop starts a loop over %i whose body turns %x, at first %in, into %y, and ends in block latch.
func (w *shapeWriter) openLoop(latch string) {
	w.line(`  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %$1]
  %x = phi i32 [%in, %entry], [%y, %$1]`, latch)
}

// closeLoop ends the loop, and @test by returning %y.
func (w *shapeWriter) closeLoop(trips int) {
	w.line(`  %next = add i32 %i, 1
  %more = icmp ult i32 %next, $1
  br i1 %more, label %loop, label %done
done:
  ret i32 %y
}`, trips)
}

// noise scrambles i; distinct 32-bit arguments give distinct results.
func noise(i int) uint32 {
	x := uint32(i+1) * scatter
	return x ^ x>>15
}

// pick returns an arbitrary number below n.
func pick(i, n int) int { return int(noise(i) % uint32(n)) }

func opConstant(i int) uint32 { return noise(i)%9973*2 + 3 }

// op spells the i-th of a series of invertible operations, applied to the value whose name is given in parts.
func op(i int, operand ...any) string {
	return spell("$1 i32 %$2, $3", [...]string{"mul", "xor", "add"}[i%3], fmt.Sprint(operand...), opConstant(i))
}

// step computes what op spells.
func step(i int, x uint32) uint32 {
	c := opConstant(i)
	return [...]uint32{x * c, x ^ c, x + c}[i%3]
}

// steps applies the operations from first up to end to the input.
func steps(first, end int) uint32 {
	x := uint32(shapeInput)
	for i := first; i < end; i++ {
		x = step(i, x)
	}
	return x
}
