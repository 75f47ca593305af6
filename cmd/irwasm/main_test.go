package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/compat"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"irwasm": main}) }

// TestScripts runs testdata/script. $ROOT is the repository, and there are two more commands:
//
//	status N PROGRAM ARG...   like exec, for a program that must exit with N
//	need TOOL-OR-FILE...      skip the script if one is missing
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Values["t"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": statusCommand, "need": needCommand},
	})
}

func statusCommand(ts *testscript.TestScript, _ bool, args []string) {
	status, exit := 0, (*exec.ExitError)(nil)
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func needCommand(ts *testscript.TestScript, _ bool, args []string) {
	t := ts.Value("t").(testing.TB)
	for _, name := range args {
		if strings.Contains(name, "/") {
			testenv.File(t, name)
		} else {
			testenv.Tool(t, name)
		}
	}
}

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
		want := regexp.MustCompile(fmt.Sprintf(`^%s:%d:\d+: .*%s.*\n`, regexp.QuoteMeta(path), line, regexp.QuoteMeta(word)))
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
