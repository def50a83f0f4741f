package solver

import (
	"context"
	"errors"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// minAverage returns the ball about the centre with the least mean distance.
func minAverage(ctx context.Context, in *geom.Space) (geom.Ball, error) {
	space := (*metric.Space)(in)
	if geom.TraitsOf(in.Divergence()).Unit == geom.Length {
		return fermatWeber(ctx, space)
	}
	center, err := space.Mean(ctx)
	if err != nil {
		return geom.Ball{}, err
	}
	if err := space.CheckCenter(center); err != nil {
		return geom.Ball{}, errors.New("the vectors cancel, so every direction has the same mean cosine distance")
	}
	ball, err := (*geom.Space)(space).Enclose(ctx, center, 0)
	if err != nil {
		return geom.Ball{}, err
	}
	point := make([]float64, len(center))
	for i := range space.Len() {
		space.Point(point, i)
		ball.LowerBound += space.ReportedDistance(center, space.Distance(center, point)) / float64(space.Len())
	}
	ball.LowerBound = min(ball.LowerBound, ball.Radius)
	return ball, ctx.Err()
}
