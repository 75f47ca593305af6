package wasm32_test

// This file generates C signatures, and shows that callers and callees work
// together when clang compiles one side and irwasm the other.

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const signatureCount = 2000

// A cType is a C type with one value of it.
type cType struct {
	name        string
	initializer string
	leaves      []cLeaf
	promotes    bool // and so cannot be named in va_arg
	// realigned says that an attribute changes the alignment of it or of a part. Where such a
	// record is passed as nothing or as one scalar, clang's va_arg disagrees with its own calls.
	realigned bool
}

// A cLeaf is a scalar inside a value: the path to it and what it holds.
type cLeaf struct{ path, value string }

type cGenerator struct {
	*rand.Rand
	typedefs strings.Builder
	records  int
}

var cScalars = []struct {
	name     string
	promotes bool
}{
	{"_Bool", true}, {"signed char", true}, {"unsigned char", true}, {"short", true},
	{"unsigned short", true}, {"float", true},
	{"int", false}, {"long long", false}, {"double", false}, {"char *", false}, {"__int128", false},
	{"long double", false},
}

func (g *cGenerator) scalar() cType {
	s := cScalars[g.IntN(len(cScalars))]
	value := fmt.Sprintf("(%s)%#xull", s.name, g.Uint64())
	switch s.name {
	case "_Bool":
		value = fmt.Sprint(g.IntN(2))
	case "char *":
		value = fmt.Sprintf("(char *)%#x", g.Uint32())
	case "__int128":
		value = fmt.Sprintf("(%s << 63 ^ %#xull)", value, g.Uint64())
	}
	return cType{s.name, value, []cLeaf{{"", value}}, s.promotes, false}
}

// record makes a struct or union, which may be empty, nested, packed or over-aligned.
func (g *cGenerator) record(depth int) cType {
	var t cType
	var fields, initializers []string
	isUnion := g.IntN(5) == 0
	for i := range []int{0, 1, 1, 1, 2, 2, 3}[g.IntN(7)] {
		field, name := g.any(depth+1), fmt.Sprint("f", i)
		declarator, path, initializer := name, "."+name, field.initializer
		if g.IntN(6) == 0 {
			declarator, path, initializer = fmt.Sprintf("%s[%d]", name, 1+g.IntN(2)), path+"[0]", "{"+initializer+"}"
		}
		t.realigned = t.realigned || field.realigned
		fields = append(fields, field.name+" "+declarator+";")
		if i == 0 || !isUnion {
			initializers = append(initializers, initializer)
			for _, leaf := range field.leaves {
				t.leaves = append(t.leaves, cLeaf{path + leaf.path, leaf.value})
			}
		}
	}
	keyword := "struct"
	if isUnion {
		keyword = "union"
	}
	attribute := []string{"", "", "", "", "", "packed", "aligned(16)", "aligned(64)"}[g.IntN(8)]
	t.realigned = t.realigned || attribute != ""
	g.records++
	t.name, t.initializer = fmt.Sprint("T", g.records), "{"+strings.Join(initializers, ", ")+"}"
	fmt.Fprintf(&g.typedefs, "typedef %s __attribute__((%s)) { %s } %s;\n", keyword, attribute,
		strings.Join(fields, " "), t.name)
	return t
}

func (g *cGenerator) any(depth int) cType {
	if g.IntN(3+2*depth) == 0 {
		return g.record(depth)
	}
	return g.scalar()
}

// differs returns an expression that is true unless the variable holds the value of t.
func (t cType) differs(variable string) string {
	terms := []string{"0"}
	for _, leaf := range t.leaves {
		terms = append(terms, fmt.Sprintf("(%s%s != %s)", variable, leaf.path, leaf.value))
	}
	return strings.Join(terms, " | ")
}

// argument declares the value in the caller and returns the expression to pass.
// A narrow integer is cut from a wider one, so that it has upper bits to lose.
func (t cType) argument(setup *strings.Builder, name string) string {
	if wide, ok := strings.CutPrefix(t.initializer, "("+t.name+")"); ok && t.promotes && t.name != "float" {
		fmt.Fprintf(setup, "volatile unsigned %s = (unsigned)%s; ", name, wide)
		return fmt.Sprintf("(%s)%s", t.name, name)
	}
	fmt.Fprintf(setup, "static %s %s = %s; ", t.name, name, t.initializer)
	return name
}

