package analysis

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Run is the outcome of one seed of a cell.
type Run struct {
	Seed   uint64
	Cycles int
	Steps  int // of the competition, in all the cycles
	Stop   solver.Stop
	// Radius and LowerBound are those of the run's ball. Exact is the least radius for the
	// living points; with several centres, it is the least that [solver.Centers] finds.
	Radius, LowerBound, Exact float64
	// Error is Radius / Exact - 1. It is +Inf if only Exact is 0.
	Error float64

	errors []float64 // at each checkpoint that the run reached
}

// Converged reports whether the run met its stop rule.
func (r Run) Converged() bool {
	return r.Stop != solver.RanCycles && r.Stop != solver.HitLimit && r.Stop != solver.LostPoints
}

// cellTrial is what the runs of a cell share.
type cellTrial struct {
	Cell
	// unchanged is the exact radius of the cell's own points, with none dead.
	unchanged func() (float64, error)
}

func newCellTrial(ctx context.Context, cell Cell) *cellTrial {
	return &cellTrial{cell, sync.OnceValues(func() (float64, error) {
		optimum, err := cell.Config.Optimum(ctx, cell.Points, solver.Result{})
		return optimum.Radius, err
	})}
}

func (c *cellTrial) run(ctx context.Context, seed uint64, wantsCurve bool) (_ Run, err error) {
	points, config := c.Points, c.Config
	if c.Generate != nil {
		if points, err = c.Generate(ctx, seed); err != nil {
			return Run{}, err
		}
	}
	config.Seed = seed
	var seen checkpoints
	if wantsCurve {
		config.Observer = solver.JoinObservers(config.Observer, solver.Observer{OnUpdate: seen.onUpdate})
	}
	var result network.Result
	if c.OnNetwork {
		result, err = network.Run(ctx, points, config)
	} else {
		result.Result, err = solver.Sequential(ctx, points, config.Settings)
	}
	if err != nil && !errors.Is(err, solver.ErrNotConverged) {
		return Run{}, err
	}

	run := Run{Seed: seed, Cycles: result.Cycles, Steps: result.Steps, Stop: result.Stop, Radius: result.Radius, LowerBound: result.LowerBound}
	// The end is measured last, as if it were a checkpoint. A drift changes no radius, but a death can.
	marks := slices.Concat(seen.marks, []checkpoint{{result.Radius, result.Dead}})
	for k, mark := range marks {
		if k == 0 || len(mark.dead) != len(marks[k-1].dead) {
			if run.Exact, err = c.exactRadius(ctx, points, solver.Result{Ball: result.Ball, Dead: mark.dead}); err != nil {
				return Run{}, err
			}
		}
		if run.Error = 0; mark.radius != run.Exact {
			run.Error = mark.radius/run.Exact - 1
		}
		if config.Centers <= 1 {
			run.Error = max(run.Error, 0) // only rounding puts a ball below the least
		}
		if k < len(seen.marks) {
			run.errors = append(run.errors, run.Error)
		}
	}
	return run, nil
}

func (c *cellTrial) exactRadius(ctx context.Context, points geom.Points, then solver.Result) (float64, error) {
	if c.Generate == nil && len(then.Dead) == 0 {
		return c.unchanged()
	}
	optimum, err := c.Config.Optimum(ctx, points, then)
	return optimum.Radius, err
}
