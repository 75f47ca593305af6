package corpus

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	//go:embed testdata/programs
	benchmarkFiles embed.FS
	// The programs that LLVM 22 passes on wasm32 at -O2, and those of them that it fails at -O0.
	//go:embed testdata/torture/passing.txt
	torturePassing string
	//go:embed testdata/torture/needs-opt.txt
	tortureNeedsOpt string
)

const (
	sysroot = "/usr"
	// Builtins is compiler-rt, which LLVM's builds link.
	Builtins = "/usr/lib/llvm-22/lib/clang/22/lib/wasi/libclang_rt.builtins-wasm32.a"
)

// A Program is a WASI command, available as one module of IR.
type Program struct {
	Name string
	// NeedsOpt is set if the program works only when optimized.
	NeedsOpt bool
	// IR builds the program's IR, unless it is cached, and returns its path.
	IR func() (string, error)
	// Units is like IR, with a file for each source file. It is nil unless there are several.
	Units func() ([]string, error)
	// Sources returns a benchmark's files of C or C++, and clang's flags for them. It is nil for other programs.
	Sources func() (files, flags []string, err error)
	// Expected returns what the program prints, or [ErrTooSlow]. Its exit status is 0.
	// It is nil if the program checks itself.
	Expected func() (string, error)

	libraries  []string // beside the C library
	retargeted bool     // its IR is for a 64-bit host
	corpus     *Corpus
}

// LinkArgs returns the arguments with which irwasm links the program.
func (p Program) LinkArgs() []string {
	if p.retargeted {
		return []string{"--retarget"}
	}
	return append([]string{"--sysroot", sysroot}, p.libraries...)
}

// clangOptimized is the command for IR that LLVM has optimized.
func clangOptimized() Command {
	return Command{"clang-22", "--target=wasm32-wasi", "-O2", "-w", "-S", "-emit-llvm"}
}

// clang is the command for IR as the front end hands it to the optimizer at -O2.
func clang() Command { return clangOptimized().With("-Xclang", "-disable-llvm-passes") }

func clangPackages(more ...string) []string {
	return append([]string{"clang-22", "wasi-libc"}, more...)
}

// Benchmarks returns the benchmark programs that need only installed packages.
func (c *Corpus) Benchmarks() []Program { return c.benchmarks("", clang(), benchmarkSources) }

const benchmarkSources = "containers.cpp hash.c image.c json.cpp loops.c rays.c script.c zlib.c kernels.c"

// Applications returns the benchmark programs whose sources are downloaded.
func (c *Corpus) Applications() []Program { return c.benchmarks("", clang(), "lua.c sqlite.c") }

// VectorBenchmarks returns the benchmark programs that have array loops, for a target with simd128.
func (c *Corpus) VectorBenchmarks() []Program {
	return c.benchmarks("-simd", clang().With("-msimd128"), "hash.c image.c kernels.c loops.c")
}

// OptimizedBenchmarks returns [Corpus.Benchmarks] after clang has optimized them.
func (c *Corpus) OptimizedBenchmarks() []Program {
	return c.benchmarks("-opt", clangOptimized(), benchmarkSources)
}

// DebugBenchmarks returns the benchmark programs with debug metadata.
func (c *Corpus) DebugBenchmarks() []Program {
	plain, languages := slices.Concat(c.Benchmarks(), c.Applications()), c.LanguageBenchmarks()
	programs := c.benchmarks("-g", clang().With("-g"), benchmarkSources+" lua.c sqlite.c")
	programs = append(programs, c.languageBenchmark("rust", "rust.rs", rustVersion, rustCompile.With("-g")))
	for i, p := range append(plain, languages[0]) {
		programs[i].Name, programs[i].Expected = p.Name+"-g", p.Expected
	}
	return append(programs, languages[1:]...) // Zig's has it anyway
}

func (c *Corpus) benchmarks(suffix string, compile Command, files string) []Program {
	var programs []Program
	for file := range strings.FieldsSeq(files) {
		name := strings.TrimSuffix(file, filepath.Ext(file))
		p := Program{Name: name + suffix, libraries: []string{"-lc++", "-lc++abi", Builtins}, corpus: c}
		p.IR = func() (string, error) { return c.benchmarkIR(name, file, compile) }
		p.Sources = func() ([]string, []string, error) { return c.benchmarkUnits(name, file) }
		if slices.Contains([]string{"lua", "script", "sqlite", "zlib"}, name) {
			p.Units = func() ([]string, error) { return c.separateIR(name, file, compile) }
		}
		p.Expected = func() (string, error) { return p.peerOutput(O2, 0) }
		programs = append(programs, p)
	}
	return programs
}

