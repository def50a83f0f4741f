package bench

import (
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/netsim/netsim/internal/bench/measure"
)

// Figures is what was measured of a cell. Times are in seconds, for one cycle.
type Figures struct {
	Cycles   int     `json:"cycles"` // how many were timed
	Median   float64 `json:"median_seconds"`
	P99      float64 `json:"p99_seconds"`
	Distance float64 `json:"distance_seconds"`
	Rank     float64 `json:"rank_seconds"`
	Update   float64 `json:"update_seconds"`

	Goroutines     int     `json:"goroutines"`
	Messages       int64   `json:"messages"`
	Comparisons    int64   `json:"comparisons"`
	BytesPerNeuron float64 `json:"bytes_per_neuron"`

	Floor        float64 `json:"floor_seconds"`
	Relay        float64 `json:"relay_seconds"`
	Sequential   float64 `json:"sequential_seconds"`
	CriticalPath float64 `json:"critical_path_seconds"`

	Max   float64 `json:"max_seconds"`
	Steps float64 `json:"steps"` // of the competition
	Busy  float64 `json:"busy"`  // the share of the cores' time that went to other work

	Percentiles []float64 `json:"-"` // of one repeat's cycles
}

// varying lists the figures whose medians stand for the repeats.
func (f *Figures) varying() []*float64 {
	return []*float64{
		&f.Median, &f.P99, &f.Distance, &f.Rank, &f.Update, &f.BytesPerNeuron,
		&f.Floor, &f.Relay, &f.Sequential, &f.CriticalPath, &f.Steps, &f.Busy,
	}
}

// Result is a cell, and the medians of its repeats.
type Result struct {
	Cell
	Skipped string `json:"skipped,omitempty"` // why the cell has no Figures
	*Figures
	Spread      float64 `json:"spread,omitempty"` // half the median's 95% interval, over the median
	OverFloor   float64 `json:"over_floor,omitempty"`
	SpeedUp     float64 `json:"speed_up,omitempty"`     // over one core, if that was measured
	WithinNoise bool    `json:"within_noise,omitempty"` // whether chance could explain SpeedUp
	Count       int     `json:"count,omitempty"`        // of repeats
	measure.Machine

	Asked   map[string]string `json:"-"` // the value from each of the sweep's lists
	Repeats []Figures         `json:"-"`
}

// summarize fills in the medians and their ratios, and drops cells that were never reached.
func summarize(results Results) Results {
	results = slices.DeleteFunc(results, func(r *Result) bool { return r.Skipped == "" && len(r.Repeats) == 0 })
	for _, r := range results.Measured() {
		f := r.Repeats[0]
		for k, figure := range f.varying() {
			*figure = measure.Median(each(r.Repeats, func(f Figures) float64 { return *f.varying()[k] }))
		}
		for _, repeat := range r.Repeats[1:] {
			f.Cycles, f.Max = f.Cycles+repeat.Cycles, max(f.Max, repeat.Max)
		}
		low, high := r.interval()
		r.Figures, r.Count, r.OverFloor, r.Spread = &f, len(r.Repeats), ratio(f.Median, f.Floor), ratio(high-low, 2*f.Median)
	}
	for _, group := range results.Measured().Groups("cores") {
		if one := slices.IndexFunc(group, func(r *Result) bool { return r.Cores == 1 }); one >= 0 {
			for _, r := range group {
				r.SpeedUp, r.WithinNoise = ratio(group[one].Median, r.Median), r.Cores > 1 && !r.Differs(group[one])
			}
		}
	}
	return results
}

// medians has one value for each repeat. A repeat's own cycles are not independent: they
// share a process, and a moment of the machine.
func (r *Result) medians() *benchmath.Sample {
	return benchmath.NewSample(each(r.Repeats, func(f Figures) float64 { return f.Median }), &benchmath.DefaultThresholds)
}

// interval returns the median's 95% interval or, with too few repeats for one, their range.
func (r *Result) interval() (low, high float64) {
	medians := r.medians()
	summary := benchmath.AssumeNothing.Summary(medians, 0.95)
	return max(summary.Lo, slices.Min(medians.Values)), min(summary.Hi, slices.Max(medians.Values))
}

// LeastRepeats is the fewest with which [Result.Differs] can be true.
const LeastRepeats = 4

// Differs reports whether two cells' cycle times differ by more than the noise, as
// benchstat judges it.
func (r *Result) Differs(other *Result) bool {
	comparison := benchmath.AssumeNothing.Compare(r.medians(), other.medians())
	return comparison.P < comparison.Alpha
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
