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
	// A quick run takes every quickStride-th unit; the strides give each suite about a minute in CI.
	quickStride int
	// units returns the programs. Those of one unit come from one source.
	units func(*corpus.Corpus, *settings) []unit
	rule  rule // or 0
}

// A rule changes what it takes to pass.
type rule int

const (
	sameBytes rule = 1 + iota // -j 1 and -j 2 must give the same bytes
	mayRefuse                 // a message that names something unsupported or undefined is no failure
)

// A unit is what -count and -quick count.
type unit struct {
	programs []corpus.Program
	flags    []string        // what conform needs, beyond a name, to find them again
	project  *corpus.Project // if not nil, it stands in for the one program
}

func suites() []suite {
	type levels = []corpus.Level
	const o0, o1, o2, oS = corpus.O0, corpus.O1, corpus.O2, corpus.Os
	wazero, node := []engines.Engine{engines.Wazero}, []engines.Engine{engines.Node}
	baseline := []engines.Engine{engines.NodeBaseline}
	return []suite{
		{"programs", levels{o0, o1, o2, oS}, slices.Concat(wazero, node), wholeProgram, 3, benchmarkUnits, sameBytes},
		{"objects", levels{o0, o2}, wazero, linkedByPeer, 3, benchmarkUnits, 0},
		{"separate", levels{o0, o2}, wazero, fileByFile, 2, separateUnits, 0},
		{"dwarf", levels{o0, o2}, wazero, withDWARF, 100, debugUnits, 0},
		{"torture", levels{o0, o2}, wazero, wholeProgram, 5, tortureUnits, 0},
		{"csmith", levels{o0, o2, oS}, wazero, wholeProgram, 15, csmithUnits, 0},
		{"hosts", levels{o2}, wazero, wholeProgram, 50, hostUnits, mayRefuse},
		// LLVM does not avoid the instruction sequences that wazero gets wrong, so these three run in Node.
		{"printed", levels{o2}, node, finishedByPeer, 5, benchmarkUnits, 0},
		{"printed-tests", levels{o2}, baseline, finishedByPeer, 40, testUnits, 0},
		{"foreign", levels{o2, oS}, baseline, compiledByPeer, 60, testUnits, 0},
		{"projects", levels{o2}, nil, nil, 1, projectUnits, 0},
	}
}

func suiteNames() (names []string) {
	for _, su := range suites() {
		names = append(names, su.name)
	}
	return names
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
func debugUnits(c *corpus.Corpus, _ *settings) []unit     { return singly(c.DebugBenchmarks()) }
func tortureUnits(c *corpus.Corpus, _ *settings) []unit   { return singly(c.Torture()) }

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
	return append(csmithUnits(c, s), tortureUnits(c, s)...)
}

// A check is one program at one level.
type check struct {
	suite   *suite
	unit    *unit
	program corpus.Program
	level   corpus.Level
}

// plan returns the checks that the command line asks for.
func (s *settings) plan(c *corpus.Corpus, wanted []string) ([]check, error) {
	for _, name := range wanted {
		if !slices.Contains(suiteNames(), name) {
			return nil, fmt.Errorf("unknown suite %q: want any of %v, after all flags", name, suiteNames())
		}
	}
	var checks []check
	for _, su := range suites() {
		if len(wanted) > 0 && !slices.Contains(wanted, su.name) {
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
