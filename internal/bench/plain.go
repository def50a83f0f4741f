package bench

import (
	"cmp"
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
	if settings.Rule == solver.Paper {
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
// distance, one rank on each level, and one update.
func timeCriticalPath(ctx context.Context, points geom.Points, config network.Config, limit time.Duration) (float64, error) {
	learner, err := solver.NewLearner(ctx, points, config.Settings)
	if err != nil {
		return 0, err
	}
	space := learner.Space()
	working, distances := space.Working(), make([]float64, space.Len())
	var winners []geom.Far
	for learner.Stopped() == solver.Running && (config.Rule != solver.Paper || len(winners) < 8) {
		i := space.Farthest(distances, learner.W(), working)
		winners = append(winners, geom.Far{Index: i, Distance: distances[i]})
		if err := cmp.Or(learner.Learn(i, working.At(i), distances[i]), ctx.Err()); err != nil {
			return 0, err
		}
	}

	w, point, groups := learner.W(), working.At(winners[0].Index), groupSizes(space.Len(), config.FanIn)
	distanceAndRanks, err := measure.Lap(measure.Repeat(func() error {
		distance := space.Distance(w, point)
		for _, size := range groups {
			neuron.Rank(distances[:size], size/2, distance)
		}
		return nil
	}), limit/4)
	if err != nil {
		return 0, err
	}
	update, err := medianFor(ctx, limit/2, func() (float64, error) { return replay(ctx, points, working, config.Settings, winners) })
	return distanceAndRanks + update, err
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
func replay(ctx context.Context, points, working geom.Points, settings solver.Settings, winners []geom.Far) (float64, error) {
	learner, err := solver.NewLearner(ctx, points, settings)
	if err != nil {
		return 0, err
	}
	cycles := len(winners)
	if settings.Rule == solver.Paper {
		cycles = 256 // its updates are all alike, and too short to time a few
	}
	began := time.Now()
	for t := range cycles {
		winner := winners[t%len(winners)]
		if err := learner.Learn(winner.Index, working.At(winner.Index), winner.Distance); err != nil {
			return 0, err
		}
	}
	return time.Since(began).Seconds() / float64(cycles), nil
}
