package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/spf13/pflag"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/compat"
)

// Each file starts with "; error: LINE WORD".
func TestBadInputs(t *testing.T) {
	paths, _ := filepath.Glob("../../ir/text/testdata/bad/*.ll")
	if len(paths) == 0 {
		t.Fatal("no inputs")
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var line int
		var word string
		if _, err := fmt.Sscanf(string(source), "; error: %d %s", &line, &word); err != nil {
			t.Fatal(path, err)
		}
		shown := regexp.QuoteMeta(strings.TrimSpace(strings.Split(string(source), "\n")[line-1]))
		want := regexp.MustCompile(
			fmt.Sprintf(`^%s:%d:\d+: .*%s.*\n`, regexp.QuoteMeta(path), line, regexp.QuoteMeta(word)))
		for _, command := range [][]string{{"build", "-o", "-"}, {"build", "-c", "-o", "-"}, {"run"}, {"opt"}} {
			var stdout, stderr strings.Builder
			status := execute(append(command, path), nil, &stdout, &stderr)
			hasCaret := shown == "" || strings.HasSuffix(stderr.String(), "^\n")
			if status != statusBadInput || stdout.Len() > 0 || !want.MatchString(stderr.String()) || !hasCaret {
				t.Errorf("%v: status %d and\n%swant 1, a caret and %v", command, status, &stderr, want)
			}
		}
	}
}

// eachFlag visits the flags of every command.
func eachFlag(visit func(command string, f *pflag.Flag)) {
	for _, cmd := range rootCommand().Commands() {
		cmd.Flags().VisitAll(func(f *pflag.Flag) { visit(cmd.Name(), f) })
	}
}

func TestFlagsAreStable(t *testing.T) {
	var lines []string
	eachFlag(func(command string, f *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("%s --%s %s, default %q", command, f.Name, f.Value.Type(), f.DefValue))
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s -%s is --%s", command, f.Shorthand, f.Name))
		}
	})
	compat.CheckListing(t, "testdata/flags.txt", lines)
}

func TestFlagsAreDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	eachFlag(func(command string, f *pflag.Flag) {
		if !regexp.MustCompile("(?m)^\\|[^|]*`--" + f.Name + "[ `]").Match(manual) {
			t.Errorf("docs/cli.md has no row for %s --%s", command, f.Name)
		}
	})
}

func TestProgressShowsOnlyAfterTwoSeconds(t *testing.T) {
	const line = "irwasm: 2 s, optimize 3/40"
	for duration, want := range map[time.Duration]string{
		quietTime - time.Millisecond: "",
		quietTime + time.Millisecond: "\r" + line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) { // its clock is a fake
			var screen strings.Builder
			report, stop := showProgress(&screen)
			report(irwasm.Progress{Stage: "optimize", Done: 3, Total: 40})
			time.Sleep(duration)
			if stop(); screen.String() != want {
				t.Errorf("after %v: %q, want %q", duration, &screen, want)
			}
		})
	}
}
