package opt_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/opt"
)

var (
	firstSeed   = flag.Int("seed", 1, "the first seed of the random programs")
	seedCount   = flag.Int("seeds", 8, "how many random programs each test makes")
	keepIn      = flag.String("keep", "", "a `directory` for the random programs that fail")
	throughLLVM = flag.Bool("llvm", false, "also have opt-22 optimize what we make of the random programs")
)

// randomSequences is how many random orders of passes each program goes through.
const randomSequences = 8

func forSeeds(t *testing.T, check func(*testing.T, *rand.Rand)) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { check(t, rand.New(rand.NewPCG(uint64(seed), 0))) })
	}
}

// passLists returns each pass alone, and some random sequences that start with the given passes.
func passLists(r *rand.Rand, start ...string) (lists [][]string) {
	names := opt.PassNames()
	for _, name := range names {
		lists = append(lists, []string{name})
	}
	for range randomSequences {
		list := append([]string(nil), start...)
		for range 2 + r.IntN(24) {
			list = append(list,
				pick(r, pick(r, names...), pick(r, names...), pick(r, "sroa", "simplify", "cfg", "infer")))
		}
		lists = append(lists, list)
	}
	return lists
}

// A trial compares builds of a program whose @test returns a checksum.
type trial struct {
	*testing.T
	source string
	want   uint64
}

var exportTest = irwasm.Options{Level: irwasm.O0, Exports: []string{"test"}}

// newTrial runs the program unoptimized, and drops the promises that it breaks.
func newTrial(t *testing.T, source string) *trial {
	c := &trial{T: t, source: source}
	t.Cleanup(func() {
		if t.Failed() && *keepIn != "" {
			name := strings.ReplaceAll(t.Name(), "/", "-") + ".ll"
			if err := os.WriteFile(filepath.Join(*keepIn, name), []byte(c.source), 0o666); err != nil {
				t.Error(err)
			}
		}
	})
	if err := execute(source, exportTest, func(m *machine) (err error) {
		c.want, err = m.call("test")
		c.source = printed(t, mustRead(t, source, withoutPromises(m.broken)))
		return err
	}, probePromises); err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *trial) expect(what, source string, opts irwasm.Options, edits ...edit) {
	c.Helper()
	if err := execute(source, opts, func(m *machine) error {
		got, err := m.call("test")
		if err == nil && got != c.want {
			err = fmt.Errorf("got %d, want %d", int32(got), int32(c.want))
		}
		return err
	}, edits...); err != nil {
		c.Fatalf("%s: %v", what, err)
	}
}

// expectLevels checks the whole compiler at each level, and the flags that the optimizer leaves.
func (c *trial) expectLevels(exportAll bool) {
	for name, level := range map[string]irwasm.Level{"-O1": irwasm.O1, "-O2": irwasm.O2, "-Os": irwasm.Os} {
		c.expect(name, c.source, irwasm.Options{Level: level, Exports: exportTest.Exports, ExportAll: exportAll})
	}
	c.expect("the promises of -O2", c.source, exportTest, optimized(), punishPromises)
	if *throughLLVM {
		llvm := exec.Command(testenv.Tool(c, "opt-22"), "-O2", "-S")
		llvm.Stdin = strings.NewReader(printed(c.T, mustRead(c.T, c.source, optimized())))
		out, err := llvm.CombinedOutput()
		if err != nil {
			c.Fatalf("opt-22: %v\n%s", err, out)
		}
		c.expect("-O2 and then LLVM", string(out), exportTest)
	}
}

func TestRandomCode(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *rand.Rand) {
		c := newTrial(t, randomCode(r))
		if r.IntN(4) > 0 { // the generator keeps variables in memory, and most passes want phis
			c.source = printed(t, mustRead(t, c.source, optimized("sroa")))
		}
		for _, passes := range passLists(r, "globals", "infer", "noalias-args") {
			c.expect("--passes "+strings.Join(passes, ","), c.source, exportTest, optimized(passes...), punishPromises)
		}
		c.expectLevels(r.IntN(2) == 0)
	})
}

func TestRandomCalls(t *testing.T) {
	forSeeds(t, func(t *testing.T, r *rand.Rand) {
		c := newTrial(t, randomCalls(r))
		opts := irwasm.Options{Exports: exportTest.Exports, ExportAll: r.IntN(2) == 0}
		for _, opts.Trace.Passes = range passLists(r, "infer", "noalias-args") {
			c.expect("--passes "+strings.Join(opts.Trace.Passes, ","), c.source, opts)
		}
		c.expectLevels(opts.ExportAll)
	})
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// A writer builds the text of one function.
type writer struct {
	r           *rand.Rand
	entry, body strings.Builder // the entry has the allocas
	names       int
}

func (w *writer) oneIn(n int) bool { return w.r.IntN(n) == 0 }

// maybe returns the word or, as often, nothing.
func (w *writer) maybe(word string) string { return pick(w.r, word, "") }

func (w *writer) fresh(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *writer) do(format string, args ...any) { fmt.Fprintf(&w.body, "  "+format+"\n", args...) }

func (w *writer) let(format string, args ...any) string {
	name := w.fresh("%v")
	w.do("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (w *writer) alloca(t string) string {
	name := w.fresh("%a")
	fmt.Fprintf(&w.entry, "  %s = alloca %s, align 8\n", name, t)
	return name
}

func (w *writer) label(name string) { fmt.Fprintf(&w.body, "%s:\n", name) }

func (w *writer) jump(to string) { w.do("br label %%%s", to) }

func (w *writer) branch(cond, yes, no string) {
	hint := ""
	if w.oneIn(5) {
		hint = fmt.Sprintf(`, !prof !{!"branch_weights", %s}`, pick(w.r, "i32 1, i32 2000", "i32 2000, i32 1"))
	}
	w.do("br i1 %s, label %%%s, label %%%s%s", cond, yes, no, hint)
}

// guarded makes a call of an i32 function an invoke. If that unwinds, caught gets the exception and must end the block.
func (w *writer) guarded(call string, caught func(exception string)) string {
	pad, normal := w.fresh("pad"), w.fresh("normal")
	result := w.let("invoke %s to label %%%s unwind label %%%s", call, normal, pad)
	w.label(pad)
	caught(w.let("landingpad {ptr, i32} catch ptr null"))
	w.label(normal)
	return result
}

// mix folds an i32 into the checksum that total points at.
func (w *writer) mix(total, x string) {
	product := w.let("mul i32 %s, 16777619", w.let("load i32, ptr %s", total))
	sum := w.let("add i32 %s, %s", product, x)
	w.do("store i32 %s, ptr %s", w.let("call i32 @llvm.fshl.i32(i32 %s, i32 %[1]s, i32 7)", sum), total)
}

func (w *writer) finish(header string) string {
	return fmt.Sprintf("define %s {\n%s%s}\n", header, &w.entry, &w.body)
}

// randomWords returns an initializer for an array of n i32.
func randomWords(r *rand.Rand, n int) string {
	words := make([]string, n)
	for i := range words {
		words[i] = fmt.Sprint("i32 ", int32(r.Uint32())>>r.IntN(32))
	}
	return fmt.Sprintf("[%d x i32] [%s]", n, strings.Join(words, ", "))
}
