package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/irwasm/irwasm/internal/dev/testenv"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"irwasm": main}) }

// TestScripts runs the folders of testdata/script. $ROOT is the repository, and $IRWASM the command.
// There are more commands:
//
//	status N PROGRAM ARG...   like exec, for a program that must exit with N
//	need TOOL-OR-FILE...      skip the script if one is missing
//	cc ARG..., cxx ARG...     clang 22 for wasm32-wasi, at -O2
//	v8 MODULE [IMPORTS]       print what the export "test" returns in Node; IMPORTS is a JavaScript object
//	wasi MODULE               run a command in Node
//	returns N ARG...          "test" returns N in both engines, when built from the ARGs at each level
//	prints FILE ARG...        a command built so prints FILE in both engines; it reads the file "input", if any
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	groups, err := os.ReadDir("testdata/script")
	if err != nil {
		t.Fatal(err)
	}
	for _, group := range groups {
		t.Run(group.Name(), func(t *testing.T) {
			testscript.Run(t, testscript.Params{
				Dir: filepath.Join("testdata/script", group.Name()),
				Setup: func(env *testscript.Env) error {
					env.Setenv("ROOT", root)
					env.Values["t"] = env.T()
					self, err := exec.LookPath("irwasm")
					env.Setenv("IRWASM", self)
					return err
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"status": statusCommand, "need": needCommand, "returns": returnsCommand,
					"prints": printsCommand,
					"cc":     tool("clang-22", "--target=wasm32-wasi", "-w", "-O2"),
					"cxx":    tool("clang++-22", "--target=wasm32-wasi", "-w", "-O2"),
					"v8":     v8Command,
					"wasi":   tool("node", "--no-warnings", "--input-type=commonjs", "-e", runCommandInNode),
				},
			})
		})
	}
}

const callTestInNode = `
	const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
	const wasi_snapshot_preview1 = new Proxy({}, { get: () => () => 52 });
	const imports = eval("(" + (process.argv[2] ?? "{}") + ")");
	const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1, ...imports });
	exports._initialize?.();
	console.log(String(exports.test()));`

const runCommandInNode = `
	const wasi = new (require("node:wasi").WASI)({ version: "preview1", returnOnExit: true });
	const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
	process.exitCode = wasi.start(new WebAssembly.Instance(module, wasi.getImportObject()));`

var v8Command = tool("node", "--no-warnings", "--input-type=commonjs", "-e", callTestInNode)

// tool returns a command that runs an outside program with some first arguments.
func tool(name string, first ...string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, mustFail bool, args []string) {
		needCommand(ts, false, []string{name})
		if err := ts.Exec(name, append(first[:len(first):len(first)], args...)...); (err != nil) != mustFail {
			ts.Fatalf("%s ended with the error %v", name, err)
		}
	}
}

func returnsCommand(ts *testscript.TestScript, _ bool, args []string) {
	for _, level := range []string{"-O0", "-O2", "-Os"} {
		expect := func(engine string) {
			if got := strings.TrimSpace(ts.ReadFile("stdout")); got != args[0] {
				ts.Fatalf("at %s in %s, test returns %s; want %s", level, engine, got, args[0])
			}
		}
		build := []string{"build", level, "--verify-each", "--no-entry", "--export", "test", "-o", "test.wasm"}
		ts.Check(ts.Exec("irwasm", append(build, args[1:]...)...))
		ts.Check(ts.Exec("irwasm", "run", "--invoke", "test", "test.wasm"))
		expect("wazero")
		v8Command(ts, false, []string{"test.wasm"})
		expect("V8")
	}
}

func printsCommand(ts *testscript.TestScript, _ bool, args []string) {
	needCommand(ts, false, []string{"node"})
	for _, level := range []string{"-O0", "-O1", "-O2", "-Os"} {
		ts.Check(ts.Exec("irwasm", append([]string{"build", level, "-o", "main.wasm"}, args[1:]...)...))
		for _, engine := range [][]string{
			{"irwasm", "run"}, {"node", "--no-warnings", "--input-type=commonjs", "-e", runCommandInNode},
		} {
			command := exec.Command(engine[0], append(engine[1:], "main.wasm")...)
			input, _ := os.ReadFile(ts.MkAbs("input"))
			command.Dir, command.Stdin = ts.MkAbs("."), bytes.NewReader(input)
			command.Env = []string{"HOME=" + ts.Getenv("HOME")}
			if got, err := command.Output(); err != nil || string(got) != ts.ReadFile(args[0]) {
				ts.Fatalf("at %s in %s, the program ends with %v and prints\n%s", level, engine[0], err, got)
			}
		}
	}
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
