package main

// Whole builds, front end included: irwasm cc and irwasm cargo against clang with wasm-ld, and cargo.

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

// stockClang links as irwasm cc does: with the same stack, and no wasm-opt afterwards.
func stockClang() corpus.Command {
	return corpus.Command{
		"clang-22", "--target=wasm32-wasi", "-Qunused-arguments", "--no-wasm-opt", "-Wl,-z,stack-size=1048576",
	}
}

// compilers returns irwasm's stand-in for clang, then clang.
func (b *bench) compilers(cxx bool) [2]corpus.Command {
	if cxx {
		return [2]corpus.Command{{b.irwasm[0], "c++"}, stockClang().With("--driver-mode=g++")}
	}
	return [2]corpus.Command{{b.irwasm[0], "cc"}, stockClang()}
}

// processorTime returns the milliseconds that a side's commands and their children take, in user and system mode.
func processorTime(s side) (float64, error) {
	var total time.Duration
	for _, command := range s.commands {
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir, cmd.Env = s.dir, append(os.Environ(), "IRWASM_CLANG=clang-22")
		if out, err := cmd.CombinedOutput(); err != nil {
			return 0, fmt.Errorf("%s: %w\n%s", command, err, out)
		}
		total += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	return milliseconds(total), nil
}

var cpuMeasure = measure{"cpu", "Processor time (ms)", 0, true, processorTime}

// newSides makes a folder for each side, with the headers of the benchmark programs.
func (b *bench) newSides(p corpus.Program) (sides [2]side, err error) {
	for i, name := range []string{"irwasm", "LLVM"} {
		sides[i] = side{name: name, program: p}
		if sides[i].dir, err = os.MkdirTemp(b.dir, ""); err != nil {
			break
		}
		for _, header := range []string{"stb", "xxhash.h", "nlohmann"} {
			err = errors.Join(err, os.Symlink("/usr/include/"+header, filepath.Join(sides[i].dir, header)))
		}
	}
	return sides, err
}

// fileByFile returns the commands that compile each source, and then the one that links out.wasm.
func fileByFile(compiler corpus.Command, sources []string) (commands []corpus.Command) {
	link := compiler.With("-o", "out.wasm")
	for i, source := range sources {
		object := fmt.Sprintf("%d.o", i)
		commands, link = append(commands, compiler.With("-c", source, "-o", object)), link.With(object)
	}
	return append(commands, link)
}

func (b *bench) programSides(p corpus.Program, more ...string) ([2]side, error) {
	sides, err := b.newSides(p)
	if err != nil {
		return sides, err
	}
	sources, flags, err := p.Sources()
	for i, compiler := range b.compilers(slices.Contains(flags, "--driver-mode=g++")) {
		flags := slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return flag == "--driver-mode=g++" })
		sides[i].commands = fileByFile(compiler.With("-w").With(flags...).With(more...), sources)
	}
	return sides, err
}

func (b *bench) crateSides(c *corpus.Corpus) ([2]side, error) {
	sides, err := b.newSides(corpus.Program{Name: c.Crate().Name}) // it checks itself
	for i, cargo := range []corpus.Command{{b.irwasm[0], "cargo"}, {"cargo"}} {
		sides[i].dir = filepath.Join(sides[i].dir, "crate")
		err = errors.Join(err, c.Crate().Unpack(sides[i].dir))
		sides[i].commands = []corpus.Command{
			{"rm", "-rf", "target"},
			cargo.With("build", "--offline", "--config", "config.toml", "--config", "profile.release.strip=true",
				"--release", "--target", "wasm32-unknown-unknown"),
			{"cp", "target/wasm32-unknown-unknown/release/records.wasm", "out.wasm"},
		}
	}
	return sides, err
}

// measureBuild takes the first measure, which builds the modules, and then the others.
func (b *bench) measureBuild(sides [2]side, chosen []measure) (r row, err error) {
	r = row{name: sides[0].program.Name, figures: map[string]pair{}}
	if r.figures[chosen[0].name], err = b.compare(chosen[0], sides); err != nil {
		return r, err
	}
	for i := range sides {
		if sides[i].module, err = os.ReadFile(filepath.Join(sides[i].dir, "out.wasm")); err != nil {
			return r, err
		}
	}
	_, err = sides[0].program.Check(engines.NodeBaseline, sides[0].module, checkTimeout)
	for _, m := range chosen[1:] {
		if err == nil {
			r.figures[m.name], err = b.compare(m, sides)
		}
	}
	return r, err
}

// buildTable lays out the rows of each language, and the geometric means of their ratios.
func buildTable(chosen []measure, byLanguage map[string][]row) table {
	var t table
	add := func(title string, cell func(measure) string) {
		cells := []string{title}
		for _, m := range chosen {
			cells = append(cells, cell(m))
		}
		t = append(t, cells)
	}
	add("Program", func(m measure) string { return m.heading })
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		rows := byLanguage[language]
		for _, r := range rows {
			add(r.name, func(m measure) string {
				p := r.figures[m.name]
				return fmt.Sprintf("%.*f / %.*f = %.3f", m.decimals, p[0], m.decimals, p[1], p.ratio())
			})
		}
		add("Mean for "+language, func(m measure) string { return fmt.Sprintf("%.3f", geometricMean(rows, m.name)) })
	}
	return t
}

