package corpus

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/irwasm/irwasm/wasmgen/wasm"
)

//go:embed testdata/kernels
var kernelFiles embed.FS

// Kernels is a source file of small functions that each take a size and return a number. It also
// exports init and digest, which take the same size: one sets up their data and the other sums it up.
type Kernels struct {
	Name   string
	SIMD   bool // the front end may use simd128
	corpus *Corpus
}

// KernelBuilds are the paths of what a front end makes of [Kernels].
type KernelBuilds struct {
	Plain, Optimized string // IR before and after LLVM's optimizer
	Stock            string // the module that the front end's own tools link
	exportsItself    bool
}

// Kernels returns the files of kernels, in C, C++, Rust and Zig.
func (c *Corpus) Kernels() []Kernels {
	var all []Kernels
	entries, _ := kernelFiles.ReadDir("testdata/kernels")
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "prelude.") {
			all = append(all, Kernels{Name: entry.Name(), corpus: c})
		}
	}
	return all
}

// LinkArgs returns the arguments with which irwasm links the IR, so that it exports what the stock module does.
func (b KernelBuilds) LinkArgs() ([]string, error) {
	module, err := os.ReadFile(b.Stock)
	if err != nil {
		return nil, err
	}
	outline, err := wasm.ReadOutline(module)
	args := []string{"--no-entry", "--sysroot", sysroot, "-lc++", "-lc++abi", Builtins}
	for _, e := range outline.Exports {
		// Clang's IR says by itself what it exports, under other names than the symbols'.
		if e.Kind == wasm.ExternFunc && !b.exportsItself {
			args = append(args, "--export", e.Name)
		}
	}
	return args, err
}

// Build compiles the kernels, unless they are cached.
func (k Kernels) Build() (KernelBuilds, error) {
	prelude, version, commands := k.recipe()
	installed, err := k.corpus.output(version)
	if err != nil {
		return KernelBuilds{}, err
	}
	sources := map[string][]byte{}
	for _, name := range []string{prelude, k.Name} {
		if sources[name], err = fs.ReadFile(kernelFiles, "testdata/kernels/"+name); err != nil {
			return KernelBuilds{}, err
		}
	}
	dir, err := k.corpus.cached(k.Name, []any{installed, sources, commands}, func(scratch string) error {
		dir := filepath.Join(scratch, k.Name)
		if err := os.Mkdir(dir, 0o777); err != nil {
			return err
		}
		for name, text := range sources {
			if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
				return err
			}
		}
		return RunAll(dir, commands)
	})
	return KernelBuilds{
		filepath.Join(dir, "plain.bc"), filepath.Join(dir, "optimized.bc"), filepath.Join(dir, "stock.wasm"),
		prelude == "prelude.h",
	}, err
}

// recipe returns the file that the kernels include, and the commands that name their compiler and build them.
func (k Kernels) recipe() (prelude string, version Command, commands []Command) {
	simd := func(flag string) []string {
		if k.SIMD {
			return []string{flag}
		}
		return nil
	}
	switch filepath.Ext(k.Name) {
	case ".rs":
		// Only link-time optimization puts the standard library in the IR.
		rustc := Command{"rustc", "--edition", "2021", "--target", "wasm32-unknown-unknown", "--crate-type", "cdylib",
			"-O", "-Awarnings", "-Clto=fat", "-Cpanic=abort", "-Ccodegen-units=1", "-Cstrip=debuginfo", k.Name}
		rustc = rustc.With(simd("-Ctarget-feature=+simd128")...)
		return "prelude.rs", rustVersion, []Command{
			rustc.With("-Cno-prepopulate-passes", "--emit=llvm-bc=plain.bc,link=plain.wasm"),
			rustc.With("--emit=llvm-bc=optimized.bc,link=stock.wasm"),
		}
	case ".zig":
		zig := Command{"zig", "build-exe", "-target", "wasm32-freestanding", "-OReleaseFast", "-fno-entry", "-rdynamic",
			"-fstrip", k.Name, "-femit-llvm-bc=plain.bc", "-femit-bin=stock.wasm"}
		return "prelude.zig", Command{"zig", "version"}, []Command{
			zig.With(simd("-mcpu=generic+simd128")...),
			{"opt-22", "-O2", "plain.bc", "-o", "optimized.bc"}, // Zig writes no optimized bitcode
		}
	}
	clang := Command{"clang-22", "--target=wasm32-wasi", "-O2", "-w"}.With(simd("-msimd128")...)
	if filepath.Ext(k.Name) == ".cpp" {
		clang = clang.With("--driver-mode=g++", "-std=c++20", "-fno-exceptions")
	}
	asItIs := clang.With("-Xclang", "-disable-llvm-passes")
	return "prelude.h", Command{"clang-22", "--version"}, []Command{
		asItIs.With("-c", "-emit-llvm", k.Name, "-o", "plain.bc"),
		clang.With("-c", "-emit-llvm", "plain.bc", "-o", "optimized.bc"),
		asItIs.With("-mexec-model=reactor", "--no-wasm-opt", "optimized.bc", "-o", "stock.wasm"),
	}
}
