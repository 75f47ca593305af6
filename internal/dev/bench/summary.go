package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/internal/dev/corpus"
)

// results are the rows of the tables that the summary draws on.
type results struct{ optimized, unoptimized, vector, languages []row }

// everything prints those tables, and then the summary.
func (b *bench) everything(c *corpus.Corpus) error {
	var failures error
	measure := func(programs []corpus.Program, level corpus.Level, measureNames string) []row {
		rows, err := b.measurePrograms(programs, level, measureNames)
		failures = errors.Join(failures, err)
		return rows
	}
	programs := slices.Concat(c.Benchmarks(), c.Applications())
	var r results
	r.optimized = measure(programs, corpus.O2, "")
	programs = slices.DeleteFunc(programs, func(p corpus.Program) bool {
		return !slices.ContainsFunc(large(r.optimized), func(r row) bool { return r.name == p.Name })
	})
	r.unoptimized = measure(programs, corpus.O0, "compile")
	r.vector = measure(c.VectorBenchmarks(), corpus.O2, "wazero,v8,size")
	r.languages = measure(c.LanguageBenchmarks(), corpus.O2, "")
	if failures == nil {
		fmt.Print(r.summary())
	}
	return failures
}

// summary gives the mean and the worst ratio of each measure that the project is judged by.
func (r results) summary() table {
	t := table{{"Measure", "Geometric mean", "Worst"}}
	line := func(title string, rows []row, measure string) {
		show := func(ratio float64) string {
			if measure == "compile" {
				return fmt.Sprintf("%.1f times shorter", 1/ratio)
			}
			return fmt.Sprintf("%.3f", ratio)
		}
		worst := slices.MaxFunc(rows, func(a, b row) int {
			return cmp.Compare(a.figures[measure].ratio(), b.figures[measure].ratio())
		})
		t = append(t, []string{
			title, show(geometricMean(rows, measure)), worst.name + ": " + show(worst.figures[measure].ratio()),
		})
	}
	// The gain on rays comes from one attribute, and would hide how the other programs do.
	usual := slices.DeleteFunc(slices.Clone(r.optimized), func(r row) bool { return r.name == "rays" })
	line("Compile time at -O2, inputs over 1 MB", large(r.optimized), "compile")
	line("Compile time at -O0, inputs over 1 MB", r.unoptimized, "compile")
	line("Run time in wazero", r.optimized, "wazero")
	line("Run time in V8, without rays", usual, "v8")
	line("Run time in wazero, with -msimd128", r.vector, "wazero")
	line("Run time in V8, with -msimd128", r.vector, "v8")
	line("Run time in V8, Rust and Zig", r.languages, "v8")
	line("Size at -O2", r.optimized, "size")
	line("Peak memory", r.optimized, "memory")
	return t
}
