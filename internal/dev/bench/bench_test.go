package main

import "testing"

func TestComparisonGivesGeometricMeans(t *testing.T) {
	rows := []row{{"small", 20_000, []pair{{8, 2}}}, {"large", 3_000_000, []pair{{10, 160}}}}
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
