package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// largeInput is the size of IR above which start-up no longer counts for much in compile time.
const largeInput = 1_000_000

// A table is a heading and rows of cells.
type table [][]string

// String returns the table in Markdown, padded to read well as plain text.
func (t table) String() string {
	widths := make([]int, len(t[0]))
	for _, cells := range t {
		for i, cell := range cells {
			widths[i] = max(widths[i], len(cell))
		}
	}
	rule := []string{strings.Repeat("-", widths[0])}
	for _, width := range widths[1:] {
		rule = append(rule, strings.Repeat("-", width-1)+":")
	}
	var b strings.Builder
	for _, cells := range slices.Concat(t[:1], table{rule}, t[1:]) {
		fmt.Fprintf(&b, "| %-*s |", widths[0], cells[0])
		for i := 1; i < len(cells); i++ {
			fmt.Fprintf(&b, " %*s |", widths[i], cells[i])
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// comparison lays out each program's figures, then the geometric means of their ratios.
func comparison(measures []measure, rows []row) table {
	t := table{{"Program", "IR (MB)"}}
	for _, m := range measures {
		t[0] = append(t[0], m.heading)
	}
	for _, r := range rows {
		cells := []string{r.name, fmt.Sprintf("%.2f", float64(r.irSize)/1e6)}
		for _, m := range measures {
			p := r.figures[m.name]
			cells = append(cells, fmt.Sprintf("%.*f / %.*f = %.3f", m.decimals, p[0], m.decimals, p[1], p.ratio()))
		}
		t = append(t, cells)
	}
	means := func(title string, rows []row) {
		cells := []string{title, ""}
		for _, m := range measures {
			cells = append(cells, fmt.Sprintf("%.3f", geometricMean(rows, m.name)))
		}
		if len(rows) > 0 {
			t = append(t, cells)
		}
	}
	means("Geometric mean", rows)
	means("Mean over 1 MB", large(rows))
	return t
}

// large returns the rows of the large inputs.
func large(rows []row) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.irSize <= largeInput })
}

// geometricMean averages the ratios of one measure.
func geometricMean(rows []row, measure string) float64 {
	var sum float64
	for _, r := range rows {
		sum += math.Log(r.figures[measure].ratio())
	}
	return math.Exp(sum / float64(len(rows)))
}
