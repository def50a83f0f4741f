package bench

import (
	"context"
	"errors"
	"time"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// timeSequential returns the seconds of a cycle of the sequential solver.
func timeSequential(ctx context.Context, points geom.Points, settings solver.Settings, limit time.Duration) (float64, error) {
	if !settings.UsesRankNet() {
		settings.Cycles, settings.MaxCycles = 1, 0 // of many steps
	} else if settings.Rule != solver.Corrective {
		// Enough cycles to dwarf the first, which is cold, and the clock's resolution.
		settings.Cycles, settings.MaxCycles = 4+200_000/(100+len(points.Coords())), 0
	}
	return medianFor(ctx, limit, func() (float64, error) {
		result, err := solver.Sequential(ctx, points, settings)
		if err != nil && !errors.Is(err, solver.ErrNotConverged) {
			return 0, err
		}
		return result.Elapsed.Seconds() / float64(result.Cycles), nil
	})
}

// timeCriticalPath returns the seconds that the neurons' own code takes for one
// distance, the steps of the competition on each level, and one update.
func timeCriticalPath(ctx context.Context, points geom.Points, config network.Config, steps float64, limit time.Duration) (float64, error) {
	var winners []int
	settings := config.Settings
	settings.Competition = nil // every competition has RANKNET's winners
	if settings.Rule != solver.Corrective {
		settings.Cycles = 8
	}
	settings.Observer.OnUpdate = func(e solver.UpdateEvent) error { winners = append(winners, e.Winner); return nil }
	loop, err := solver.NewLoop(ctx, points, settings)
	if err == nil {
		_, err = loop.Train(ctx, loop.Step)
	}
	if err != nil && !errors.Is(err, solver.ErrNotConverged) {
		return 0, err
	}
	tick, _, err := loop.Begin(ctx)
	if err != nil {
		return 0, err
	}
	_, point := loop.Point(winners[0])
	space, distances, groups := loop.Sense().Space, make([]float64, points.Len()), groupSizes(points.Len(), config.FanIn)
	for i := range distances {
		_, other := loop.Point(i)
		distances[i] = space.Distance(tick.Values, other)
	}
	distance, _ := measure.Lap(measure.Repeat(func() error { space.Distance(tick.Values, point); return nil }), limit/8)
	step, _ := measure.Lap(measure.Repeat(func() error {
		for _, size := range groups {
			config.Competition.Step(neuron.Contest{Place: size / 2, Signals: distances[:size], Activities: distances[:size]})
		}
		return nil
	}), limit/8)
	update, err := medianFor(ctx, limit/2, func() (float64, error) { return replay(ctx, points, config.Settings, winners) })
	return distance + steps*step + update, err
}

// groupSizes returns the size of the largest RANKNET on each level. A fan-in of 0
// means that there is no tree.
func groupSizes(n, fanIn int) (sizes []int) {
	for ; fanIn > 0 && n > fanIn; n = (n + fanIn - 1) / fanIn {
		sizes = append(sizes, fanIn)
	}
	return append(sizes, n)
}

// replay returns the mean seconds that a new top neuron takes to learn from a winner.
func replay(ctx context.Context, points geom.Points, settings solver.Settings, winners []int) (float64, error) {
	monitor, err := solver.NewMonitor(ctx, points, settings)
	if err != nil {
		return 0, err
	}
	cycles := len(winners)
	if settings.Rule != solver.Corrective {
		cycles = 256 // its updates are all alike, and too short to time a few
	}
	var winner neuron.Point
	began := time.Now()
	for t := range cycles {
		winner.Index = winners[t%len(winners)]
		winner.Coords, _ = monitor.Point(winner.Index)
		if _, err := monitor.Tops()[0].Learn(neuron.Signal{Point: &winner}); err != nil {
			return 0, err
		}
	}
	return time.Since(began).Seconds() / float64(cycles), nil
}
