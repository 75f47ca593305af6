package link_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/irwasm/irwasm/internal/dev/testenv"
	"github.com/irwasm/irwasm/internal/lto"
	"github.com/irwasm/irwasm/internal/parallel"
	"github.com/irwasm/irwasm/wasmgen/link"
	"github.com/irwasm/irwasm/wasmgen/wasm"
)

const wasiDir = "/usr/lib/wasm32-wasi/"

var debianLibraries = []string{
	wasiDir + "libc++.a", wasiDir + "libc++abi.a", wasiDir + "libc.a",
	"/usr/lib/llvm-22/lib/clang/22/lib/wasi/libclang_rt.builtins-wasm32.a",
}

// produce runs a tool and returns the path of the file it writes.
func produce(t testing.TB, tool string, args ...string) string {
	t.Helper()
	out := filepath.Join(t.TempDir(), "out")
	if msg, err := exec.Command(testenv.Tool(t, tool), append(args, "-o", out)...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, msg)
	}
	return out
}

func readFile(t testing.TB, path string) []byte {
	return must[[]byte](t)(os.ReadFile(testenv.File(t, path)))
}

func writeFile(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "in")
	check(t, os.WriteFile(path, data, 0o600))
	return path
}

// sampleProgram returns the paths of all inputs of the program in testdata.
func sampleProgram(t testing.TB) []string {
	for _, path := range debianLibraries {
		testenv.File(t, path)
	}
	compile := func(file string, flags ...string) string {
		return produce(t, "clang++-22",
			append(flags, "--target=wasm32-wasi", "-std=c++17", "-fno-exceptions", "-c", file)...)
	}
	objects := []string{
		wasiDir + "crt1-command.o", compile("testdata/main.cpp", "-g"), compile("testdata/other.cpp", "-O2", "-fPIC"),
	}
	return slices.Concat(objects, debianLibraries)
}

func readFiles(t testing.TB, paths []string) (files [][]byte) {
	for _, path := range paths {
		files = append(files, readFile(t, path))
	}
	return files
}

func linkFiles(t testing.TB, config link.Config, files [][]byte) *link.Output {
	var inputs []any
	for _, data := range files {
		if wasm.IsArchive(data) {
			inputs = append(inputs, must[*lto.Archive](t)(lto.ReadArchive("lib.a", data, nil)))
		} else {
			inputs = append(inputs, must[*wasm.Object](t)(wasm.ReadObject("a.o", data)))
		}
	}
	return linked(t, config, inputs...)
}

func runCommand(t *testing.T, module []byte) string {
	t.Helper()
	r := newRuntime(t)
	wasi_snapshot_preview1.MustInstantiate(t.Context(), r)
	var stdout bytes.Buffer
	_, err := r.InstantiateWithConfig(t.Context(), module,
		wazero.NewModuleConfig().WithStdout(&stdout).WithArgs("sample", "word"))
	check(t, err)
	return stdout.String()
}

func TestAgainstWasmLd(t *testing.T) {
	const want = "+early\n+shared\n+late\nabsent -1\narea 18\ncounter 42\nhook 2\nid 3\nnumbers 3\nword 0.25\n" +
		"-late\n-shared\n-early\n"
	paths := sampleProgram(t)
	files := readFiles(t, paths)
	// With the same stack size, addresses are as long as ours.
	wasmLd := func(paths []string) []byte {
		return readFile(t, produce(t, "wasm-ld-22",
			append(paths, "-s", "--compress-relocations", "--stack-first", "-zstack-size=1048576")...))
	}
	modules := map[string][]byte{"wasm-ld": wasmLd(paths)}
	for name, config := range map[string]link.Config{
		"named": {}, "stripped": {Strip: true},
		"fast": {Goal: link.Speed}, "fast and stripped": {Goal: link.Speed, Strip: true}, "small": {Goal: link.Size, Strip: true},
	} {
		config.Entry = "_start"
		out := linkFiles(t, config, files)
		if modules[name] = out.Module; len(out.Warnings) > 0 {
			t.Errorf("warnings: %v", out.Warnings)
		}
	}
	for _, workers := range []int{1, 5} {
		config := link.Config{Entry: "_start", Goal: link.Size, Strip: true, Pool: parallel.Pool{Workers: workers}}
		if !bytes.Equal(linkFiles(t, config, files).Module, modules["small"]) {
			t.Errorf("%d workers give another module", workers)
		}
	}
	text := must[[]byte](t)(wasm.Print(modules["named"]))
	modules["printed"] = readFile(t, produce(t, "wat2wasm", writeFile(t, text)))
	for i, data := range files[:len(files)-len(debianLibraries)] {
		paths[i] = writeFile(t, must[[]byte](t)(must[*wasm.Object](t)(wasm.ReadObject(paths[i], data)).Encode()))
	}
	modules["wasm-ld on rewritten objects"] = wasmLd(paths)

	for name, module := range modules {
		if got := runCommand(t, module); got != want {
			t.Errorf("%s prints %q, want %q", name, got, want)
		}
	}
	if ours, theirs := len(modules["stripped"]), len(modules["wasm-ld"]); ours >= theirs {
		t.Errorf("our module has %d bytes, and wasm-ld's %d", ours, theirs)
	}
	if small, plain := len(modules["small"]), len(modules["stripped"]); small > plain*97/100 {
		t.Errorf("optimizing for size takes %d bytes only to %d", plain, small)
	}
}

func TestClangReactor(t *testing.T) {
	libc := testenv.File(t, wasiDir+"libc.a")
	obj := produce(t, "clang-22", "--target=wasm32-wasi", "-c", "testdata/reactor.c")
	for _, paths := range [][]string{{obj, libc}, {wasiDir + "crt1-reactor.o", obj, libc}} {
		r := newRuntime(t)
		startIn(t, r, linked(t, link.Config{}, returns("answer", wasm.Exported, 41)), "host")
		m := startIn(t, r, linkFiles(t, link.Config{}, readFiles(t, paths)), "")
		m.call(link.InitializeName)
		m.call(link.InitializeName)
		m.expect("get", 42)
	}
}

// BenchmarkLink reads and links a C++ program that uses streams, from files already in memory.
func BenchmarkLink(b *testing.B) {
	files := readFiles(b, sampleProgram(b))
	for name, goal := range goals {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				linkFiles(b, link.Config{Entry: "_start", Strip: true, Goal: goal}, files)
			}
		})
	}
}
