package e2e

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
)

var (
	aboutCopy = regexp.MustCompile(`copy of argument|is not (copied|passed)`)
	byValue   = regexp.MustCompile(`\b(byval|inalloca|preallocated)\(`)
	isCall    = regexp.MustCompile(`^[^;]*\b(call|invoke) `)
)

type job = func(context.Context, irwasm.Options, ...irwasm.Input) (*irwasm.Result, error)

func remarked(t *testing.T, do job, level irwasm.Level, file string) *irwasm.Result {
	t.Helper()
	opts := irwasm.Options{Level: level, NoEntry: true, ExportAll: true, AllowUndefined: true}
	silent, err := do(t.Context(), opts, irwasm.File(file))
	if err != nil {
		t.Fatal(err)
	}
	opts.Remarks = true
	result, err := do(t.Context(), opts, irwasm.File(file))
	if err != nil {
		t.Fatal(err)
	}
	if len(silent.Remarks) > 0 || !bytes.Equal(silent.Output, result.Output) {
		t.Errorf("%s: remarks come unasked, or change the output", file)
	}
	return result
}

func copyRemarksByLine(result *irwasm.Result) map[int][]string {
	lines := map[int][]string{}
	for _, remark := range result.Remarks {
		if aboutCopy.MatchString(remark.Message) {
			lines[remark.Line] = append(lines[remark.Line], remark.Message)
		}
	}
	return lines
}

func linesOf(t *testing.T, file string) []string {
	t.Helper()
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(source), "\n")
}

func TestRemarksSayWhatBecameOfEachCopy(t *testing.T) {
	const file = "testdata/remarks.ll"
	got := copyRemarksByLine(remarked(t, irwasm.Compile, irwasm.O2, file))
	for i, line := range linesOf(t, file) {
		var wanted []string
		if _, comment, ok := strings.Cut(line, ") ; "); ok {
			wanted = strings.Split(comment, " | ")
		}
		all := strings.Join(got[i+1], "\n") + "\n"
		for _, want := range wanted {
			if !strings.Contains(all, want+"\n") {
				t.Errorf("line %d: no remark ends with %q:\n%s", i+1, want, all)
			}
		}
		if len(got[i+1]) != len(wanted) {
			t.Errorf("line %d: want %d remarks:\n%s", i+1, len(wanted), all)
		}
	}
}

func TestEveryByValueArgumentGetsARemark(t *testing.T) {
	files, err := filepath.Glob("testdata/run/byval-*.ll")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	for _, file := range append(files, "testdata/remarks.ll", "testdata/rules/byval.ll", "testdata/rules/inalloca.ll") {
		for name, do := range map[string]job{"build": irwasm.Compile, "opt": irwasm.Optimize} {
			for _, level := range []irwasm.Level{irwasm.O0, irwasm.O1, irwasm.O2, irwasm.Os} {
				got := copyRemarksByLine(remarked(t, do, level, file))
				for i, line := range linesOf(t, file) {
					if isCall.MatchString(line) && len(got[i+1]) < len(byValue.FindAllString(line, -1)) {
						t.Errorf("%s:%d: %s at level %v says only %q", file, i+1, name, level, got[i+1])
					}
				}
			}
		}
	}
}

func TestABITableAgreesWithRemarks(t *testing.T) {
	for level, wanted := range map[irwasm.Level][]string{
		irwasm.O0: {"@first: (i32) -> i32, frame", "%box    ptr byval  i32  caller copies 128 bytes"},
		irwasm.O2: {
			"@first: (i32) -> i32, inlined or unused", "128 bytes, aligned to 4; no call here copies it",
			"%kept  ptr byval  i32  caller copies 128 bytes", "copied at 2 of the 5 calls here",
		},
	} {
		result, err := irwasm.DescribeABI(t.Context(), irwasm.Options{Level: level, Remarks: true},
			irwasm.File("testdata/remarks.ll"))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range wanted {
			if !bytes.Contains(result.Output, []byte(want)) {
				t.Errorf("the table lacks %q:\n%s", want, result.Output)
			}
		}
	}
}

func TestRemarksOnExtensionsCountArgumentsAsTheInputDoes(t *testing.T) {
	result, err := irwasm.Compile(t.Context(), irwasm.Options{NoEntry: true, ExportAll: true, Remarks: true},
		irwasm.Bytes("in.ll", []byte(`
			define internal void @put(i32 %unused, ptr %p, i8 signext %x) noinline {
			  store i8 %x, ptr %p
			  ret void
			}
			define void @f(ptr %p, i8 %x) {
			  call void @put(i32 0, ptr %p, i8 signext %x)
			  ret void
			}`)))
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(result.Remarks); !strings.Contains(got, "the extension of argument 3 of @put is dropped") {
		t.Error(got)
	}
}