// builds prints the table of optimizing builds from source.
func (b *bench) builds(c *corpus.Corpus, programNames, measureNames string) error {
	ofModule := slices.DeleteFunc(measures(), func(m measure) bool { return m.name == "compile" || m.name == "memory" })
	ofModule, err := choose(ofModule, measureNames, func(m measure) string { return m.name })
	if err != nil {
		return err
	}
	all := slices.Concat(c.Benchmarks(), c.Applications(), []corpus.Program{{Name: c.Crate().Name}})
	programs, err := choose(all, programNames, func(p corpus.Program) string { return p.Name })
	if err != nil {
		return err
	}
	chosen, byLanguage := append([]measure{cpuMeasure}, ofModule...), map[string][]row{}
	for _, p := range programs {
		fmt.Fprintln(os.Stderr, "building", p.Name)
		var sides [2]side
		language := "Rust"
		if p.Sources == nil {
			sides, err = b.crateSides(c)
		} else if sides, err = b.programSides(p, "-O2", "-s"); err == nil {
			language = map[string]string{"cc": "C", "c++": "C++"}[sides[0].commands[0][1]]
		}
		if err != nil {
			return err
		}
		r, err := b.measureBuild(sides, chosen)
		if err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
		byLanguage[language] = append(byLanguage[language], r)
	}
	fmt.Printf("irwasm / stock tools = ratio, best of %d\n\n%s\n", b.repetitions, buildTable(chosen, byLanguage))
	return nil
}

const catch2Test = `#include "catch_amalgamated.hpp"
TEST_CASE("a vector grows") {
  std::vector<int> v(3);
  v.push_back(1);
  REQUIRE(v.size() == 4);
}
`

func (b *bench) catch2Sides(c *corpus.Corpus) ([2]side, error) {
	catch2, err := c.Catch2()
	if err != nil {
		return [2]side{}, err
	}
	driver, err := corpus.Command{"go", "list", "-f", "{{.Dir}}", "github.com/irwasm/irwasm/internal/driver"}.Run("")
	if err != nil {
		return [2]side{}, err
	}
	compilers := b.compilers(true)
	compilers[1] = compilers[1].With("-isystem", strings.TrimSpace(driver)+"/gaps/include") // for <fstream>
	sides, err := b.newSides(corpus.Program{Name: "catch2"})
	for i, compiler := range compilers {
		compiler = compiler.With("-w", "-g", "-fno-exceptions", "-I"+catch2,
			"-DCATCH_CONFIG_NO_POSIX_SIGNALS")
		sides[i].commands = fileByFile(compiler, []string{"test.cpp", filepath.Join(catch2, "catch_amalgamated.cpp")})
		err = errors.Join(err, os.WriteFile(filepath.Join(sides[i].dir, "test.cpp"), []byte(catch2Test), 0o666))
	}
	return sides, err
}

// rebuilds prints the table of debug builds after an edit of their first file, and of links of clang's objects.
func (b *bench) rebuilds(c *corpus.Corpus) error {
	lua, luaErr := b.programSides(c.Applications()[0], "-g")
	catch2, err := b.catch2Sides(c)
	if err = errors.Join(luaErr, err); err != nil {
		return err
	}
	t := table{{"Program", "Step", cpuMeasure.heading, "Wall time (ms)"}}
	wall := measure{noisy: true, take: func(s side) (float64, error) { return timeCommands(s.dir, s.commands...) }}
	for _, sides := range [][2]side{lua, catch2} {
		const lib = "/usr/lib/wasm32-wasi"
		links := [2]side{sides[1], sides[1]}
		for i, linker := range []corpus.Command{{b.irwasm[0], "ld"}, {"wasm-ld-22"}} {
			s, last := &sides[i], len(sides[i].commands)-1
			if _, err := processorTime(*s); err != nil {
				return err
			}
			link := s.commands[last]
			s.commands = []corpus.Command{s.commands[0], link}
			links[i].commands = []corpus.Command{linker.With(link[len(link)-last:]...).
				With(lib+"/crt1-command.o", "-L"+lib, "-lc++", "-lc++abi", "-lc", corpus.Builtins, "-o", "out.wasm")}
		}
		for k, step := range [][2]side{sides, links} {
			cells := []string{step[0].program.Name, []string{"Compile one file, and link", "Link clang's objects"}[k]}
			for _, m := range []measure{cpuMeasure, wall} {
				p, err := b.compare(m, step)
				if err != nil {
					return err
				}
				cells = append(cells, fmt.Sprintf("%.0f / %.0f = %.3f", p[0], p[1], p.ratio()))
			}
			t = append(t, cells)
		}
	}
	fmt.Printf("irwasm / stock tools = ratio, best of %d\n\n%s\n", b.repetitions, t)
	return nil
}
