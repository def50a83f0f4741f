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
	if settings.Rule != solver.Corrective {
		// Enough cycles to dwarf the first, which is cold, and the clock's resolution.
		settings.Cycles, settings.MaxCycles = 4+200_000/(100+len(points.Coords())), 0
	}
	if !settings.UsesRankNet() {
		settings.Cycles = warmUps + leastCycles // those that the network ran
	}
	return medianFor(ctx, limit, func() (float64, error) {
		result, err := solver.Sequential(ctx, points, settings)
		if err != nil && !errors.Is(err, solver.ErrNotConverged) {
			return 0, err
		}
		return result.Elapsed.Seconds() / float64(result.Cycles), nil
	})
}

// timeCriticalPath returns the seconds that the neurons' own code takes for one distance,
// the competition's steps on each level, and one update.
func timeCriticalPath(ctx context.Context, points geom.Points, config network.Config, f Figures, limit time.Duration) (float64, error) {
	monitor, err := solver.NewMonitor(ctx, points, config.Settings)
	if err != nil {
		return 0, err
	}
	tick, _, err := monitor.Begin(ctx)
	if err != nil {
		return 0, err
	}
	lap := func(work func()) float64 {
		seconds, _ := measure.Lap(measure.Repeat(func() error { work(); return nil }), limit/4)
		return seconds
	}
	space, signals, groups := monitor.Sense().Space, make([]float64, points.Len()), groupSizes(points.Len(), config.FanIn)
	var coords, weights []float64
	for i := range signals {
		coords, weights = monitor.Point(i)
		signals[i] = space.Distance(tick.Values, weights)
	}
	path := lap(func() { space.Distance(tick.Values, weights) }) + f.Steps*lap(func() {
		for _, size := range groups {
			config.Competition.Step(neuron.Contest{Place: size / 2, Signals: signals[:size], Activities: signals[:size]})
		}
	})
	if config.Rule == solver.Corrective { // its update cannot be repeated, but each of these is one and a little more
		return path + min(f.Update, f.Sequential), nil
	}
	top, winner := monitor.Tops()[0], neuron.Signal{Point: &neuron.Point{Coords: coords}}
	return path + lap(func() { _, _ = top.Learn(winner) }), nil // the network has run this rule without a fault
}

// groupSizes returns the size of the largest RANKNET on each level. A fan-in of 0
// means that there is no tree.
func groupSizes(n, fanIn int) (sizes []int) {
	for ; fanIn > 0 && n > fanIn; n = (n + fanIn - 1) / fanIn {
		sizes = append(sizes, fanIn)
	}
	return append(sizes, n)
}
