package metric_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/testkit"
)

func TestNearestAgreesWithMeasuringEveryCenter(t *testing.T) {
	for _, divergence := range append(geom.Divergences(), geom.GreatCircle{}) {
		for _, side := range []geom.Side{geom.First, geom.Second} {
			spec := generate.Spec{N: 300, Dim: 5, Shape: "clusters", Seed: 1, Divergence: divergence}
			if dim := geom.TraitsOf(divergence).Dim; dim > 0 {
				spec.Dim = dim
			}
			points := testkit.Generate(t, spec)
			space, err := geom.NewSpace(t.Context(), points, divergence, side)
			require.NoError(t, err)
			ruler, rows := (*metric.Space)(space).Ruler(), slices.Collect(slices.Chunk(points.Coords(), spec.Dim))
			for _, count := range []int{1, 7, 100} {
				nearest, distances := make([]int32, len(rows)), make([]float64, len(rows))
				metric.NewNearest(ruler, rows[:count], rows[9]).Find(nearest, distances, points.Coords(), ruler.Images(points.Coords(), rows[9]))
				for i, point := range rows {
					least := math.Inf(1)
					for _, center := range rows[:count] {
						least = min(least, ruler.Distance(center, point))
					}
					if least != distances[i] || least != ruler.Distance(rows[nearest[i]], point) {
						t.Fatalf("%v, %v side, %d centres: point %d is at %v, not %v", divergence, side, count, i, least, distances[i])
					}
				}
			}
		}
	}
}