// benchmarkUnits returns the source files of a benchmark, and clang's flags for them.
func (c *Corpus) benchmarkUnits(name, file string) (sources, flags []string, err error) {
	own, err := c.embedded(benchmarkFiles, "programs")
	if err != nil {
		return nil, nil, err
	}
	sources, flags = []string{filepath.Join(own, file)}, []string{"-DNDEBUG", "-I."}
	if filepath.Ext(file) == ".cpp" {
		flags = append(flags, "--driver-mode=g++", "-fno-exceptions")
	}
	switch name {
	case "script":
		flags = append(flags, "-I"+filepath.Join(own, "include"), "-I/usr/share/duktape")
		sources = append(sources, "/usr/share/duktape/duktape.c")
	case "lua":
		lua, err := c.luaSources()
		if err != nil {
			return nil, nil, err
		}
		// WASI has no signals, and the hashing and sorting must not depend on the clock.
		flags = append(flags, "-I"+filepath.Join(own, "include"), "-I"+filepath.Join(lua, "src"),
			"-Dl_signalT=int", "-Dluai_makeseed(L)=0", "-Dl_randomizePivot()=0")
		for unit := range strings.FieldsSeq("api auxlib baselib code corolib ctype dblib debug do dump func gc lex " +
			"mathlib mem object opcodes parser state string strlib table tablib tm undump utf8lib vm zio") {
			sources = append(sources, filepath.Join(lua, "src", "l"+unit+".c"))
		}
	case "sqlite":
		sqlite, err := c.sqliteSources()
		if err != nil {
			return nil, nil, err
		}
		flags = append(flags, "-I"+sqlite, "-DSQLITE_OS_OTHER", "-DSQLITE_THREADSAFE=0", "-DSQLITE_TEMP_STORE=3")
		sources = append(sources, filepath.Join(sqlite, "sqlite3.c"))
	case "zlib":
		gcc, err := c.gccSources()
		if err != nil {
			return nil, nil, err
		}
		flags = append(flags, "-I"+filepath.Join(gcc, "zlib"))
		for unit := range strings.FieldsSeq(
			"adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil") {
			sources = append(sources, filepath.Join(gcc, "zlib", unit+".c"))
		}
	}
	return sources, flags, nil
}

// TypedPointerIR returns the paths of clang 14's IR for a benchmark in C, one for each source file.
func (c *Corpus) TypedPointerIR(name string, level Level) ([]string, error) {
	sources, flags, err := c.benchmarkUnits(name, name+".c")
	if err != nil {
		return nil, err
	}
	compile := Command{"clang-14", "--target=wasm32-wasi", string(level), "-w", "-S", "-emit-llvm"}.With(flags...)
	return buildEach(sources, func(source, base string) (string, error) {
		out := strings.TrimSuffix(base, ".c") + ".ll"
		return c.build(out, []string{"clang-14", "wasi-libc"}, compile.With(source, "-o", out))
	})
}

// LibraryIR returns the bitcode, with debug metadata, of the library that the benchmark "zlib" or "sqlite" uses.
// It also returns clang's flags for a file that includes its header.
func (c *Corpus) LibraryIR(name string) (paths, flags []string, err error) {
	sources, flags, err := c.benchmarkUnits(name, name+".c")
	if err != nil {
		return nil, nil, err
	}
	compile := slices.DeleteFunc(clang(), func(arg string) bool { return arg == "-S" }).With("-g", "-c").With(flags...)
	paths, err = buildEach(sources[1:], func(source, base string) (string, error) {
		return c.build(base+".bc", clangPackages(), compile.With(source, "-o", base+".bc"))
	})
	return paths, flags, err
}

// buildEach returns the paths of what build makes of each source, given its path and its own name.
func buildEach(sources []string, build func(source, base string) (string, error)) (paths []string, err error) {
	paths = make([]string, len(sources))
	for i := 0; i < len(paths) && err == nil; i++ {
		paths[i], err = build(sources[i], filepath.Base(sources[i]))
	}
	return paths, err
}

// buildBenchmark is build, with the libraries of the benchmark programs at hand.
func (c *Corpus) buildBenchmark(out string, commands ...Command) (string, error) {
	// They are linked in singly: the host's whole include folder would shadow wasi-libc.
	headers := Command{"ln", "-s", "/usr/include/stb", "/usr/include/xxhash.h", "/usr/include/nlohmann", "."}
	packages := clangPackages("llvm-22", "libc++-22-dev-wasm32", "duktape-dev", "libstb-dev",
		"libxxhash-dev", "nlohmann-json3-dev")
	return c.build(out, packages, append([]Command{headers}, commands...)...)
}

