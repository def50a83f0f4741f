package analysis

import (
	"context"
	"errors"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Engine finds a ball that holds the points. Nil means [solver.Exact], which is one.
//
// A ball with no Support is taken for an iterate: its bounds single out the points
// that can touch the smallest ball, and an exact solve of those few finishes the job.
// So every engine gives the same answers. Several goroutines may call it at once.
type Engine func(ctx context.Context, points geom.Points, options solver.Options) (geom.Ball, error)

// Network returns the engine that runs a network of neurons for each ball. The
// analysis sets the divergence and the side. [solver.Corrective] is the quickest rule.
func Network(config network.Config) Engine {
	return func(ctx context.Context, points geom.Points, options solver.Options) (geom.Ball, error) {
		config := config
		config.Divergence, config.Side = options.Divergence, options.Side
		result, err := network.Run(ctx, points, config)
		return result.Ball, err
	}
}

// Sequential returns the engine that runs the network's algorithm as a plain loop.
func Sequential(settings solver.Settings) Engine {
	return func(ctx context.Context, points geom.Points, options solver.Options) (geom.Ball, error) {
		settings := settings
		settings.Divergence, settings.Side = options.Divergence, options.Side
		result, err := solver.Sequential(ctx, points, settings)
		return result.Ball, err
	}
}

// smallest returns the exact smallest ball, with its support.
func (e Engine) smallest(ctx context.Context, points geom.Points, options solver.Options) (geom.Ball, error) {
	if e == nil {
		return solver.Exact(ctx, points, options)
	}
	ball, err := e(ctx, points, options)
	if err != nil && !errors.Is(err, solver.ErrNotConverged) { // a rough ball only means more candidates
		return geom.Ball{}, err
	}
	if len(ball.Support) > 0 {
		return ball, nil
	}
	return finish(ctx, points, options, ball)
}

// finish turns an iterate into the smallest ball. With r and b the iterate's bounds,
// the true centre is within e = √((r² - b²)/2) of its own, so every contact point is
// at least b - e away. That is proved only for Euclidean balls, so any point that the
// candidates' ball leaves out joins them.
func finish(ctx context.Context, points geom.Points, options solver.Options, iterate geom.Ball) (geom.Ball, error) {
	floor := 0.0
	if iterate.Radius > 0 {
		ratio := iterate.LowerBound / iterate.Radius
		floor = iterate.Radius * (ratio - math.Sqrt((1-ratio*ratio)/2)) * (1 - screenSlack)
	}
	candidates := indicesWhere(points.Len(), func(i int) bool { return !(iterate.Distance(points.At(i)) < floor) })
	if len(candidates) == 0 {
		return geom.Ball{}, errors.New("the engine's radius is not the distance of its farthest point")
	}
	for {
		ball, err := solver.ExactSubset(ctx, points, candidates, options)
		if err != nil {
			return geom.Ball{}, err
		}
		grown := union(candidates, indicesWhere(points.Len(), func(i int) bool { return !ball.Contains(points.At(i)) }))
		if len(grown) == len(candidates) {
			return ball, nil
		}
		candidates = grown
	}
}
