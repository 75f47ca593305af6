package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

var levelsByFlag = map[string]irwasm.Level{"O0": irwasm.O0, "O1": irwasm.O1, "O2": irwasm.O2, "Os": irwasm.Os}

// forEachCase runs a subtest for each file that matches the pattern.
func forEachCase(t *testing.T, pattern string, check func(t *testing.T, source []byte)) {
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			check(t, source)
		})
	}
}

// expectAtEveryLevel checks what @test returns in both engines, and that workers do not change the module.
func expectAtEveryLevel(t *testing.T, want int32, inputs ...irwasm.Input) {
	ran := map[string]bool{} // small cases are often the same module at several levels
	for name, level := range levelsByFlag {
		var modules [2][]byte
		for i := range modules {
			result, err := irwasm.Compile(t.Context(), irwasm.Options{
				Level: level, Workers: i + 1, NoEntry: true, Exports: []string{"test"},
				Trace: irwasm.Trace{VerifyEach: true},
			}, inputs...)
			if err != nil {
				t.Fatalf("-%s: %v", name, err)
			}
			modules[i] = result.Output
		}
		if !bytes.Equal(modules[0], modules[1]) {
			t.Errorf("at -%s, one and two workers give different modules", name)
		}
		if ran[string(modules[0])] {
			continue
		}
		ran[string(modules[0])] = true
		for _, engine := range []engines.Engine{engines.Wazero, engines.Node} {
			t.Run(name+"/"+string(engine), func(t *testing.T) {
				if engine == engines.Node {
					testenv.Tool(t, "node")
				}
				if result, err := engine.Test(modules[0], time.Minute); err != nil || result.Value != want {
					t.Errorf("got %d, %v; want %d", result.Value, err, want)
				}
			})
		}
	}
}

func TestRunCases(t *testing.T) {
	forEachCase(t, "testdata/run/*.ll", func(t *testing.T, source []byte) {
		var want int32
		if _, err := fmt.Sscanf(string(source), "; expect: %d", &want); err != nil {
			t.Fatal("line 1 must be `; expect: N`:", err)
		}
		expectAtEveryLevel(t, want, irwasm.Bytes("case.ll", source))
	})
}
