package main

import (
	"fmt"
	"math"
	"strings"
)

// table starts a Markdown table, after a paragraph about it. All columns but
// the first hold figures.
func table(about string, heads ...string) {
	fmt.Printf("\n%s\n\n", about)
	row(heads...)
	fmt.Printf("|---|%s\n", strings.Repeat("--:|", len(heads)-1))
}

func row(cells ...string) { fmt.Printf("| %s |\n", strings.Join(cells, " | ")) }

// figure formats x and its unit, or a dash if x was not measured.
func figure(x float64, unit string) string {
	decimals := 0
	switch {
	case x == 0 || math.IsNaN(x) || math.IsInf(x, 0):
		return "–"
	case x < 10:
		decimals = 2
	case x < 100:
		decimals = 1
	}
	return fmt.Sprintf("%.*f%s", decimals, x, unit)
}

func (s series) time() string   { return figure(1000*s.median(seconds), " ms") }
func (s series) memory() string { return figure(s.median(megabytes), " MB") }
