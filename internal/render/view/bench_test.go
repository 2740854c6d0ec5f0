package view_test

import (
	"fmt"
	"os"
	"testing"
	"time"
)

// BenchmarkPage times the writing of a page, its opening until a function is
// painted, and the painting of its largest function. The input is $GYRE_VIEW,
// or else one function of 2,000 blocks.
func BenchmarkPage(t *testing.B) {
	input := os.Getenv("GYRE_VIEW")
	if input == "" {
		input = loopsInARow(t, 2000)
	}
	const painted = `new Promise(done => requestAnimationFrame(() => setTimeout(done)))`
	b := startBrowser(t)
	totals := make(map[string]time.Duration)
	timed := func(unit string, do func()) {
		start := time.Now()
		do()
		totals[unit] += time.Since(start)
	}
	for t.Loop() {
		var page string
		timed("write-ms", func() { page = view(t, "page.html", input) })
		timed("open-ms", func() {
			b.open(page, "")
			b.eval(painted)
		})
		largest := b.eval(`functions.reduce((a, b) => a.record[1] > b.record[1] ? a : b).number`)
		timed("draw-ms", func() { b.eval(`openFunction(functions[` + largest + `]).then(() => ` + painted + `)`) })
	}
	for unit, total := range totals {
		t.ReportMetric(float64(total.Milliseconds())/float64(t.N), unit)
	}
	var blocks float64
	fmt.Sscan(b.eval(`current.picture.blocks.length`), &blocks)
	t.ReportMetric(blocks, "blocks")
}
