package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

var (
	linkSeeds     = flag.Int("links", 44, "how many random links to compare with wasm-ld")
	firstLinkSeed = flag.Int("first-link", 1, "the seed of the first")
)

// TestRandomLinks gives wasm-ld each file as an object, and irwasm the same in any form.
func TestRandomLinks(t *testing.T) {
	clang, lld, ar := testenv.Tool(t, "clang-22"), testenv.Tool(t, "wasm-ld-22"), testenv.Tool(t, "llvm-ar-22")
	const batch = 48 // starting clang takes longer than compiling these files
	outcomes := map[string]int{}
	// In these, a comdat decides which members are live, or the optimizer could remove a reference that matters.
	rare := []int{872, 1476, 1832, 4080}
	seeds := slices.Clone(rare)
	for i := range *linkSeeds {
		if seed := *firstLinkSeed + i; !slices.Contains(rare, seed) {
			seeds = append(seeds, seed)
		}
	}
	for some := range slices.Chunk(seeds, batch) {
		dir := workshop{t, t.TempDir()}
		var links []*randomLink
		var sources []string
		for _, seed := range some {
			l := newRandomLink(seed)
			for _, u := range l.units {
				dir.write(u.name+".ll", []byte(u.source))
				sources = append(sources, u.name+".ll")
			}
			links = append(links, l)
		}
		for _, emit := range []string{"-emit-obj", "-emit-llvm-bc"} {
			dir.mustRun(clang, append([]string{"-cc1", "-triple", "wasm32-unknown-unknown", emit}, sources...)...)
		}
		for _, l := range links {
			outcomes[l.compare(dir, lld, ar)]++
		}
	}
	t.Log(outcomes)
}

type workshop struct {
	*testing.T
	dir string
}

func (w workshop) write(name string, data []byte) {
	if err := os.WriteFile(filepath.Join(w.dir, name), data, 0o600); err != nil {
		w.Fatal(err)
	}
}

func (w workshop) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(w.dir, name))
	if err != nil {
		w.Fatal(err)
	}
	return data
}

