package generate

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
)

// bender returns a smooth map, in place, from all of space into the divergence's domain.
func bender(divergence geom.Divergence) func(point []float64) {
	exponentiate := func(point []float64) {
		for j, x := range point {
			point[j] = math.Exp(x)
		}
	}
	switch geom.TraitsOf(divergence).Domain {
	case geom.NonNegative, geom.Positive:
		return exponentiate
	case geom.Simplex:
		return func(point []float64) {
			exponentiate(point)
			floats.Scale(1/floats.Sum(point), point)
		}
	case geom.Probabilities:
		return func(point []float64) {
			for j, x := range point {
				point[j] = 1 / (1 + math.Exp(-2*x))
			}
		}
	case geom.Directions: // to one side of the origin, so within a cone
		return func(point []float64) { point[0] = 1 + math.Exp(point[0]) }
	case geom.Normals:
		return func(point []float64) { point[0], point[1] = 2*point[0], math.Exp(point[1]/2) }
	}
	return func([]float64) {}
}
