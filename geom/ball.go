package geom

import (
	"math"
	"slices"
)

// Ball is a centre and a radius that hold every point of a set.
type Ball struct {
	Center []float64
	// Radius is the farthest point's measured distance from Center: a length for
	// Euclidean, metres for GreatCircle, and otherwise the divergence.
	Radius float64
	// LowerBound is a radius that no enclosing ball can go below, up to rounding.
	LowerBound float64
	// Support lists the points that determine an exact ball, from 0, in rising order.
	Support []int
	// Weights are the support points' shares of the centre. They sum to 1.
	Weights []float64

	ruler ruler
}

// Distance returns how far a point is from the centre, in the unit of the radius.
// It is +Inf for a point of another dimension, or outside the divergence's domain.
// A Ball that no solver made is taken to be Euclidean.
func (b Ball) Distance(point []float64) float64 {
	r := &b.ruler
	if len(point) != len(b.Center) || r.check(point) != nil {
		return math.Inf(1)
	}
	if r.curved == nil && r.frame.scale == 0 {
		r.frame = newFrame(nil, b.Radius)
	}
	distance := r.report(r.between(r.embedded(b.Center), r.embedded(point)))
	if math.IsNaN(distance) {
		return math.Inf(1)
	}
	return distance
}

// Contains reports whether the ball holds a point. It is true of every point that
// the ball was found for, with no tolerance needed.
func (b Ball) Contains(point []float64) bool {
	distance := b.Distance(point)
	// A distance can underflow to 0.
	return distance <= b.Radius && (b.Radius > 0 || b.ruler.embedding != nil || slices.Equal(point, b.Center))
}

// Gap returns how far the radius can be above the smallest: Radius/LowerBound - 1.
// It is 0 if the radius is 0, and otherwise +Inf if the lower bound is 0.
func (b Ball) Gap() float64 {
	if b.Radius <= b.LowerBound {
		return 0
	}
	return b.Radius/b.LowerBound - 1
}
