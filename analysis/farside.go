package analysis

import (
	"context"
	"math"

	"github.com/golang/geo/r3"
	"github.com/golang/geo/s2"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
)

// farSide lists the places or directions that are 89° or more from the mean of all, so that
// the rest fit in a hemisphere. A few wrong signs must not stop the search for them; but if
// over a quarter are there, the points have no middle to be far from, and the failure stands.
func (p *Peeling) farSide(ctx context.Context, failure error) ([]int, error) {
	vectors, err := unitVectors(ctx, p.Points, geom.TraitsOf(p.Options.Divergence))
	if err != nil {
		return nil, err
	}
	sum := make([]float64, vectors.Dim())
	for i := range vectors.Len() {
		floats.Add(sum, vectors.At(i))
	}
	least := floats.Norm(sum, 2) * math.Cos(89*math.Pi/180)
	far := indicesWhere(vectors.Len(), func(i int) bool { return floats.Dot(sum, vectors.At(i)) <= least })
	if len(far) == 0 || 4*len(far) > vectors.Len() {
		return nil, failure
	}
	return far, nil
}

// unitVectors returns places or directions as points of the unit sphere.
func unitVectors(ctx context.Context, points geom.Points, traits geom.Traits) (geom.Points, error) {
	if traits.OnEarth() {
		return mapRows(ctx, points, 3, func(image, place []float64) {
			v := unitVector(place)
			image[0], image[1], image[2] = v.X, v.Y, v.Z
		})
	}
	return mapRows(ctx, points, points.Dim(), func(image, direction []float64) {
		length := floats.Norm(direction, 2)
		for j, x := range direction {
			image[j] = x / length
		}
	})
}

func unitVector(place []float64) r3.Vector {
	return s2.PointFromLatLng(s2.LatLngFromDegrees(place[1], place[0])).Vector
}