func (w workshop) run(tool string, args ...string) (string, error) {
	cmd := exec.CommandContext(w.Context(), tool, args...)
	cmd.Dir = w.dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (w workshop) mustRun(tool string, args ...string) {
	if out, err := w.run(tool, args...); err != nil {
		w.Fatalf("%s: %v\n%s", tool, err, out)
	}
}

var refusal = regexp.MustCompile(`(duplicate|undefined) symbol:? (\w+)`)

// compare returns the kind of outcome.
func (l *randomLink) compare(w workshop, lld, ar string) string {
	var ours []irwasm.Input
	var names, theirs []string
	for i, in := range l.inputs {
		var own, objects []string
		for _, u := range in.units {
			if u.compiledByUs {
				result, err := irwasm.CompileObject(w.Context(), irwasm.Options{}, irwasm.Bytes(u.name, []byte(u.source)))
				if err != nil {
					w.Fatal(err)
				}
				w.write(u.name+".o", result.Output)
			}
			own, objects = append(own, u.name+u.form), append(objects, u.name+".o")
		}
		name, theirName := own[0], objects[0]
		if in.isArchive {
			name, theirName = fmt.Sprintf("s%d_%d.a", l.seed, i), fmt.Sprintf("s%d_%d.lld.a", l.seed, i)
			w.archive(theirName, objects)
			if l.chance(0.15) {
				w.mustRun(ar, append([]string{"rcs", name}, own...)...)
			} else {
				w.archive(name, own)
			}
		}
		ours, theirs = append(ours, irwasm.Bytes(name, w.read(name))), append(theirs, theirName)
		names = append(names, fmt.Sprint(name, own))
	}
	opts := irwasm.Options{
		Level: []irwasm.Level{irwasm.O0, irwasm.O2, irwasm.Os}[l.seed%3], Strip: l.seed%2 == 0,
		NoEntry: true, NoLibc: true, Exports: []string{"test"}, Trace: irwasm.Trace{VerifyEach: true},
	}
	result, err := irwasm.Compile(w.Context(), opts, ours...)
	got := fmt.Sprint(err)
	if err == nil {
		got = outcomeOf(result.Output)
	}
	want, err := w.run(lld, append([]string{"--no-entry", "--export=test", "--threads=1", "-o", "lld.wasm"}, theirs...)...)
	if err == nil {
		want = outcomeOf(w.read("lld.wasm"))
	}
	if strings.Contains(want, "PLEASE submit a bug report") {
		return "wasm-ld crashes"
	}
	kind, agree := strings.Fields(want)[0], got == want
	if ourReason := refusal.FindStringSubmatch(got); ourReason != nil {
		kind, agree = ourReason[1], strings.Contains(want, ourReason[1]+" symbol: "+ourReason[2]+"\n")
	}
	if !agree {
		var sources strings.Builder
		for _, u := range l.units {
			fmt.Fprintf(&sources, "; %s\n%s", u.name, u.source)
		}
		w.Errorf("-first-link %d -links 1: from %v\nirwasm gives %s\nwasm-ld gives %s\n%s", l.seed, names, got, want, &sources)
	}
	return kind
}

func (w workshop) archive(name string, members []string) {
	var contents [][]byte
	for _, m := range members {
		contents = append(contents, w.read(m))
	}
	w.write(name, plainArchive(contents...))
}

func outcomeOf(module []byte) string {
	result, err := engines.Wazero.Test(module, time.Minute)
	if err != nil {
		return "trap"
	}
	return fmt.Sprint("result ", result.Value)
}

// A randomLink is 2 to 6 inputs, one of which has @test. Each definition and constructor
// mixes a number of its own into the result, and calls only symbols that come after its own.
type randomLink struct {
	*rand.Rand
	seed   int
	inputs []linkInput
	units  []*linkUnit
}

type linkInput struct {
	isArchive bool
	units     []*linkUnit
}

type linkUnit struct {
	name, form, source string
	compiledByUs       bool
}

// A linkSymbol is a function without parameters, a variable, or a function that an instruction calls.
type linkSymbol struct {
	name, params, result string
	use                  string // the instruction that calls it
}

var linkSymbols = []linkSymbol{
	{name: "f0", result: "i32"},
	{name: "f1", result: "i32"},
	{"fmod", "double, double", "double", "frem double %x, %x"},
	{name: "f2", result: "i32"},
	{"__udivti3", "i128, i128", "i128", "udiv i128 %w, %v"},
	{name: "f3", result: "i32"},
	{"sin", "double", "double", "call double @llvm.sin.f64(double %x)"},
	{name: "f4", result: "i32"},
	{name: "d0"},
	{name: "d1"},
}

func (l *randomLink) chance(p float64) bool { return l.Float64() < p }

func newRandomLink(seed int) *randomLink {
	l := &randomLink{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), seed: seed}
	count := 1 + l.IntN(5)
	main := l.IntN(count)
	for i := range count {
		in, members := linkInput{isArchive: i != main && l.chance(0.5)}, 1
		if in.isArchive {
			members += l.IntN(3)
		}
		for range members {
			defined := slices.DeleteFunc(l.Perm(len(linkSymbols)), func(int) bool { return l.chance(0.75) })
			in.units = append(in.units, l.newUnit(defined, i == main, in.isArchive))
		}
		l.inputs = append(l.inputs, in)
	}
	// Without this archive, few would link. irwasm always has a __udivti3.
	rest := linkInput{isArchive: true}
	for i, s := range linkSymbols {
		if s.name == "__udivti3" || l.chance(0.95) {
			rest.units = append(rest.units, l.newUnit([]int{i}, false, true))
		}
	}
	l.inputs = slices.Insert(l.inputs, min(l.IntN(3*count), count), rest)
	return l
}

// A unitWriter writes the IR of one file.
type unitWriter struct {
	*randomLink
	strings.Builder
	linkage        map[string]string // of what it defines
	declared, kept []string
	constructors   []string
}

func (l *randomLink) newUnit(defined []int, isMain, isMember bool) *linkUnit {
	w := &unitWriter{randomLink: l, linkage: map[string]string{}}
	for _, i := range defined {
		s := linkSymbols[i]
		w.linkage[s.name] = []string{"", "", "weak", "weak", "weak", "linkonce", "comdat", "comdat", "internal"}[l.IntN(9)]
		if len(defined) == 1 && isMember || s.use != "" && w.linkage[s.name] == "internal" {
			// LLVM itself takes a static function for the library's.
			w.linkage[s.name] = []string{"", "weak"}[l.IntN(2)]
		}
	}
	for _, i := range defined {
		w.define(i)
	}
	for range l.IntN(4) - 1 {
		w.constructor("")
	}
	if !isMember && (isMain || l.chance(0.5)) {
		w.printf("@hook = internal global i32 %d, section \"hooks\"", l.Int32())
		w.kept = append(w.kept, "ptr @hook")
	}
	if isMain {
		w.main()
	} else {
		w.printf("@seen = external global i32\n@float = external global double\n@wide = external global i128")
	}
	w.printf("%s", strings.Join(w.declared, "\n"))
	w.array("llvm.global_ctors", "{ i32, ptr, ptr }", w.constructors, "")
	w.array("llvm.used", "ptr", w.kept, `, section "llvm.metadata"`)

	u := &linkUnit{name: fmt.Sprintf("s%d_u%d", l.seed, len(l.units)), source: w.String()}
	u.form = []string{".ll", ".bc", ".o"}[l.IntN(3)]
	u.compiledByUs = u.form == ".o" && l.chance(0.25)
	l.units = append(l.units, u)
	return u
}

