package main

import (
	"math"
	"slices"
)

// minRuns is the fewest runs from which a figure may be taken.
const minRuns = 7

// A work is something to measure. A nil work stands for a peer that is not installed.
type work func() (cost, error)

// A series holds the cost of one work in each round. It is empty for a nil work.
type series []cost

// interleave runs each work once a round, so that a machine whose speed wanders
// treats them alike.
func interleave(rounds int, works ...work) ([]series, error) {
	all := make([]series, len(works))
	for range rounds {
		for i, w := range works {
			if w == nil {
				continue
			}
			c, err := w()
			if err != nil {
				return nil, err
			}
			all[i] = append(all[i], c)
		}
	}
	return all, nil
}

// A measure picks one figure from a cost.
type measure func(cost) float64

func seconds(c cost) float64   { return c.time.Seconds() }
func megabytes(c cost) float64 { return float64(c.peak) / 1e6 }

// median returns the median of a measure, or NaN for an empty series.
func (s series) median(of measure) float64 {
	var values []float64
	for _, c := range s {
		values = append(values, of(c))
	}
	return median(values)
}

// over returns the median of the ratios of s to other, round by round.
func (s series) over(other series, of measure) float64 {
	var ratios []float64
	for i := range min(len(s), len(other)) {
		ratios = append(ratios, of(s[i])/of(other[i]))
	}
	return median(ratios)
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