// signature appends the callee and the caller of the n-th signature.
func (g *cGenerator) signature(n int, callees, callers *strings.Builder) {
	var params, args []string
	var setup, body strings.Builder
	fixed, variadic := g.IntN(4), 0
	if g.IntN(4) == 0 {
		fixed, variadic = fixed+1, 1+g.IntN(3)
	}
	for i := range fixed + variadic {
		t, name := g.any(0), fmt.Sprint("a", i)
		for variadic > 0 && i >= fixed-1 && (t.promotes || t.realigned && len(t.leaves) < 2) {
			t = g.any(0)
		}
		args = append(args, t.argument(&setup, name))
		if i < fixed {
			params = append(params, t.name+" "+name)
		} else {
			if i == fixed {
				fmt.Fprintf(&body, "va_list list; va_start(list, a%d); ", i-1)
			}
			fmt.Fprintf(&body, "%[1]s %[2]s = va_arg(list, %[1]s); ", t.name, name)
		}
		fmt.Fprintf(&body, "bad |= %s; ", t.differs(name))
		if strings.HasPrefix(t.name, "T") && len(t.leaves) > 0 { // the second call shows whether this was a copy
			fmt.Fprintf(&body, "*(volatile char *)&%s ^= 1; ", name)
		}
	}
	if variadic > 0 {
		params = append(params, "...")
	}
	result := g.any(0)
	prototype := fmt.Sprintf("%s f%d(%s)", result.name, n, strings.Join(params, ", "))
	returned := result.argument(&body, "r")
	fmt.Fprintf(callees, "%s { %sreturn %s; }\n", prototype, &body, returned)
	fmt.Fprintf(callers, "%s;\nvoid call%d(void) { %s%s r = f%[2]d(%[5]s); bad |= %[6]s; }\n",
		prototype, n, &setup, result.name, strings.Join(args, ", "), result.differs("r"))
}

// generateC returns two files. The callers' test returns the number of a signature that fails, or 0.
func generateC(seed uint64, count int) (callees, callers string) {
	g := cGenerator{Rand: rand.New(rand.NewPCG(seed, 0))}
	var definitions, calls, table strings.Builder
	for n := 1; n <= count; n++ {
		g.signature(n, &definitions, &calls)
		fmt.Fprintf(&table, "call%d, ", n)
	}
	header := "#include <stdarg.h>\nextern int bad;\n" + g.typedefs.String()
	return header + definitions.String(), header + calls.String() + fmt.Sprintf(`
		int bad;
		void (*calls[])(void) = {%s};
		int test(void) {
			for (int n = 0; n < %d; n++) {
				calls[n]();
				calls[n]();
				if (bad) return n + 1;
			}
			return 0;
		}`, &table, count)
}

func TestSignaturesAgreeWithClang(t *testing.T) {
	callees, callers := generateC(1, signatureCount)
	for name, sides := range map[string][2]string{
		"our callers": {callers, callees}, "our callees": {callees, callers},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			flags := []string{"--target=wasm32", "-std=c23", "-w", "-xc", "-", "-o", "-"}
			ours := tool(t, sides[0], "clang-22", append(flags, "-S", "-emit-llvm")...)
			// Only optimized code relies on extensions and alignment.
			theirs := tool(t, sides[1], "clang-22", append(flags, "-c", "-O1", "-Xclang", "-disable-llvm-passes")...)
			n, err := callTest(t, lower(t, parse(t, string(ours)), configs["private"]), object(t, theirs))
			must(t, err)
			if n != 0 {
				_, rest, _ := strings.Cut(callees, fmt.Sprintf(" f%d(", n))
				t.Errorf("signature %d fails: f(%s", n, rest[:strings.IndexByte(rest, '\n')])
			}
		})
	}
}
