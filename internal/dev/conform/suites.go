package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/irwasm/irwasm/internal/dev/corpus"
	"github.com/irwasm/irwasm/internal/dev/engines"
)

const csmithSeeds = 300

// A suite is a set of programs, and how they are checked unless flags say otherwise.
type suite struct {
	name    string
	levels  []corpus.Level
	engines []engines.Engine
	recipe  recipe
	// compareWorkers asks that -j 1 and -j 2 give the same bytes.
	compareWorkers bool
	// mayRefuse takes a message that names something unsupported or undefined for no failure.
	mayRefuse bool
	// A quick run takes every quickStride-th unit; the strides give each suite about a minute in CI.
	quickStride int
	// units returns the programs. Those of one unit come from one source.
	units func(*corpus.Corpus, *settings) []unit
}

// A unit is what -count and -quick count.
type unit struct {
	programs []corpus.Program
	flags    []string        // what conform needs, beyond a name, to find them again
	project  *corpus.Project // if not nil, it stands in for the one program
}

func suites() []suite {
	wazero := []engines.Engine{engines.Wazero}
	return []suite{
		{
			name:           "programs",
			recipe:         wholeProgram,
			levels:         []corpus.Level{corpus.O0, corpus.O1, corpus.O2, corpus.Os},
			engines:        []engines.Engine{engines.Wazero, engines.Node},
			compareWorkers: true,
			quickStride:    3,
			units:          benchmarkUnits,
		},
		{
			name:        "objects",
			recipe:      linkedByPeer,
			levels:      []corpus.Level{corpus.O0, corpus.O2},
			engines:     wazero,
			quickStride: 3,
			units:       benchmarkUnits,
		},
		{
			name:        "separate",
			recipe:      fileByFile,
			levels:      []corpus.Level{corpus.O0, corpus.O2},
			engines:     wazero,
			quickStride: 2,
			units:       separateUnits,
		},
		{
			name:        "dwarf",
			recipe:      withDWARF,
			levels:      []corpus.Level{corpus.O0, corpus.O2},
			engines:     wazero,
			quickStride: 100,
			units:       func(c *corpus.Corpus, _ *settings) []unit { return singly(c.DebugBenchmarks()) },
		},
		{
			name:        "torture",
			recipe:      wholeProgram,
			levels:      []corpus.Level{corpus.O0, corpus.O2},
			engines:     wazero,
			quickStride: 5,
			units:       func(c *corpus.Corpus, _ *settings) []unit { return singly(c.Torture()) },
		},
		{
			name:        "csmith",
			recipe:      wholeProgram,
			levels:      []corpus.Level{corpus.O0, corpus.O2, corpus.Os},
			engines:     wazero,
			quickStride: 15,
			units:       csmithUnits,
		},
		{
			name:        "hosts",
			recipe:      wholeProgram,
			levels:      []corpus.Level{corpus.O2},
			engines:     wazero,
			mayRefuse:   true,
			quickStride: 50,
			units:       hostUnits,
		},
		// LLVM does not avoid the instruction sequences that wazero gets wrong, so these three run in Node.
		{
			name:        "printed",
			recipe:      finishedByPeer,
			levels:      []corpus.Level{corpus.O2},
			engines:     []engines.Engine{engines.Node},
			quickStride: 5,
			units:       benchmarkUnits,
		},
		{
			name:        "printed-tests",
			recipe:      finishedByPeer,
			levels:      []corpus.Level{corpus.O2},
			engines:     []engines.Engine{engines.NodeBaseline},
			quickStride: 40,
			units:       testUnits,
		},
		{
			name:        "foreign",
			recipe:      compiledByPeer,
			levels:      []corpus.Level{corpus.O2, corpus.Os},
			engines:     []engines.Engine{engines.NodeBaseline},
			quickStride: 60,
			units:       testUnits,
		},
		{name: "projects", levels: []corpus.Level{corpus.O2}, quickStride: 1, units: projectUnits},
	}
}

func singly(programs []corpus.Program) []unit {
	units := make([]unit, len(programs))
	for i := range programs {
		units[i].programs = programs[i : i+1]
	}
	return units
}

// benchmarks returns the benchmark programs. A quick run has none that it would have to download.
func benchmarks(c *corpus.Corpus, s *settings) []corpus.Program {
	if s.quick {
		return c.Benchmarks()
	}
	return slices.Concat(c.Benchmarks(), c.Applications(), c.VectorBenchmarks())
}

func benchmarkUnits(c *corpus.Corpus, s *settings) []unit { return singly(benchmarks(c, s)) }

// separateUnits returns the programs of several files, in an order that gives a quick run zlib.
func separateUnits(c *corpus.Corpus, s *settings) []unit {
	programs := slices.DeleteFunc(benchmarks(c, s), func(p corpus.Program) bool { return p.Units == nil })
	slices.Reverse(programs)
	return singly(programs)
}

func csmithUnits(c *corpus.Corpus, s *settings) []unit {
	var units []unit
	for i := range cmp.Or(s.count, csmithSeeds) {
		flags := []string{fmt.Sprintf("-seed=%d", s.seed+i), "-count=1"}
		units = append(units, unit{programs: c.Csmith(s.seed + i), flags: flags})
	}
	return units
}

func hostUnits(c *corpus.Corpus, _ *settings) (units []unit) {
	for _, variants := range c.HostTorture() {
		units = append(units, unit{programs: variants})
	}
	return append(units, singly(c.HostBenchmarks())...)
}

func testUnits(c *corpus.Corpus, s *settings) []unit {
	return append(csmithUnits(c, s), singly(c.Torture())...)
}

// A check is one program at one level.
type check struct {
	suite   *suite
	unit    *unit
	program corpus.Program
	level   corpus.Level
}

// plan returns the checks that the command line asks for.
func (s *settings) plan(c *corpus.Corpus, suiteNames []string) ([]check, error) {
	all := suites()
	for _, name := range suiteNames {
		if !slices.ContainsFunc(all, func(su suite) bool { return su.name == name }) {
			return nil, fmt.Errorf(
				"unknown suite %q: want programs, objects, separate, dwarf, torture, csmith, hosts, printed, "+
					"printed-tests, foreign or projects, after all flags", name)
		}
	}
	var checks []check
	for _, su := range all {
		if len(suiteNames) > 0 && !slices.Contains(suiteNames, su.name) {
			continue
		}
		if s.levels != nil {
			su.levels = s.levels
		}
		if s.engines != nil {
			su.engines = s.engines
		}
		for i, u := range su.units(c, s) {
			if (s.count == 0 || i < s.count) && (!s.quick || i%su.quickStride == 0) {
				checks = append(checks, s.planUnit(&su, &u)...)
			}
		}
	}
	if len(checks) == 0 {
		return nil, errors.New("no program matches")
	}
	return checks, nil
}

func (s *settings) planUnit(su *suite, u *unit) []check {
	var checks []check
	for _, p := range u.programs {
		for _, level := range su.levels {
			if s.filter.MatchString(p.Name) && (level != corpus.O0 || !p.NeedsOpt) {
				checks = append(checks, check{su, u, p, level})
			}
		}
	}
	return checks
}
