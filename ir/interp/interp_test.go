package interp_test

// Each file of testdata is a module. A comment of the form
//
//	; @name: REGEXP
//
// runs a function without parameters. The pattern must match "= " and its result, or the message that it stops with.
// "@name (all):" and "@name (one):" do so in the modes AllChoices and OneChoice.

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/irwasm/irwasm/ir"
	"github.com/irwasm/irwasm/ir/interp"
	"github.com/irwasm/irwasm/ir/text"
)

var (
	checkLine = regexp.MustCompile(`(?m)^; @(\w+)(?: \((all|one)\))?: (.*)$`)
	modes     = map[string]interp.Mode{"": interp.Diagnose, "all": interp.AllChoices, "one": interp.OneChoice}
)

func parse(t *testing.T, source string) *ir.Module {
	m, err := text.Parse(new(ir.Sources), "test.ll", []byte(source), text.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func run(ctx context.Context, m *ir.Module, name string, cfg interp.Config) (interp.Value, error) {
	machine, err := interp.New(m, cfg)
	if err != nil {
		return interp.Value{}, err
	}
	return machine.Call(ctx, m.Lookup(name).Func)
}

func TestCases(t *testing.T) {
	files, err := filepath.Glob("testdata/*.ll")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		m := parse(t, string(source))
		for _, check := range checkLine.FindAllStringSubmatch(string(source), -1) {
			result, err := run(t.Context(), m, check[1], interp.Config{Mode: modes[check[2]]})
			got := "= " + result.String()
			if err != nil {
				got = err.Error()
			}
			if !regexp.MustCompile(check[3]).MatchString(got) {
				t.Errorf("%s: %s\n\tgot %s", file, check[0], got)
			}
		}
	}
}

func TestStopNamesItsPlaces(t *testing.T) {
	m := parse(t, `define i1 @make() {
  %sum = add nuw i8 255, 1
  %zero = icmp eq i8 %sum, 0
  ret i1 %zero
}
define void @use(i1 %c) {
  br i1 %c, label %done, label %done
done:
  ret void
}
define void @test() {
  %c = call i1 @make()
  call void @use(i1 %c)
  ret void
}`)
	_, err := run(t.Context(), m, "test", interp.Config{})
	var stop *interp.Stop
	if !errors.As(err, &stop) || stop.Reason != interp.Undefined || len(stop.Stack) != 2 {
		t.Fatalf("got %#v", err)
	}
	for pos, want := range map[ir.Pos]int{stop.Origin: 2, stop.Stack[0].Pos: 7, stop.Stack[1].Pos: 13} {
		if line := m.Sources.Errorf(pos, "").Line; line != want {
			t.Errorf("got line %d, want %d", line, want)
		}
	}
}

func TestLimits(t *testing.T) {
	m := parse(t, `
define void @count() {
  br label %loop
loop:
  %i = phi i64 [ 0, %0 ], [ %next, %loop ]
  %next = add i64 %i, 1
  br label %loop
}
define void @recurse() {
  call void @recurse()
  ret void
}
define void @allocate() {
  %p = alloca [1000000000 x i8]
  ret void
}`)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx   context.Context
		name  string
		steps int
	}{{t.Context(), "count", 1000}, {cancelled, "count", 0}, {t.Context(), "recurse", 0}, {t.Context(), "allocate", 0}} {
		_, err := run(c.ctx, m, c.name, interp.Config{Steps: c.steps})
		if stop := new(interp.Stop); !errors.As(err, &stop) || stop.Reason != interp.Exhausted {
			t.Errorf("@%s: got %v", c.name, err)
		}
	}
}
