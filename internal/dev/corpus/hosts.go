package corpus

// Programs as clang emits them for x86-64 and AArch64, at -O0 and -O2.

import "strings"

func eachHost(visit func(suffix string, level Level, compile Command)) {
	for _, host := range []string{"x86_64", "aarch64"} {
		for _, level := range []Level{O0, O2} {
			compile := Command{"clang-22", "--target=" + host + "-linux-gnu", string(level), "-w", "-S", "-emit-llvm"}
			if host == "aarch64" {
				compile = compile.With("-idirafter", "/usr/aarch64-linux-gnu/include")
			}
			visit("-"+host+string(level), level, compile)
		}
	}
}

// HostTorture returns the variants of each torture program.
func (c *Corpus) HostTorture() (programs [][]Program) {
	for _, p := range c.Torture() {
		if p.Name == "991014-1" { // clang refuses its array of 2^62 elements
			continue
		}
		var variants []Program
		eachHost(func(suffix string, level Level, compile Command) {
			if level == O2 || !p.NeedsOpt {
				ir := func() (string, error) { return c.tortureIR(p.Name, suffix, compile) }
				variants = append(variants, Program{Name: p.Name + suffix, IR: ir, retargeted: true, corpus: c})
			}
		})
		programs = append(programs, variants)
	}
	return programs
}

// HostBenchmarks returns the variants of the benchmark programs in C. They are to print what a native build does.
func (c *Corpus) HostBenchmarks() (programs []Program) {
	for name := range strings.FieldsSeq("hash image loops rays script zlib") {
		eachHost(func(suffix string, _ Level, compile Command) {
			programs = append(programs, Program{
				Name: name + suffix, retargeted: true, corpus: c,
				IR:       func() (string, error) { return c.benchmarkIR(name, name+".c", compile) },
				Expected: func() (string, error) { return c.nativeOutput(name) },
			})
		})
	}
	return programs
}

func (c *Corpus) nativeOutput(name string) (string, error) {
	sources, flags, err := c.benchmarkUnits(name, name+".c")
	if err != nil {
		return "", err
	}
	compile := Command{"clang-22", "-O1", "-w", "-o", name}.With(flags...).With(sources...).With("-lm")
	executable, err := c.buildBenchmark(name, compile)
	if err != nil {
		return "", err
	}
	return Command{executable}.Run("")
}
