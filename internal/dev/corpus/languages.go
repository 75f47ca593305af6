package corpus

import (
	"embed"
	"path/filepath"
)

//go:embed testdata/languages
var languageFiles embed.FS

var (
	rustVersion = Command{"rustc", "--version"}
	rustCompile = Command{
		"rustc", "--edition", "2021", "--target", "wasm32-unknown-unknown", "--crate-type",
		"cdylib", "-O", "-C", "lto=fat",
		"-C", "panic=abort", "-C", "codegen-units=1", "-C", "link-arg=--allow-undefined",
		"--emit=llvm-ir=rust.ll,link=rust.wasm",
	}
)

// LanguageBenchmarks returns the benchmark programs in Rust and Zig.
func (c *Corpus) LanguageBenchmarks() []Program {
	return []Program{
		c.languageBenchmark("rust", "rust.rs", rustVersion, rustCompile),
		c.languageBenchmark("zig", "zig.zig", Command{"zig", "version"}, Command{
			"zig", "build-obj", "-target", "wasm32-wasi", "-O", "Debug", "-fno-ubsan-rt", "-fno-stack-protector",
			"-fno-emit-bin", "-femit-llvm-ir=zig.ll",
		}),
	}
}

func (c *Corpus) languageBenchmark(name, file string, version, compile Command) Program {
	p := Program{Name: name, corpus: c}
	p.IR = func() (string, error) {
		sources, err := c.embedded(languageFiles, "languages")
		if err != nil {
			return "", err
		}
		installed, err := c.output(version)
		if err != nil {
			return "", err
		}
		commands := []Command{compile.With(filepath.Join(sources, file))}
		return c.cached(name+".ll", []any{installed, commands}, func(scratch string) error {
			return RunAll(scratch, commands)
		})
	}
	p.Expected = func() (string, error) { return p.peerOutput(O2, 0) }
	return p
}
