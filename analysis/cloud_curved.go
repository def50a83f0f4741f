package analysis

import (
	"context"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/solver"
)

// newCurvedCloud measures by a divergence, which is already a square, from the mean that it defines.
func newCurvedCloud(ctx context.Context, points geom.Points, options solver.Options, chosen []int, median []float64) (cloud, error) {
	centerOf := func(ctx context.Context, some geom.Points) (center, error) {
		ball, err := meanBall(ctx, some, options)
		if err == nil && geom.TraitsOf(options.Divergence).Histograms() {
			fillEmptyBins(ball.Center, points)
		}
		return center{ball.Center, ball.Distance}, err
	}
	c := cloud{points: points, root: math.Cbrt, mean: func(ctx context.Context, chosen []int) (center, error) {
		some, err := points.Subset(chosen)
		if err != nil {
			return center{}, err
		}
		return centerOf(ctx, some)
	}}
	start, err := geom.NewPoints(points.Dim(), median)
	if err == nil {
		c.start, err = centerOf(ctx, start)
	}
	if err != nil { // the medians of shares do not sum to 1
		c.start, err = c.mean(ctx, chosen)
	}
	return c, err
}

// fillEmptyBins gives each bin that a centre leaves empty its mean over all the points.
// Otherwise a count of 1 in a rare bin would be infinitely far out.
func fillEmptyBins(center []float64, points geom.Points) {
	for _, j := range indicesWhere(len(center), func(j int) bool { return center[j] == 0 }) {
		for i := range points.Len() {
			center[j] += points.At(i)[j] / float64(points.Len())
		}
	}
}

// meanBall returns a ball about the mean of the points, as their divergence defines it.
func meanBall(ctx context.Context, points geom.Points, options solver.Options) (geom.Ball, error) {
	space, err := geom.NewSpace(ctx, points, options.Divergence, options.Side)
	if err != nil {
		return geom.Ball{}, err
	}
	mean, err := (*metric.Space)(space).Mean(ctx)
	if err != nil {
		return geom.Ball{}, err
	}
	return space.Enclose(ctx, mean, 0)
}
