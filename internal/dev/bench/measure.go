package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

// checkTimeout bounds the run that shows that a module works, before runs without a bound are timed.
const checkTimeout = time.Minute

// enoughTiming is the milliseconds after which a side's timing is not repeated: a run that long averages the noise.
const enoughTiming = 15_000

// A side is one compiler's build of a program.
type side struct {
	name     string
	program  corpus.Program
	dir      string
	commands []corpus.Command // from IR to the module
	module   []byte
}

// A measure is a figure to compare. Less is better.
type measure struct {
	name, heading string
	decimals      int
	noisy         bool // so it is repeated
	take          func(side) (float64, error)
}

func measures() []measure {
	return []measure{
		{"compile", "Compile (ms)", 0, true, func(s side) (float64, error) {
			return timeCommands(s.dir, s.commands...)
		}},
		{"memory", "Peak memory (MiB)", 0, false, peakMemory},
		{"wazero", "wazero (ms)", 0, true, runTime(engines.Wazero)},
		{"v8", "V8 (ms)", 0, true, runTime(engines.Node)},
		{"size", "Size (KiB)", 1, false, func(s side) (float64, error) { return float64(len(s.module)) / 1024, nil }},
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func timeCommands(dir string, commands ...corpus.Command) (float64, error) {
	start := time.Now()
	err := corpus.RunAll(dir, commands)
	return milliseconds(time.Since(start)), err
}

// peakMemory returns the resident size of the largest process. GNU time takes it,
// because Linux would report at least this process's own peak for a direct child.
func peakMemory(s side) (float64, error) {
	var peak float64
	for _, command := range s.commands {
		out, err := corpus.Command{"time", "--format=\n%M"}.With(command...).Run(s.dir)
		if err != nil {
			return 0, err
		}
		out = strings.TrimRight(out, "\n")
		kib, err := strconv.ParseFloat(out[strings.LastIndexByte(out, '\n')+1:], 64)
		if err != nil {
			return 0, err
		}
		peak = max(peak, kib/1024)
	}
	return peak, nil
}

func runTime(engine engines.Engine) func(side) (float64, error) {
	return func(s side) (float64, error) {
		result, err := s.program.Check(engine, s.module, 0)
		return milliseconds(result.Time), err
	}
}

// A pair holds a figure for irwasm, then for LLVM.
type pair [2]float64

func (p pair) ratio() float64 { return p[0] / p[1] }

// compare takes a measure of both sides in turn, so that both meet the same noise, and keeps the best.
func (b *bench) compare(m measure, sides [2]side) (pair, error) {
	best, rounds := pair{math.Inf(1), math.Inf(1)}, 1
	if m.noisy {
		rounds = b.repetitions
	}
	var spent pair
	for range rounds {
		for i, s := range sides {
			if spent[i] > enoughTiming {
				continue
			}
			figure, err := m.take(s)
			if err != nil {
				return best, fmt.Errorf("%s's build: %w", s.name, err)
			}
			best[i], spent[i] = min(best[i], figure), spent[i]+figure
		}
	}
	return best, nil
}

// build builds a program on both sides, and checks that irwasm's module prints what LLVM's does.
func (b *bench) build(p corpus.Program, level corpus.Level, ir string) (sides [2]side, err error) {
	const out = "out.wasm"
	ours := side{name: "irwasm", program: p, dir: b.dir}
	ours.commands = []corpus.Command{b.irwasm.With(string(level), ir, "-o", out).With(p.LinkArgs()...)}
	if err := corpus.RunAll(b.dir, ours.commands); err != nil {
		return sides, err
	}
	if ours.module, err = os.ReadFile(filepath.Join(b.dir, out)); err != nil {
		return sides, err
	}
	if _, err := p.Check(engines.NodeBaseline, ours.module, checkTimeout); err != nil {
		return sides, err
	}
	peer, err := p.Peer(level)
	if err != nil {
		return sides, err
	}
	llvm := side{name: "LLVM", program: p, dir: b.dir, commands: p.PeerCommands(level, ir, out)}
	llvm.module, err = os.ReadFile(peer)
	return [2]side{ours, llvm}, err
}

// A row holds one program's figures, by the name of the measure.
type row struct {
	name    string
	irSize  int64
	figures map[string]pair
}

func (b *bench) measureProgram(p corpus.Program, level corpus.Level, measures []measure) (row, error) {
	ir, err := p.IR()
	if err != nil {
		return row{}, err
	}
	info, err := os.Stat(ir)
	if err != nil {
		return row{}, err
	}
	sides, err := b.build(p, level, ir)
	if err != nil {
		return row{}, err
	}
	r := row{p.Name, info.Size(), map[string]pair{}}
	for _, m := range measures {
		if r.figures[m.name], err = b.compare(m, sides); err != nil {
			return row{}, err
		}
	}
	return r, nil
}

// measurePrograms prints a table. A program that fails is left out, and is an error.
func (b *bench) measurePrograms(programs []corpus.Program, level corpus.Level, measureNames string) ([]row, error) {
	chosen, err := choose(measures(), measureNames, func(m measure) string { return m.name })
	if err != nil {
		return nil, err
	}
	var rows []row
	var failures error
	for _, p := range programs {
		fmt.Fprintln(os.Stderr, "measuring", p.Name)
		if r, err := b.measureProgram(p, level, chosen); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", p.Name, err))
		} else {
			rows = append(rows, r)
		}
	}
	fmt.Printf("irwasm / LLVM 22 = ratio, at %s, best of %d\n\n%s\n", level, b.repetitions, comparison(chosen, rows))
	if b.chart != "" && failures == nil {
		failures = os.WriteFile(b.chart, []byte(chart(chosen, rows)), 0o666)
		b.chart = "" // it shows the first table
	}
	return rows, failures
}

// programs measures the named programs, or else a whole set.
func (b *bench) programs(c *corpus.Corpus, programNames, measureNames string) error {
	standard := slices.Concat(c.Benchmarks(), c.Applications())
	others := slices.Concat(c.LanguageBenchmarks(), c.OptimizedBenchmarks())
	all := standard
	switch {
	case programNames != "":
		all = slices.Concat(standard, c.VectorBenchmarks(), others)
	case b.simd:
		all = c.VectorBenchmarks()
	case b.others:
		all = others
	}
	programs, err := choose(all, programNames, func(p corpus.Program) string { return p.Name })
	if err == nil {
		_, err = b.measurePrograms(programs, b.level, measureNames)
	}
	return err
}