func (c *Corpus) separateIR(name, file string, compile Command) ([]string, error) {
	sources, flags, err := c.benchmarkUnits(name, file)
	if err != nil {
		return nil, err
	}
	return buildEach(sources, func(source, base string) (string, error) {
		return c.buildBenchmark(base+".ll", compile.With(flags...).With(source, "-o", base+".ll"))
	})
}

func (c *Corpus) benchmarkIR(name, file string, compile Command) (string, error) {
	sources, flags, err := c.benchmarkUnits(name, file)
	if err != nil {
		return "", err
	}
	compile = compile.With(flags...)
	var commands []Command
	out := name + ".ll"
	if len(sources) == 1 {
		commands = append(commands, compile.With(sources[0], "-o", out))
	} else {
		slices.SortFunc(sources, func(a, b string) int { return strings.Compare(filepath.Base(a), filepath.Base(b)) })
		merge := Command{"llvm-link-22", "-S", "-o", out}
		for i, source := range sources {
			unit := fmt.Sprintf("%d.ll", i)
			commands, merge = append(commands, compile.With(source, "-o", unit)), merge.With(unit)
		}
		commands = append(commands, merge)
	}
	return c.buildBenchmark(out, commands...)
}

// embedded returns a copy of the embedded folder testdata/name.
func (c *Corpus) embedded(from embed.FS, name string) (string, error) {
	files, err := fs.Sub(from, "testdata/"+name)
	if err != nil {
		return "", err
	}
	var contents []string
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(files, path)
		contents = append(contents, path, string(text))
		return err
	})
	if err != nil {
		return "", err
	}
	return c.cached(name, contents, func(scratch string) error {
		return os.CopyFS(filepath.Join(scratch, name), files)
	})
}

// Torture returns the programs of GCC's execute torture suite that LLVM passes.
func (c *Corpus) Torture() []Program {
	var programs []Program
	needsOpt := strings.Fields(tortureNeedsOpt)
	for name := range strings.FieldsSeq(torturePassing) {
		programs = append(programs, Program{
			Name:     name,
			NeedsOpt: slices.Contains(needsOpt, name),
			IR:       func() (string, error) { return c.tortureIR(name, "", clang()) },
			corpus:   c,
		})
	}
	return programs
}

// A torture program asks for flags in a DejaGnu comment. Only those that change its meaning count.
var (
	dejaGnuOptions = regexp.MustCompile(`dg-(additional-)?options +"[^"\n]*"`)
	semanticFlag   = regexp.MustCompile(`-f(wrapv|no-strict-[a-z]+|no-builtin[a-z-]*)`)
)

func (c *Corpus) tortureIR(name, suffix string, compile Command) (string, error) {
	gcc, err := c.gccSources()
	if err != nil {
		return "", err
	}
	source := filepath.Join(gcc, "gcc/testsuite/gcc.c-torture/execute", name+".c")
	text, err := os.ReadFile(source)
	if err != nil {
		return "", err
	}
	compile = compile.With("-std=gnu89", "-Wno-error=int-conversion", "-Wno-error=return-mismatch",
		"-Wno-error=incompatible-pointer-types", "-Wno-error=incompatible-function-pointer-types")
	for _, options := range dejaGnuOptions.FindAllString(string(text), -1) {
		compile = compile.With(semanticFlag.FindAllString(options, -1)...)
	}
	return c.build(name+suffix+".ll", clangPackages(), compile.With(source, "-o", name+suffix+".ll"))
}

// Csmith returns the random program for seed twice: from unoptimized IR, and from IR that clang has optimized.
func (c *Corpus) Csmith(seed int) []Program {
	const firstSmallSeed = 100_000 // from here on, a check takes less than half as long
	name := "seed" + strconv.Itoa(seed)
	generate := Command{"csmith", "--seed", strconv.Itoa(seed), "--no-argc", "--output", name + ".c"}
	if seed >= firstSmallSeed {
		generate = generate.With("--max-funcs", "4")
	}
	variant := func(suffix string, compile Command) Program {
		ir := func() (string, error) {
			source, err := c.build(name+".c", []string{"csmith"}, generate)
			if err != nil {
				return "", err
			}
			out := name + suffix + ".ll"
			return c.build(out, clangPackages("libcsmith-dev"),
				compile.With("-I/usr/include/csmith", source, "-o", out))
		}
		return Program{Name: name + suffix, IR: ir, corpus: c}
	}
	plain, optimized := variant("", clang()), variant("-opt", clangOptimized())
	// The reference is unoptimized, since LLVM deletes some endless loops that other builds keep.
	plain.Expected = func() (string, error) { return plain.peerOutput(O0, csmithTimeout) }
	optimized.Expected = plain.Expected
	return []Program{plain, optimized}
}
