package e2e

import (
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

// BenchmarkCompile is for profiling.
func BenchmarkCompile(b *testing.B) {
	testenv.Tool(b, "clang-22")
	programs, err := corpus.Open()
	if err != nil {
		b.Fatal(err)
	}
	for name, level := range map[string]irwasm.Level{"O0": irwasm.O0, "O2": irwasm.O2} {
		for _, program := range programs.Benchmarks() {
			b.Run(name+"/"+program.Name, func(b *testing.B) {
				path, err := program.IR()
				if err != nil {
					b.Fatal(err)
				}
				opts := irwasm.Options{Level: level, Sysroot: "/usr", Libraries: []string{"c++", "c++abi"}, Strip: true}
				b.ReportAllocs()
				for b.Loop() {
					if _, err := irwasm.Compile(b.Context(), opts, irwasm.File(path)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
