package main

import (
	"slices"
	"testing"
)

func TestComparisonGivesGeometricMeans(t *testing.T) {
	rows := []row{
		{"small", 20_000, map[string]pair{"compile": {8, 2}}},
		{"large", 3_000_000, map[string]pair{"compile": {10, 160}}},
	}
	want := `| Program        | IR (MB) |     Compile (ms) |
| -------------- | ------: | ---------------: |
| small          |    0.02 |    8 / 2 = 4.000 |
| large          |    3.00 | 10 / 160 = 0.062 |
| Geometric mean |         |            0.500 |
| Mean over 1 MB |         |            0.062 |
`
	if got := comparison(measures()[:1], rows).String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestCompareAlternatesAndKeepsTheBest(t *testing.T) {
	order, figures := "", []float64{5, 7, 3, 9, 4, 8}
	m := measure{noisy: true, take: func(s side) (float64, error) {
		order += s.name
		return figures[len(order)-1], nil
	}}
	best, err := (&bench{repetitions: 3}).compare(m, [2]side{{name: "a"}, {name: "b"}})
	if err != nil || order != "ababab" || best != (pair{3, 7}) {
		t.Errorf("got %v, %v in order %s", best, err, order)
	}
}

func TestCompareRepeatsALongTimingLess(t *testing.T) {
	order := ""
	m := measure{noisy: true, take: func(s side) (float64, error) {
		order += s.name
		return map[string]float64{"a": 1, "b": 0.6 * enoughTiming}[s.name], nil
	}}
	if _, err := (&bench{repetitions: 4}).compare(m, [2]side{{name: "a"}, {name: "b"}}); err != nil || order != "ababaa" {
		t.Errorf("got %v in order %s", err, order)
	}
}

func TestSummaryGivesMeansAndWorstCases(t *testing.T) {
	rows := []row{
		{"rays", 20_000, map[string]pair{"compile": {1, 2}, "v8": {1, 100}}},
		{"a", 2_000_000, map[string]pair{"compile": {1, 10}, "v8": {1, 4}}},
		{"b", 3_000_000, map[string]pair{"compile": {1, 40}, "v8": {1, 1}}},
	}
	got := results{rows, rows, rows, rows}.summary()
	for _, want := range [][]string{
		{"Compile time at -O2, inputs over 1 MB", "20.0 times shorter", "a: 10.0 times shorter"},
		{"Run time in V8, without rays", "0.500", "b: 1.000"},
	} {
		if !slices.ContainsFunc(got, func(cells []string) bool { return slices.Equal(cells, want) }) {
			t.Errorf("no line %q in\n%s", want, got)
		}
	}
}
