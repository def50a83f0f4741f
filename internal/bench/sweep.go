package bench

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Sweep is a cell for every combination of its lists.
type Sweep struct {
	N, Dims, Cores []int
	Divergences    []geom.Divergence
	Sides          []geom.Side
	Rules          []learn.Rule
	Wirings        []network.Wiring
	FanIns         []int // for the wirings that can be trees; none means the default
	Shape          string
	Seed           uint64

	Count int           // of repeats
	Time  time.Duration // for which each repeat times the cycles, and then the floor
}

// plan lists the cells, and marks those that are past a limit.
func (s Sweep) plan() []Result {
	cells := []Cell{{Shape: s.Shape, Seed: s.Seed}}
	cells = vary(cells, s.N, func(c *Cell, n int) { c.N = n })
	cells = vary(cells, s.Dims, func(c *Cell, dim int) { c.Dim = dim })
	cells = vary(cells, s.Divergences, func(c *Cell, d geom.Divergence) { c.Divergence = d.String() })
	cells = vary(cells, s.Sides, func(c *Cell, side geom.Side) { c.Side = side.String() })
	cells = vary(cells, s.Rules, func(c *Cell, rule learn.Rule) { c.Rule = solver.PartName(rule) })
	cells = vary(cells, s.Wirings, func(c *Cell, wiring network.Wiring) { c.Wiring = wiring.String() })
	cells = vary(cells, s.FanIns, func(c *Cell, fanIn int) {
		if c.Wiring == network.Tree.String() || c.Wiring == network.Auto.String() {
			c.FanIn = fanIn
		}
	})
	cells = vary(cells, s.Cores, func(c *Cell, cores int) { c.Cores = cores })

	machine := measure.ThisMachine()
	return each(cells, func(c Cell) Result {
		result := Result{Cell: c, Machine: machine}
		if err := result.resolve(); err != nil {
			result.Skipped = err.Error()
		}
		return result
	})
}

// vary returns each cell once for every value that makes a difference to it.
func vary[T any](cells []Cell, values []T, set func(*Cell, T)) (varied []Cell) {
	if len(values) == 0 {
		return cells
	}
	for _, cell := range cells {
		first := len(varied)
		for _, value := range values {
			if set(&cell, value); !slices.Contains(varied[first:], cell) {
				varied = append(varied, cell)
			}
		}
	}
	return varied
}

// Run measures every cell, and then all again, Count times over, so that a drift in
// the machine's speed falls on all alike. It tells progress of each cell as it starts.
//
// A cell that fails is marked as skipped, and the first failure is returned beside
// the results. So is the error of a cancelled ctx, with what was measured until then.
func (s Sweep) Run(ctx context.Context, worker Worker, progress func(string)) (results []Result, failure error) {
	results = s.plan()
	for round := range s.Count {
		relays := map[Cell]float64{}
		for i := range results {
			r := &results[i]
			if r.Skipped != "" {
				continue
			}
			progress(fmt.Sprintf("round %d of %d, cell %d of %d", round+1, s.Count, i+1, len(results)))
			figures, err := s.repeat(ctx, worker, r.Cell, relays)
			switch {
			case ctx.Err() != nil:
				return summarize(results), ctx.Err()
			case err != nil:
				r.Skipped, r.Repeats = "failed: "+err.Error(), nil
				failure = cmp.Or(failure, fmt.Errorf("cannot measure %s: %w", r.name(), err))
			default:
				r.Repeats = append(r.Repeats, figures)
			}
		}
	}
	return summarize(results), failure
}

// repeat measures a cell once, and its floor straight after.
func (s Sweep) repeat(ctx context.Context, worker Worker, cell Cell, relays map[Cell]float64) (Figures, error) {
	f, err := worker.run(ctx, trial{cycleTrial, cell, s.Time})
	if err != nil {
		return f, err
	}
	size := Cell{N: cell.N, Cores: cell.Cores}
	floor, err := worker.run(ctx, trial{floorTrial, size, s.Time})
	if _, known := relays[size]; !known && err == nil {
		var relay Figures
		if relay, err = worker.run(ctx, trial{relayTrial, size, s.Time}); err == nil {
			relays[size] = relay.Relay
		}
	}
	f.Floor, f.Relay = floor.Floor, relays[size]
	return f, err
}

// Exercise runs each cell's network for Time in this process, for a profiler to
// watch. It leaves a cell that fails for Run to report.
func (s Sweep) Exercise(ctx context.Context) {
	defer debug.FreeOSMemory()
	for _, r := range s.plan() {
		if r.Skipped == "" && ctx.Err() == nil {
			_, _ = trial{profileTrial, r.Cell, s.Time}.run(ctx)
		}
	}
}
