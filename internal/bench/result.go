package bench

import (
	"slices"

	"github.com/netsim/netsim/internal/bench/measure"
)

// Result is a cell, and the medians of its repeats.
type Result struct {
	Cell
	Skipped string `json:"skipped,omitempty"` // why the cell has no Figures
	*Figures
	OverFloor float64 `json:"over_floor,omitempty"`
	SpeedUp   float64 `json:"speed_up,omitempty"` // over one core, if that was measured
	Count     int     `json:"count,omitempty"`    // of repeats
	measure.Machine

	Repeats []Figures `json:"-"`
}

// summarize fills in the medians and their ratios, and drops cells that were never reached.
func summarize(results []Result) []Result {
	results = slices.DeleteFunc(results, func(r Result) bool { return r.Skipped == "" && len(r.Repeats) == 0 })
	medians := map[Cell]float64{}
	for i := range results {
		if r := &results[i]; r.Skipped == "" {
			r.Figures, r.Count = medianFigures(r.Repeats), len(r.Repeats)
			medians[r.Cell] = r.Median
		}
	}
	for i := range results {
		if r := &results[i]; r.Figures != nil {
			oneCore := r.Cell
			oneCore.Cores = 1
			r.OverFloor, r.SpeedUp = ratio(r.Median, r.Floor), ratio(medians[oneCore], r.Median)
		}
	}
	return results
}

func medianFigures(repeats []Figures) *Figures {
	medians := repeats[0]
	for k, figure := range medians.varying() {
		*figure = measure.Median(each(repeats, func(f Figures) float64 { return *f.varying()[k] }))
	}
	for _, f := range repeats[1:] {
		medians.Cycles += f.Cycles
	}
	return &medians
}

// ratio is 0 where a coarse clock saw no time pass.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func each[T, V any](items []T, value func(T) V) []V {
	values := make([]V, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return values
}

// Measured returns the results that have figures.
func Measured(results []Result) []Result {
	return slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Figures == nil })
}
