package opt_test

import (
	"strings"
	"testing"

	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/text"
	"github.com/irwasm/irwasm/opt"
)

func mustRead(t *testing.T, source string) *ir.Module {
	t.Helper()
	m, err := text.Parse(new(ir.Sources), "test.ll", []byte(source), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func printed(t *testing.T, m *ir.Module) string {
	t.Helper()
	var out strings.Builder
	if err := text.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// optimized returns a module after the passes or, with none, after the pipeline of -O2.
func optimized(t *testing.T, source string, passes ...string) string {
	t.Helper()
	m := mustRead(t, source)
	cfg := opt.Config{Passes: passes, VerifyEach: true, Pool: parallel.Pool{Workers: 1}}
	if err := opt.Optimize(m, cfg); err != nil {
		t.Fatal(err)
	}
	return printed(t, m)
}
