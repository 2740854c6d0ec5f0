package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/graphtest"
)

// comparedShapes are those whose geometric mean compares two releases.
var comparedShapes = []string{"chain", "nest", "siblings", "latches", "dispatch", "fan", "tower", "carried"}

// chosenShapes returns those of names that -shapes matches.
func chosenShapes(names []string) ([]string, error) {
	pattern, err := regexp.Compile(*shapes)
	if err != nil {
		return nil, err
	}
	chosen := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !pattern.MatchString(name) })
	if len(chosen) == 0 {
		return nil, fmt.Errorf("-shapes matches none of %s", strings.Join(names, ", "))
	}
	return chosen, nil
}

func timeShapes(s setup) error {
	names, err := chosenShapes(comparedShapes)
	if err != nil {
		return err
	}
	table(fmt.Sprintf("The command on one function of %d blocks, beside the older one: wall time and peak memory, medians of %d pairs.", *blocks, *runs),
		"Shape and command", "Time", "Older", "Times faster", "Memory", "Older", "Share of memory")
	path := filepath.Join(s.dir, "shape.ll")
	var speedups, shares []float64
	for _, name := range names {
		if err := writeShape(path, name, *blocks); err != nil {
			return err
		}
		for _, verb := range []string{"loops", "dom", "simplify"} {
			var peer work
			if *oldGyre != "" {
				peer = command([]string{*oldGyre, verb}, path)
			}
			all, err := interleave(*runs, command([]string{s.gyre, verb}, path), peer)
			if err != nil {
				return err
			}
			ours, older := all[0], all[1]
			speedup, share := older.over(ours, seconds), 100*ours.over(older, megabytes)
			speedups, shares = append(speedups, speedup), append(shares, share)
			row(name+": `"+verb+"`", ours.time(), older.time(), figure(speedup, ""), ours.memory(), older.memory(), figure(share, "%"))
		}
	}
	row("Geometric mean", "", "", figure(geometricMean(speedups), ""), "", "", figure(geometricMean(shares), "%"))
	return nil
}

func timeCliffs(s setup) error {
	var names []string
	for _, shape := range graphtest.Shapes {
		names = append(names, shape.Name)
	}
	names, err := chosenShapes(names)
	if err != nil {
		return err
	}
	table(fmt.Sprintf("The command on one function of %d blocks, and its growth from %d blocks: medians of %d pairs.", *blocks, *blocks/10, *runs),
		"Shape and command", "Time", "Growth", "Peak memory", "Growth")
	small, large := filepath.Join(s.dir, "smaller.ll"), filepath.Join(s.dir, "larger.ll")
	for _, name := range names {
		if err := errors.Join(writeShape(small, name, *blocks/10), writeShape(large, name, *blocks)); err != nil {
			return err
		}
		for _, verb := range []string{"loops", "dom", "check --require reducible", "simplify", "lcssa"} {
			words := append([]string{s.gyre}, strings.Fields(verb)...)
			all, err := interleave(*runs, command(words, small), command(words, large))
			if err != nil {
				return err
			}
			smaller, larger := all[0], all[1]
			row(name+": `"+verb+"`", larger.time(), figure(larger.over(smaller, seconds), "×"),
				larger.memory(), figure(larger.over(smaller, megabytes), "×"))
		}
	}
	return nil
}
