package e2e

import (
	"bytes"
	"testing"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

// At these sizes the shapes pass the bounds that keep the compiler linear, so its fallbacks run.
func TestShapesPastTheBounds(t *testing.T) {
	sizes := map[string]int{
		"setjmps": 150, "always_chain": 200, "early_exits": 400, "state_machine": 400,
		"tbaa_chain": 600, "computed_gotos": 400, "alias_chain": 100, "wide_join": 300,
	}
	for _, shape := range corpus.Shapes() {
		if sizes[shape.Name] == 0 {
			continue
		}
		t.Run(shape.Name, func(t *testing.T) {
			t.Parallel()
			source, want := shape.Generate(sizes[shape.Name])
			options := irwasm.Options{NoEntry: true, Exports: []string{"test"}}
			optimized, err := irwasm.Optimize(t.Context(), options, irwasm.Bytes("shape.ll", []byte(source)))
			if err != nil {
				t.Fatal(err)
			}
			if operands := bytes.Count(optimized.Output, []byte("[ ")); operands > 80000 {
				t.Errorf("there are %d phi operands", operands)
			}
			for _, options.Level = range []irwasm.Level{irwasm.O0, irwasm.O2} {
				built, err := irwasm.Compile(t.Context(), options, irwasm.Bytes("shape.ll", []byte(source)))
				if err != nil {
					t.Fatal(err)
				}
				if got, err := engines.Wazero.Test(built.Output, time.Minute); err != nil || got.Value != want {
					t.Errorf("at level %d: got %d, %v; want %d", options.Level, got.Value, err, want)
				}
			}
		})
	}
}
