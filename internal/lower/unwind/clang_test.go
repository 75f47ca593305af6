package unwind_test

import (
	"strings"
	"testing"

	"github.com/irwasm/irwasm"
	"github.com/irwasm/irwasm/internal/dev/engines"
	"github.com/irwasm/irwasm/internal/dev/testenv"
)

func clang(t *testing.T, path, flags string) irwasm.Input {
	t.Helper()
	testenv.File(t, "/usr/include/wasm32-wasi")
	args := append(strings.Fields(flags), "--target=wasm32-wasi", "-w", "-S", "-emit-llvm",
		"-Itestdata/include", "-o", "-", path)
	return irwasm.Bytes(path+".ll", tool(t, "", "clang-22", args...))
}

func withLibcxx(t *testing.T) irwasm.Options {
	t.Helper()
	testenv.File(t, "/usr/lib/wasm32-wasi/libc++abi.a")
	return irwasm.Options{Sysroot: "/usr", Libraries: []string{"c++", "c++abi"}}
}

func expectOutput(t *testing.T, want string, modules ...[]byte) {
	t.Helper()
	inEachEngine(t, func(t *testing.T, engine engines.Engine) {
		for i, module := range toRun(engine, modules) {
			if got, err := engine.Run(module, timeout); err != nil || got.Status != 0 || got.Stdout != want {
				t.Errorf("module %d: status %d, error %v, output:\n%s%s", i, got.Status, err, got.Stdout, got.Stderr)
			}
		}
	})
}

const (
	unoptimized = "-O1 -Xclang -disable-llvm-passes"
	funclets    = " -fwasm-exceptions"
)

// TestPrograms runs each program at every level, and once more after a trip through printed IR and LLVM's verifier.
func TestPrograms(t *testing.T) {
	bothForms := []string{"-O0", "-O2", "-O0" + funclets, "-O2" + funclets}
	for _, program := range []struct {
		file   string
		flags  []string
		libcxx bool
	}{
		{"throw.cpp", []string{"-O0" + funclets, "-O2"}, false},
		{"language.cpp", bothForms, false},
		{"language.cpp", []string{unoptimized}, true},
		{"library.cpp", []string{unoptimized, "-O2" + funclets}, true},
		{"specification.cpp", []string{"-O1 -std=c++14"}, false},
		{"jump.c", []string{"-O0", "-O2"}, false},
		{"jumps.cpp", bothForms, false},
	} {
		for _, flags := range program.flags {
			t.Run(program.file+" "+flags, func(t *testing.T) {
				t.Parallel()
				var opts irwasm.Options
				if strings.HasSuffix(program.file, ".cpp") {
					opts = withLibcxx(t) // the headers come with it
				}
				if !program.libcxx {
					opts = irwasm.Options{}
				}
				in := clang(t, "testdata/"+program.file, flags)
				printed := optimize(t, in)
				tool(t, printed, "llvm-as-22", "-disable-output")
				modules := [][]byte{compile(t, opts, input(printed))}
				for _, opts.Level = range levels {
					modules = append(modules, compile(t, opts, in))
				}
				name, _, _ := strings.Cut(program.file, ".")
				expectOutput(t, read(t, name+".txt"), modules...)
			})
		}
	}
}

func TestDuktape(t *testing.T) {
	t.Parallel()
	const flags = unoptimized + " -I/usr/share/duktape"
	engine := clang(t, testenv.File(t, "/usr/share/duktape/duktape.c"), flags)
	expectOutput(t, read(t, "script.txt"),
		compile(t, irwasm.Options{Sysroot: "/usr"}, clang(t, "testdata/script.c", flags), engine))
}
