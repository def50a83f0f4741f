package analysis

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/stats"
)

// axisRounds is how often power iteration turns a direction toward a cloud's longest axis.
// That is slow only where no axis stands out, and then it does not matter.
const axisRounds = 4

// spreadOfLongestAxis returns the least spread of the roots under which a point of a Gaussian
// cloud keeps a probable score, though it lies as far along the longest axis as one of n can.
// Correlated columns have such an axis, and a longer tail than their quartiles show.
func (c cloud) spreadOfLongestAxis(core core, ordinary []int, medianRoot float64) float64 {
	dim, n := c.points.Dim(), float64(c.points.Len())
	median := medianRoot * math.Sqrt(medianRoot)
	farthest := slices.MaxFunc(core.rows, func(a, b int) int { return cmp.Compare(core.distances[a], core.distances[b]) })
	radius := core.distances[farthest]
	if !c.isFlat || dim == 1 || radius == 0 || !(median > 1e-6*radius) {
		return 0
	}
	offset, next := make([]float64, dim), make([]float64, dim)
	measure := func(i int) []float64 {
		for j, x := range c.points.At(i) {
			offset[j] = clamp((x-core.center[j])/radius, largestScaled)
		}
		return offset
	}
	axis := slices.Clone(measure(farthest))
	for range axisRounds {
		clear(next)
		for _, i := range core.rows {
			floats.AddScaled(next, floats.Dot(axis, measure(i)), offset)
		}
		floats.ScaleTo(axis, 1/floats.Norm(next, 2), next)
	}
	along := make([]float64, len(ordinary))
	for k, i := range ordinary {
		along[k] = math.Abs(floats.Dot(axis, measure(i)))
	}
	// Either end of the axis will do, and a typical point is some way along it already.
	sd, reach := stats.Quantile(along, 0.75)/quartileOfSize*(radius/median), improbableScore(2*n)
	return medianRoot * (math.Cbrt(1+sd*sd*(reach*reach-quartile*quartile)) - 1) / improbableScore(n)
}