func (w *unitWriter) printf(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *unitWriter) array(name, element string, items []string, suffix string) {
	if len(items) > 0 {
		w.printf("@%s = appending global [%d x %s] [%s]%s", name, len(items), element, strings.Join(items, ", "), suffix)
	}
}

func (w *unitWriter) define(i int) {
	s := linkSymbols[i]
	linkage, comdat := w.linkage[s.name], ""
	if linkage == "comdat" {
		linkage, comdat = []string{"linkonce", "weak", ""}[w.IntN(3)], "comdat($"+s.name+")"
		w.printf("$%s = comdat any", s.name)
		if w.chance(0.4) {
			w.constructor(comdat)
		}
	}
	if s.result == "" {
		w.printf("@%s = %s global i32 %d%s", s.name, linkage, w.Int32(), strings.Replace(comdat, "comdat", ", comdat", 1))
		return
	}
	w.printf("define %s %s @%s(%s) %s {", linkage, s.result, s.name, s.params, comdat)
	switch sum := w.mix(i+1, w.IntN(3)); s.result {
	case "i32":
		w.printf("ret i32 %s\n}", sum)
	case "i128":
		w.printf("%%r = zext i32 %s to i128\nret i128 %%r\n}", sum)
	default:
		w.printf("%%r = sitofp i32 %s to double\nret double %%r\n}", sum)
	}
}

func (w *unitWriter) constructor(comdat string) {
	name := fmt.Sprint("@init", len(w.constructors))
	w.printf("define internal void %s() %s {", name, comdat)
	sum := w.mix(0, w.IntN(3)/2)
	w.printf("%%old = load volatile i32, ptr @seen\n%%more = mul i32 %%old, 31\n%%new = add i32 %%more, %s", sum)
	w.printf("store volatile i32 %%new, ptr @seen\nret void\n}")
	priority := []int{200, 65535, 65535, 65535}[w.IntN(4)]
	w.constructors = append(w.constructors, fmt.Sprintf("{ i32, ptr, ptr } { i32 %d, ptr %s, ptr null }", priority, name))
}

func (w *unitWriter) main() {
	w.printf(`@seen = global i32 0
@float = global double 2.5
@wide = global i128 -3
@__start_hooks = external global i32
@__stop_hooks = external global i32
define i32 @test() {`)
	sum := w.mix(0, 2+w.IntN(3))
	w.printf(`%%seen = load volatile i32, ptr @seen
%%both = xor i32 %%seen, %s
br label %%first
first:
br label %%loop
loop:
%%at = phi ptr [@__start_hooks, %%first], [%%next, %%loop]
%%before = phi i32 [%%both, %%first], [%%after, %%loop]
%%entry = load volatile i32, ptr %%at
%%scaled = mul i32 %%before, 31
%%after = add i32 %%scaled, %%entry
%%next = getelementptr i32, ptr %%at, i32 1
%%done = icmp eq ptr %%next, @__stop_hooks
br i1 %%done, label %%end, label %%loop
end:
ret i32 %%after
}`, sum)
}

// mix writes code that combines a random number with the values of some symbols from the given one on.
func (w *unitWriter) mix(from, count int) (sum string) {
	sum = fmt.Sprint(w.Int32())
	for n := range count {
		s, step := linkSymbols[from+w.IntN(len(linkSymbols)-from)], ""
		switch {
		case s.result == "double":
			step = "%x = load volatile double, ptr @float\n%y = " + s.use + "\n%value = fptosi double %y to i32"
		case s.result == "i128":
			step = "%w = load volatile i128, ptr @wide\n%v = load volatile i128, ptr @wide\n" +
				"%y = " + s.use + "\n%value = trunc i128 %y to i32"
		case w.declare(s) == "extern_weak":
			step = "%there = icmp ne ptr @" + s.name + ", null\n%value = zext i1 %there to i32"
		case s.result == "":
			step = "%value = load volatile i32, ptr @" + s.name
		default:
			step = "%value = call i32 @" + s.name + "()"
		}
		step += "\n%scaled = mul i32 SUM, 31\n%sum = add i32 %scaled, %value"
		w.printf("%s", strings.NewReplacer("%", fmt.Sprintf("%%n%d", n), "SUM", sum).Replace(step))
		sum = fmt.Sprintf("%%n%dsum", n)
	}
	return sum
}

// declare returns the linkage of s in this file.
func (w *unitWriter) declare(s linkSymbol) string {
	if _, known := w.linkage[s.name]; !known {
		linkage := []string{"external", "external", "external", "extern_weak"}[w.IntN(4)]
		if w.linkage[s.name] = linkage; s.result == "" {
			w.declared = append(w.declared, fmt.Sprintf("@%s = %s global i32", s.name, linkage))
		} else {
			w.declared = append(w.declared, fmt.Sprintf("declare %s i32 @%s()", linkage, s.name))
		}
	}
	return w.linkage[s.name]
}
