package unwind_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

const timeout = time.Minute

var levels = []irwasm.Level{irwasm.O0, irwasm.O1, irwasm.Os, irwasm.O2}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return string(data)
}

func input(source string) irwasm.Input { return irwasm.Bytes("test.ll", []byte(source)) }

func compile(t *testing.T, opts irwasm.Options, inputs ...irwasm.Input) []byte {
	t.Helper()
	opts.Trace.VerifyEach = true
	result, err := irwasm.Compile(t.Context(), opts, inputs...)
	must(t, err)
	return result.Output
}

func optimize(t *testing.T, in irwasm.Input) string {
	t.Helper()
	result, err := irwasm.Optimize(t.Context(), irwasm.Options{Trace: irwasm.Trace{VerifyEach: true}}, in)
	must(t, err)
	return string(result.Output)
}

// tool returns what an outside program prints for an input.
func tool(t *testing.T, stdin, name string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(testenv.Tool(t, name), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewBufferString(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", name, err, &stderr)
	}
	return out
}

// toRun gives Node, which is slow to start, only the last of several builds of one program.
func toRun(engine engines.Engine, modules [][]byte) [][]byte {
	if engine == engines.Node {
		return modules[len(modules)-1:]
	}
	return modules
}

// inEachEngine runs a subtest for wazero, and one for Node if it is there.
func inEachEngine(t *testing.T, test func(*testing.T, engines.Engine)) {
	t.Helper()
	t.Run("wazero", func(t *testing.T) { test(t, engines.Wazero) })
	t.Run("node", func(t *testing.T) {
		probe := "process.stdout.write(String(parseInt(process.versions.node) >= 24))"
		if string(tool(t, "", "node", "-e", probe)) != "true" {
			testenv.Missing(t, "Node 24, which runs try_table,")
		}
		test(t, engines.Node)
	})
}
