package opt_test

// Each file of testdata is a module with comments of two forms:
//
//	; passes: sroa,simplify
//	; @name has|lacks REGEXP
//
// A check is about the global as printed after the passes last named, and may start with
// the name of the rule that it pins. Unless the file says "; not run", every external function
// of scalars must also behave as at -O0. Weak functions stand for code that cannot be seen.

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/opt"
)

var checkLine = regexp.MustCompile(`^; (?:[A-Z]\d )?@(\S+) (has|lacks) (.*)$`)

func TestCases(t *testing.T) {
	files, err := filepath.Glob("testdata/*.ll")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			source, output := string(data), ""
			var before []string
			if !strings.Contains(source, "\n; not run") {
				before = behaviour(t, source, probePromises)
			}
			for line := range strings.SplitSeq(source, "\n") {
				if list, ok := strings.CutPrefix(line, "; passes: "); ok {
					passes := optimized(strings.Split(list, ",")...)
					if output = printed(t, mustRead(t, source, passes)); before != nil {
						compareBehaviour(t, list, before, behaviour(t, source, passes, punishPromises))
					}
				} else if check := checkLine.FindStringSubmatch(line); check != nil {
					code := definition(output, check[1])
					if regexp.MustCompile("(?s)"+check[3]).MatchString(code) != (check[2] == "has") ||
						code == "" && check[3] != "." {
						t.Errorf("%s\n%s", line, code)
					}
				} else if strings.HasPrefix(line, "; @") {
					t.Errorf("malformed check: %s", line)
				}
			}
		})
	}
}

// definition returns the text of a global, with a function's attributes in place.
func definition(module, name string) string {
	name = regexp.QuoteMeta(name)
	code := regexp.MustCompile(`(?ms)^define [^\n]*@` + name + `\(.*?^}|^@` + name + ` = [^\n]*`).FindString(module)
	return regexp.MustCompile(`#\d+`).ReplaceAllStringFunc(code, func(group string) string {
		return regexp.MustCompile(`attributes ` + group + ` = \{ (.*) \}`).FindStringSubmatch(module)[1]
	})
}

const (
	samples     = 40
	undefined   = "undefined"
	scratchPage = 63 // beyond the data and the stack
	scratchSize = 1024
	scratchAt   = scratchPage << 16
)

func compareBehaviour(t *testing.T, passes string, before, after []string) {
	for i, want := range before {
		if want != undefined && after[i] != want {
			t.Errorf("after %s:\n got %.200s\nwant %.200s", passes, after[i], want)
			return
		}
	}
}

// behaviour calls the functions with fixed samples, and describes what each call returns and changes.
func behaviour(t *testing.T, source string, edits ...edit) (calls []string) {
	functions := map[string]*ir.Function{}
	for _, f := range mustRead(t, source).Definitions() {
		if f.Linkage == ir.External && !f.Sig.Variadic && (f.Sig.Result() == ir.Void || isSampled(f.Sig.Result())) &&
			!slices.ContainsFunc(f.Params, func(p *ir.Value) bool {
				return !isSampled(p.Type) || f.ParamPassing(int(p.Imm)) != ir.ByPointer
			}) {
			functions[f.Name] = f
		}
	}
	opts := irwasm.Options{Level: irwasm.O0, Exports: slices.Sorted(maps.Keys(functions))}
	if err := execute(source, opts, func(m *machine) error {
		m.Memory().Grow(scratchPage + 1)
		r := rand.New(rand.NewPCG(1, 2))
		for _, name := range opts.Exports {
			for range samples {
				calls = append(calls, m.sample(r, functions[name]))
			}
		}
		return nil
	}, edits...); err != nil {
		t.Fatal(err)
	}
	return calls
}

func isSampled(t *ir.Type) bool { return t.IsWord() || t == ir.F32 || t == ir.F64 }

func (m *machine) sample(r *rand.Rand, f *ir.Function) string {
	memory, _ := m.Memory().Read(scratchAt, scratchSize)
	for i := range memory {
		memory[i] = byte(r.Uint32())
	}
	var args []uint64
	for _, p := range f.Params {
		args = append(args, sampleArgument(r, f, p))
	}
	clear(m.broken)
	result, err := m.call(f.Name, args...)
	switch t := f.Sig.Result(); {
	case len(m.broken) > 0:
		return undefined
	case err != nil:
		return fmt.Sprintf("@%s%d traps", f.Name, args)
	case t == ir.F64 && math.IsNaN(math.Float64frombits(result)),
		t == ir.F32 && math.IsNaN(float64(math.Float32frombits(uint32(result)))):
		result = math.MaxUint64
	case t != ir.Void:
		result &= t.Mask()
	}
	return fmt.Sprintf("@%s%d = %d, with memory %x", f.Name, args, result, memory)
}

// sampleArgument makes pointers overlap unless they are noalias, and keeps %n and %i from 1 to 9.
func sampleArgument(r *rand.Rand, f *ir.Function, p *ir.Value) uint64 {
	x := pick(r, 0, math.Copysign(0, -1), 1, -2.5, 0.1, 1e38, math.Inf(-1), math.NaN())
	switch name := f.NameOf(p); {
	case p.Type == ir.F32:
		return uint64(math.Float32bits(float32(x)))
	case p.Type == ir.F64:
		return math.Float64bits(x)
	case p.Type == ir.Ptr && f.ObjectOf(p).Fresh:
		return scratchAt + scratchSize/2
	case p.Type == ir.Ptr:
		return scratchAt + pick[uint64](r, 0, 0, 4, 8)
	case name == "n" || name == "i":
		return 1 + r.Uint64N(9)
	}
	sign := uint64(1) << (p.Type.Bits - 1)
	return pick(r, r.Uint64N(12), -r.Uint64N(4), r.Uint64N(130), sign, sign-1, r.Uint64()) & p.Type.Mask()
}

func TestEveryPassHasCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.ll")
	var all []byte
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, data...)
	}
	for _, name := range opt.PassNames() {
		if !regexp.MustCompile(`(?m)^; passes: (.*,)?` + name + `(,|$)`).Match(all) {
			t.Errorf("testdata has no case for the pass %s", name)
		}
	}
}
