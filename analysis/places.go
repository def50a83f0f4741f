package analysis

import (
	"context"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// farSide lists the places that are 89° or more from the mean of all, so that the
// rest fit in a hemisphere. A few wrong signs must not stop the search for them; but
// if over a quarter are there, the places have no middle to be far from.
func farSide(ctx context.Context, places geom.Points) ([]int, error) {
	const reach = geom.EarthRadius * 89 * math.Pi / 180
	mean, err := meanBall(ctx, places, solver.Options{Divergence: geom.GreatCircle{}})
	if err != nil {
		return nil, err
	}
	far := indicesWhere(places.Len(), func(i int) bool { return mean.Distance(places.At(i)) >= reach })
	if len(far) == 0 || 4*len(far) > places.Len() {
		return nil, geom.ErrNoHemisphere
	}
	return far, nil
}
