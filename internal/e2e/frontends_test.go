package e2e

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/runtime"
)

// These tests take the samples of testdata/frontends through real front ends, to text and to bitcode.

// A sample is a source file, a way to compile it, and what the result does.
type sample struct {
	file string // from testdata/frontends
	// emit writes out.ll and out.bc in dir.
	emit   func(t *testing.T, dir, source string)
	opts   irwasm.Options
	invoke string // the export to call instead of running a command
	want   string // what is printed or returned
	// differs says that the two files are not the same module.
	differs bool
}

const (
	// mixOutput and zigOutput are what the builds of clang and Zig print.
	mixOutput = "5.5 bbc 8.5\nd89d89d89d89d89d 4.666667 10.081\n3 -11 11811160064 1 1358024679\n" +
		"6 275 385 170560 14.5 1\n9 7 0 0 31 b000000 5.053\nbye\n"
	zigOutput = "1414788616326148885598999113 .{ .a = 0, .b = -5, .c = 800 } 4 326 2.666 2.828\n"

	wasiLibc = "/usr/lib/wasm32-wasi/libc.a"
)

func runTool(t *testing.T, dir, tool string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, tool), args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return string(out)
}

func viaClang(clang, flags string) func(*testing.T, string, string) {
	return func(t *testing.T, dir, source string) {
		testenv.File(t, wasiLibc)
		if strings.HasSuffix(source, ".cpp") {
			testenv.File(t, "/usr/lib/wasm32-wasi/libc++.a")
		}
		args := append(strings.Fields("--target=wasm32-wasi -w -emit-llvm "+flags), source)
		runTool(t, dir, clang, append(args, "-S", "-o", "out.ll")...)
		runTool(t, dir, clang, append(args, "-c", "-o", "out.bc")...)
	}
}

func viaRustc(flags string) func(*testing.T, string, string) {
	return func(t *testing.T, dir, source string) {
		const target = "--target=wasm32-unknown-unknown"
		testenv.File(t, strings.TrimSpace(runTool(t, dir, "rustc", target, "--print=target-libdir")))
		// Without link, rustc skips LTO.
		runTool(t, dir, "rustc",
			append(strings.Fields(flags+" --edition=2021 --crate-type=cdylib -Clto=fat -Cpanic=abort "+
				"-Ccodegen-units=1 --emit=llvm-ir=out.ll,llvm-bc=out.bc,link=out.wasm"), target, source)...)
	}
}

func viaZig(t *testing.T, dir, source string) {
	runTool(t, dir, "zig", "build-exe", "-target", "wasm32-wasi", "-O", "Debug", "-femit-llvm-ir=out.ll",
		"-femit-llvm-bc=out.bc", source)
}

func viaAssembler(t *testing.T, dir, source string) {
	runTool(t, dir, "cp", source, "out.ll")
	runTool(t, dir, "llvm-as-22", "out.ll")
}

func frontEndSamples() map[string]sample {
	const msvc = "--target=i686-pc-windows-msvc -fno-exceptions -fno-rtti "
	const geo = "../../../dev/fixtures/testdata/geo.c"
	const collections = "../../../dev/corpus/testdata/languages/collections.rs"
	wasi := irwasm.Options{Sysroot: "/usr"}
	cxx := irwasm.Options{Sysroot: "/usr", Libraries: []string{"c++", "c++abi"}}
	samples := map[string]sample{
		"tail":    {file: "tail.c", emit: viaClang("clang-22", "-mtail-call"), want: "0\n"},
		"geo":     {file: geo, emit: viaClang("clang-22", "-g"), invoke: "top", want: "4294967295"},
		"loose":   {file: "loose.ll", emit: viaAssembler, want: "ok 5000000000 1024.00\n"},
		"simd":    {file: "mix.c", emit: viaClang("clang-22", "-O2 -msimd128"), want: mixOutput},
		"rust -O": {file: collections, emit: viaRustc("-O"), invoke: "test", want: "1293063324"},
		"rust -g": {file: collections, emit: viaRustc("-g"), invoke: "test", want: "1293063324"},
		// its text has been through LLVM's passes
		"zig":      {file: "collections.zig", emit: viaZig, want: zigOutput, differs: true},
		"thin LTO": {file: "mix.c", emit: viaClang("clang-22", "-O2 -flto=thin"), want: mixOutput},
	}
	for _, flags := range []string{"-O0", "-O2", "-O1 -g"} {
		samples["stl "+flags] = sample{
			file: "stl.cpp", emit: viaClang("clang++-22", "-fno-exceptions "+flags), opts: cxx,
			want: "square 2.25 7 11\n",
		}
		for _, clang := range []string{"clang-14", "clang-22"} {
			samples["mix "+clang+" "+flags] = sample{
				file: "mix.c", emit: viaClang(clang, flags), opts: wasi, want: mixOutput,
			}
			samples["inalloca "+clang+" "+flags] = sample{
				file: "inalloca.cpp", emit: viaClang(clang, msvc+flags), invoke: "check", want: "42",
			}
		}
	}
	return samples
}

func (s sample) build(t *testing.T, path string, level irwasm.Level) []byte {
	opts := s.opts
	if opts.Level = level; s.invoke != "" {
		opts.NoEntry, opts.Exports = true, []string{s.invoke}
	}
	result, err := irwasm.Compile(t.Context(), opts, irwasm.File(path))
	if err != nil {
		t.Fatal(err)
	}
	return result.Output
}

func (s sample) run(t *testing.T, binary []byte) string {
	if s.invoke == "" {
		result, err := engines.Wazero.Run(binary, 0)
		if err != nil || result.Status != 0 {
			t.Fatalf("status %d, error %v", result.Status, err)
		}
		return result.Stdout
	}
	module, err := runtime.Compile(t.Context(), binary, runtime.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	defer module.Close()
	instance, err := module.Instantiate(t.Context(), runtime.Config{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := instance.Call(s.invoke)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(result)
}

func TestFrontEnds(t *testing.T) {
	for name, s := range frontEndSamples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source, err := filepath.Abs(filepath.Join("testdata", "frontends", s.file))
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			s.emit(t, dir, source)
			for flag, level := range map[string]irwasm.Level{"-O0": irwasm.O0, "-O2": irwasm.O2} {
				modules := [][]byte{
					s.build(t, filepath.Join(dir, "out.ll"), level), s.build(t, filepath.Join(dir, "out.bc"), level),
				}
				if modules = slices.CompactFunc(modules, bytes.Equal); len(modules) > 1 && !s.differs {
					t.Errorf("at %s, text and bitcode give different modules", flag)
				}
				for _, module := range modules {
					if got := s.run(t, module); got != s.want {
						t.Errorf("at %s, got %q, want %q", flag, got, s.want)
					}
				}
			}
		})
	}
}
