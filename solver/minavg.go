package solver

import (
	"context"

	"github.com/netsim/netsim/geom"
)

// minAverage returns the ball about the centre with the least mean distance.
func minAverage(ctx context.Context, space *geom.Space) (geom.Ball, error) {
	center, err := space.Mean(ctx)
	if err != nil {
		return geom.Ball{}, err
	}
	if _, ok := space.Divergence().(geom.Euclidean); ok {
		m := newMedian(space, center)
		if err := m.find(ctx); err != nil {
			return geom.Ball{}, err
		}
		space, center = m.space, m.at
	}
	ball, err := space.Ball(ctx, center, 0, nil)
	if err != nil {
		return geom.Ball{}, err
	}
	point := make([]float64, len(center))
	for i := range space.Len() {
		space.Point(point, i)
		ball.LowerBound += space.Radius(space.Distance(center, point)) / float64(space.Len())
	}
	ball.LowerBound = min(ball.LowerBound, ball.Radius)
	return ball, ctx.Err()
}
