package geom

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/internal/metric"
)

// Ball is a centre and a radius that hold every point of a set. It goes through JSON
// and gob whole, also as a part of another struct.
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
	// Measure is the divergence and the side.
	Measure Measure
}

// NewBall returns the ball with a stored centre and radius. It measures exactly as the
// ball that they came from did.
func NewBall(center []float64, radius float64, divergence Divergence, side Side) (ball Ball, err error) {
	defer guard.Recover(&err)
	switch {
	case len(center) == 0:
		return Ball{}, errors.New("the centre has no coordinates")
	case !(radius >= 0 && radius <= math.MaxFloat64):
		return Ball{}, fmt.Errorf("the radius %v is not a finite number of at least 0", radius)
	case radius > 0 && TraitsOf(divergence).NeedsFit:
		return Ball{}, errors.New("a mahalanobis ball needs its matrix")
	}
	measure, err := NewMeasure(divergence, side, len(center))
	if err != nil {
		return Ball{}, err
	}
	if err := (*metric.Ruler)(&measure).Check(center); err != nil {
		return Ball{}, fmt.Errorf("the centre: %w", err)
	}
	return Ball{Center: center, Radius: radius, Measure: measure}, nil
}

// Distance returns how far a point is from the centre, in the unit of the radius.
// It is +Inf for a point of another dimension, or outside the divergence's domain.
func (b Ball) Distance(point []float64) float64 {
	ruler := (*metric.Ruler)(&b.Measure)
	if len(point) != len(b.Center) || !ruler.Takes(len(point)) {
		return math.Inf(1)
	}
	return ruler.Distance(b.Center, point)
}

// Contains reports whether the ball holds a point. It is true of every point that
// the ball was found for, with no tolerance needed.
func (b Ball) Contains(point []float64) bool {
	distance := b.Distance(point)
	// A distance can underflow to 0.
	return distance <= b.Radius && (b.Radius > 0 || (*metric.Ruler)(&b.Measure).Embeds() || slices.Equal(point, b.Center))
}

// Gap returns how far the radius can be above the smallest: Radius/LowerBound - 1.
// It is 0 if the radius is 0, and otherwise +Inf if the lower bound is 0.
func (b Ball) Gap() float64 {
	if b.Radius <= b.LowerBound {
		return 0
	}
	return b.Radius/b.LowerBound - 1
}
