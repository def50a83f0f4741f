package bench

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/text"
)

// Sweep is a cell for every combination of its lists.
type Sweep struct {
	N, Dims, Cores []int
	FanIns         []int // for the wirings that can be trees; none means the default

	Divergences, Sides, Rules, Competitions, Wirings, Barriers []string

	Shape string
	Seed  uint64
	Count int           // of repeats
	Time  time.Duration // for which each repeat times a cell's cycles

	OnProgress func(state string) // as each cell starts
	OnSample   func(Record) error // if not nil, for every timed cycle
}

// Record is a sample, and where it is from.
type Record struct {
	Cell
	Repeat int `json:"repeat"`
	Sample
}

// Plan lists the cells, and marks those that cannot be built as skipped.
func (s Sweep) Plan() Results {
	rs := Results{{Cell: Cell{Shape: s.Shape, Seed: s.Seed}, Machine: measure.ThisMachine(), Asked: map[string]string{}}}
	rs = vary(rs, "n", s.N, func(c *Cell) *int { return &c.N })
	rs = vary(rs, "dim", s.Dims, func(c *Cell) *int { return &c.Dim })
	rs = vary(rs, "divergence", s.Divergences, func(c *Cell) *string { return &c.Divergence })
	rs = vary(rs, "side", s.Sides, func(c *Cell) *string { return &c.Side })
	rs = vary(rs, "rule", s.Rules, func(c *Cell) *string { return &c.Rule })
	rs = vary(rs, "competition", s.Competitions, func(c *Cell) *string { return &c.Competition })
	rs = vary(rs, "wiring", s.Wirings, func(c *Cell) *string { return &c.Wiring })
	rs = vary(rs, "fan-in", s.FanIns, func(c *Cell) *int {
		if c.Wiring == "tree" || c.Wiring == "auto" && c.Competition == "ranknet" {
			return &c.FanIn
		}
		return new(int)
	})
	rs = vary(rs, "barrier", s.Barriers, func(c *Cell) *string { return &c.Barrier })
	rs = vary(rs, "cores", s.Cores, func(c *Cell) *int { return &c.Cores })
	for _, r := range rs {
		if err := r.resolve(); err != nil {
			r.Skipped = err.Error()
		}
	}
	return rs
}

// vary returns each result once for every value that makes a difference to its cell.
func vary[T int | string](results Results, list string, values []T, field func(*Cell) *T) (varied Results) {
	if len(values) == 0 {
		return results
	}
	for _, original := range results {
		first := len(varied)
		for _, value := range values {
			r := *original
			r.Asked = maps.Clone(r.Asked)
			*field(&r.Cell), r.Asked[list] = value, fmt.Sprint(value)
			if number, ok := any(value).(int); ok {
				r.Asked[list] = text.Count(number, "")
			}
			if !slices.ContainsFunc(varied[first:], func(other *Result) bool { return other.Cell == r.Cell }) {
				varied = append(varied, &r)
			}
		}
	}
	return varied
}

// Run measures every cell, and then all again, Count times over, so that a drift in
// the machine's speed falls on all alike.
//
// A cell that fails is marked as skipped, and the first failure is returned beside
// the results. So is the error of a cancelled ctx, with what was measured until then.
func (s Sweep) Run(ctx context.Context, worker Worker) (results Results, failure error) {
	results = s.Plan()
	for round := 1; round <= s.Count; round++ {
		floors, cells := map[Cell]Figures{}, results.Measured()
		for i, r := range cells {
			s.OnProgress(fmt.Sprintf("round %d of %d, cell %d of %d", round, s.Count, i+1, len(cells)))
			samples, err := s.repeat(ctx, worker, r, floors)
			if ctx.Err() != nil {
				return summarize(results), ctx.Err()
			} else if err != nil {
				r.Skipped, r.Repeats = "failed: "+err.Error(), nil
				failure = cmp.Or(failure, fmt.Errorf("cannot measure %s: %w", r.name(), err))
			}
			for k := 0; s.OnSample != nil && k < len(samples); k++ {
				if err := s.OnSample(Record{r.Cell, round, samples[k]}); err != nil {
					return summarize(results), err
				}
			}
		}
	}
	return summarize(results), failure
}

// repeat measures a cell once, and its floor if this round has not.
func (s Sweep) repeat(ctx context.Context, worker Worker, r *Result, floors map[Cell]Figures) ([]Sample, error) {
	size := Cell{N: r.N, Cores: r.Cores}
	if _, known := floors[size]; !known {
		answer, err := worker.run(ctx, trial{Cell: size, Time: s.Time, FloorsOnly: true})
		if err != nil {
			return nil, err
		}
		floors[size] = answer.Figures
	}
	answer, err := worker.run(ctx, trial{Cell: r.Cell, Time: s.Time})
	f, floor := answer.Figures, floors[size]
	f.Floor, f.Relay, f.Busy = floor.Floor, floor.Relay, floor.Busy
	if err == nil {
		r.Repeats = append(r.Repeats, f)
	}
	return answer.Samples, err
}

// Exercise runs each cell's network for Time in this process, for a profiler to
// watch. It leaves a cell that fails for Run to report.
func (s Sweep) Exercise(ctx context.Context) {
	defer debug.FreeOSMemory()
	for _, r := range s.Plan().Measured() {
		_, _ = trial{Cell: r.Cell, Time: s.Time, NetworkOnly: true}.run(ctx)
	}
}
