package feature

import "testing"

func TestApply(t *testing.T) {
	for list, want := range map[string]Set{
		"":                       Default,
		"+simd128,-bulk-memory":  Default&^(BulkMemory|BulkMemoryOpt) | SIMD128,
		"-bulk-memory-opt":       Default &^ (BulkMemory | BulkMemoryOpt),
		"mvp, +bulk-memory-opt":  BulkMemoryOpt,
		"mvp,reference-types":    ReferenceTypes | CallIndirectOverlong,
		"+tail-call,-tail-call,": Default,
		"mvp,+wide-arithmetic":   WideArithmetic,
	} {
		got, err := Default.Apply(list)
		if got != want || err != nil {
			t.Errorf("%q gives %v, %v; want %v", list, got, err, want)
		}
		if again, err := Set(0).Apply(want.String()); again != want || err != nil {
			t.Errorf("%v parses as %v, %v", want, again, err)
		}
	}
	if _, err := Default.Apply("+simd"); err == nil {
		t.Error("an unknown feature is accepted")
	}
}

func TestStated(t *testing.T) {
	for _, c := range []struct {
		cpu, list string
		want      Set
	}{
		{"", "", Default},
		{"pentium4", "+sse2,-x87", Default},
		{"mvp", "", 0},
		{"mvp", "+bulk-memory,+relaxed-simd", BulkMemory | BulkMemoryOpt | RelaxedSIMD | SIMD128},
		{"generic", "-sign-ext,+tail-call", Default&^SignExt | TailCall},
		{"mvp", "+bulk-memory-opt,-bulk-memory", BulkMemoryOpt},
	} {
		if got := Stated(c.cpu, c.list); got != c.want {
			t.Errorf("%q and %q give %v, want %v", c.cpu, c.list, got, c.want)
		}
	}
}
