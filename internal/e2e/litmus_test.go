package e2e

import (
	"bytes"
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/template"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/runtime"
	"github.com/irwasm/irwasm/runtime/js"
)

var litmusSeed = flag.Uint64("litmus-seed", 1, "choose other litmus programs")

func TestLitmusProgramsHold(t *testing.T) {
	const variants, kinds, patience = 6, 4, 2 * time.Minute
	clang, node := testenv.Tool(t, "clang-22"), testenv.Tool(t, "node")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	random := rand.New(rand.NewPCG(*litmusSeed, 0))
	programs, err := template.New("litmus.c.tmpl").Funcs(template.FuncMap{
		"pick": func(choices ...any) any { return choices[random.IntN(len(choices))] },
	}).ParseFiles("testdata/litmus.c.tmpl")
	check(err)
	var source bytes.Buffer
	check(programs.Execute(&source, variants))

	// LLVM's own optimizer adds attributes that must not be trusted.
	for passes, levels := range map[string][]irwasm.Level{
		"-disable-llvm-passes": {irwasm.O0, irwasm.O1, irwasm.O2, irwasm.Os}, "-O2": {irwasm.O2},
	} {
		compile := exec.Command(clang, "--target=wasm32", "-pthread", "-msimd128", "-w", "-O2", "-Xclang", passes,
			"-c", "-emit-llvm", "-xc", "-", "-o", "-")
		compile.Stdin, compile.Stderr = bytes.NewReader(source.Bytes()), os.Stderr
		bitcode, err := compile.Output()
		check(err)
		for _, level := range levels {
			expect := func(engine, output string, err error) {
				if err != nil || strings.Count(output, " holds\n") != variants*kinds {
					t.Errorf("%s, then %v in %s: %v\n%s", passes, level, engine, err, output)
				}
			}
			options := irwasm.Options{Level: level, SharedMemory: true, Trace: irwasm.Trace{VerifyEach: true}}
			built, err := irwasm.Compile(t.Context(), options, irwasm.Bytes("litmus.bc", bitcode))
			check(err)

			module, err := runtime.Compile(t.Context(), built.Output, runtime.Limits{Time: patience})
			check(err)
			var printed strings.Builder
			err = module.Run(t.Context(), runtime.Config{Stdout: &printed})
			expect("wazero", printed.String(), err)
			check(module.Close())

			bindings, err := js.Generate(built.Output, "a.wasm")
			check(err)
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			run := exec.CommandContext(ctx, node, "--input-type=module", "-e",
				`(await (await import("./a.mjs")).default({ threads: 4 }))._start()`)
			run.Dir = t.TempDir()
			check(os.WriteFile(filepath.Join(run.Dir, "a.wasm"), built.Output, 0o666))
			check(os.WriteFile(filepath.Join(run.Dir, "a.mjs"), bindings.Script, 0o666))
			output, err := run.CombinedOutput()
			cancel()
			expect("V8", string(output), err)
		}
	}
}
