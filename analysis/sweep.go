package analysis

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/parallel"
	"github.com/netsim/netsim/internal/stats"
	"github.com/netsim/netsim/network"
)

// MaxSweepRuns is the most runs in one sweep: its cells times its seeds.
const MaxSweepRuns = 1_000_000

// Cell is one combination of settings in a sweep.
type Cell struct {
	Name string // for errors
	// Config is that of every run, but for its Seed. Several runs share its parts at once.
	Config network.Config
	// OnNetwork runs a goroutine for every neuron. The sequential engine, which is the
	// default, gives the same results sooner.
	OnNetwork bool
	// Points are those of every run, unless Generate is set and makes each seed its own.
	Points   geom.Points
	Generate func(ctx context.Context, seed uint64) (geom.Points, error)
}

// SweepOptions describes what a sweep does with each cell.
type SweepOptions struct {
	Seeds []uint64 // a run for each
	// Curves asks for the error on the way, in [CellResult.Curve].
	Curves bool
	// OnProgress, if not nil, hears of each run, from one goroutine at a time.
	OnProgress func(done, total int)
}

// CellResult is what the runs of a cell came to.
type CellResult struct {
	Cell      int   // its index
	Runs      []Run // in the order of the seeds
	Converged int   // how many met their stop rule

	Cycles, Steps, Error Quartiles
	// Curve is the error at a few cycles in each power of ten, over the first CurveSeeds seeds.
	// A run that has stopped keeps its last error.
	Curve []CurvePoint
}

// Quartiles is the middle of some values, and the ends of their middle half.
type Quartiles struct{ Median, Q1, Q3 float64 }

func quartilesOf(runs []Run, value func(Run) float64) Quartiles {
	values := make([]float64, len(runs))
	for i, run := range runs {
		values[i] = value(run)
	}
	return Quartiles{stats.Median(values), stats.Quantile(values, 0.25), stats.Quantile(values, 0.75)}
}

// Sweep runs every cell with every seed, on all cores. A run that reaches its cycle limit is a
// result, and not an error. If ctx is cancelled, or a run fails, Sweep returns the cells that
// were finished with the error. Its memory does not grow with the length of the runs.
func Sweep(ctx context.Context, cells []Cell, options SweepOptions) ([]CellResult, error) {
	seeds := len(options.Seeds)
	if seeds == 0 || len(cells) == 0 || len(cells) > MaxSweepRuns/seeds {
		return nil, fmt.Errorf("a sweep takes from 1 to %d runs, not %d cells of %d seeds", MaxSweepRuns, len(cells), seeds)
	}
	trials := make([]*cellTrial, len(cells))
	for c, cell := range cells {
		if err := cell.Config.Validate(); err != nil {
			return nil, cell.explain(err)
		}
		trials[c] = newCellTrial(ctx, cell)
	}
	runs, done := make([]Run, len(cells)*seeds), make([]atomic.Int64, len(cells))
	results, count := make([]CellResult, len(cells)), counter(len(runs), options.OnProgress)
	err := parallel.Each(ctx, len(runs), func(i int) (err error) {
		c, s := i/seeds, i%seeds
		if runs[i], err = trials[c].run(ctx, options.Seeds[s], options.Curves && s < CurveSeeds); err != nil {
			return cells[c].explain(fmt.Errorf("seed %d: %w", options.Seeds[s], err))
		}
		if done[c].Add(1) == int64(seeds) {
			results[c] = summarize(c, runs[c*seeds:][:seeds:seeds])
		}
		count()
		return nil
	})
	return slices.DeleteFunc(results, func(r CellResult) bool { return r.Runs == nil }), err
}

func (c Cell) explain(err error) error {
	if c.Name == "" {
		return err
	}
	return fmt.Errorf("%s: %w", c.Name, err)
}

func summarize(cell int, runs []Run) CellResult {
	result := CellResult{
		Cell: cell, Runs: runs, Curve: curveOf(runs[:min(len(runs), CurveSeeds)]),
		Cycles: quartilesOf(runs, func(r Run) float64 { return float64(r.Cycles) }),
		Steps:  quartilesOf(runs, func(r Run) float64 { return float64(r.Steps) }),
		Error:  quartilesOf(runs, func(r Run) float64 { return r.Error }),
	}
	for i, run := range runs {
		if runs[i].errors = nil; run.Converged() {
			result.Converged++
		}
	}
	return result
}
