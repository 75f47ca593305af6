// Package wasmtest compiles LLVM IR and runs it inside a Go test.
//
//	p := wasmtest.Compile(t, irwasm.Options{}, irwasm.IR(llir.Module(m)))
//	if got := p.Run(); got != "hello\n" {
//		t.Errorf("got %q", got)
//	}
//
// Whatever goes wrong fails the test, and all is freed when the test ends.
package wasmtest

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/runtime"
)

// timeLimit ends an endless loop with an error, well before go test gives up on all tests.
const timeLimit = time.Minute

// A Program is a compiled module that belongs to one test, and to its goroutine.
type Program struct {
	// Config is what the program sees of the world. It counts for each Run, and up to the first Call.
	Config runtime.Config
	// Module is for tests that expect a trap or an exit status, or that need several instances.
	Module *runtime.Module

	t        testing.TB
	instance *runtime.Instance
}

// Compile compiles the inputs, and logs any warnings. To call functions instead
// of running main, set NoEntry in opts, and either Exports or ExportAll.
func Compile(t testing.TB, opts irwasm.Options, inputs ...irwasm.Input) *Program {
	t.Helper()
	result, err := irwasm.Compile(t.Context(), opts, inputs...)
	if err != nil {
		t.Fatalf("compiling: %v", err)
	}
	for _, warning := range result.Warnings {
		t.Logf("warning: %v", warning)
	}
	module, err := runtime.CompileCached(t.Context(), result.Output, runtime.Limits{Time: timeLimit})
	if err != nil {
		t.Fatalf("loading the module: %v", err)
	}
	t.Cleanup(func() {
		if err := module.Close(); err != nil {
			t.Errorf("closing the module: %v", err)
		}
	})
	return &Program{Module: module, t: t}
}

// Run runs main in a new instance, and returns its standard output. The arguments
// follow those in Config.Args. A trap, or an exit status other than 0, fails the test.
func (p *Program) Run(args ...string) string {
	p.t.Helper()
	var stdout strings.Builder
	config := p.config()
	if len(config.Args) == 0 {
		config.Args = []string{"main"}
	}
	config.Args, config.Stdout = slices.Concat(config.Args, args), &stdout
	if p.Config.Stdout != nil {
		config.Stdout = io.MultiWriter(&stdout, p.Config.Stdout)
	}
	if err := p.Module.Run(p.t.Context(), config); err != nil {
		p.t.Fatalf("running: %v\noutput so far: %q", err, stdout.String())
	}
	return stdout.String()
}

// Call calls an exported function as [runtime.Instance.Call] does, and fails the test
// if that fails. All calls share one instance.
func (p *Program) Call(name string, args ...any) any {
	p.t.Helper()
	if p.instance == nil {
		instance, err := p.Module.Instantiate(p.t.Context(), p.config())
		if err != nil {
			p.t.Fatalf("instantiating: %v", err)
		}
		p.instance = instance
	}
	result, err := p.instance.Call(name, args...)
	if err != nil {
		p.t.Fatalf("calling %s: %v", name, err)
	}
	return result
}

// config sends the output that has nowhere else to go to the test's log.
func (p *Program) config() runtime.Config {
	config := p.Config
	if config.Stdout == nil {
		config.Stdout = p.t.Output()
	}
	if config.Stderr == nil {
		config.Stderr = p.t.Output()
	}
	return config
}
