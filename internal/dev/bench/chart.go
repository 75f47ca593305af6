package main

import (
	"fmt"
	"html"
	"strings"
)

// The chart's geometry, in pixels.
const (
	labelWidth  = 110
	panelWidth  = 170
	parityWidth = 100 // of a bar whose ratio is 1
	rowHeight   = 22
	chartTop    = 56
)

// longestBar is the ratio at which a bar is cut off, to leave its figure room in the panel.
const longestBar = 1.3

// chart draws a panel for each measure, with a bar for each program's ratio and one for their mean.
func chart(measures []measure, rows []row) string {
	var b strings.Builder
	width, height := labelWidth+panelWidth*len(measures), chartTop+rowHeight*(len(rows)+1)+12
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" `+
		`font-family="sans-serif" font-size="12" fill="#24292f">`+"\n", width, height)
	fmt.Fprintf(&b, `<rect width="%d" height="%d" fill="#fff"/>`+"\n", width, height)
	text := func(x, y int, weight, content string) {
		fmt.Fprintf(&b, `<text x="%d" y="%d" font-weight="%s">%s</text>`+"\n", x, y, weight, html.EscapeString(content))
	}
	text(10, 20, "normal", "irwasm as a fraction of LLVM 22, which is the dashed line. Shorter is better.")
	for i, m := range measures {
		left := labelWidth + i*panelWidth
		title, _, _ := strings.Cut(m.heading, " (")
		text(left, chartTop-10, "bold", title)
		fmt.Fprintf(&b, `<path d="M%d %d V%d" stroke="#8c959f" stroke-dasharray="3"/>`+"\n",
			left+parityWidth, chartTop-4, height-10)
		bar := func(line int, name, weight, color string, ratio float64) {
			top, length := chartTop+line*rowHeight, int(min(ratio, longestBar)*parityWidth+0.5)
			if i == 0 {
				text(10, top+12, weight, name)
			}
			fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%d" height="15" fill="%s"/>`+"\n", left, top, length, color)
			text(left+max(length, parityWidth)+4, top+12, weight, fmt.Sprintf("%.2f", ratio))
		}
		for line, r := range rows {
			bar(line, r.name, "normal", "#79b8ff", r.figures[m.name].ratio())
		}
		bar(len(rows), "mean", "bold", "#0969da", geometricMean(rows, m.name))
	}
	return b.String() + "</svg>\n"
}
