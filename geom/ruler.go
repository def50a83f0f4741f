package geom

import (
	"math"

	"github.com/netsim/netsim/geom/internal/kernel"
)

// ruler is what a Space knows besides its points: all that a Ball needs to measure.
type ruler struct {
	embedding embedding // if not nil, maps the caller's points to Euclidean ones
	frame     frame     // of a flat space
	unit      unit      // of a flat space
	curved    *bregman  // nil in a flat space
}

// embedding maps points to a Euclidean space, and back.
type embedding interface {
	dim() int
	// embed maps whole rows.
	embed(dst, rows []float64)
	restore(dst, embedded []float64)
}

// unit is what a flat space reports a radius in.
type unit int

const (
	length unit = iota
	squaredLength
	metres
)

// report converts a working distance between two of the caller's points to the caller's unit.
func (r *ruler) report(distance float64) float64 {
	switch {
	case r.curved != nil:
		return distance
	case r.unit == squaredLength:
		return distance / r.frame.scale / r.frame.scale
	case r.unit == metres:
		return arc(math.Sqrt(distance) / r.frame.scale)
	}
	return math.Sqrt(distance) / r.frame.scale
}

// check returns the fault of a point of the caller's that is outside the domain.
func (r *ruler) check(point []float64) *PointError {
	switch {
	case r.curved != nil:
		return r.curved.check(point)
	case r.unit == metres:
		return checkPlace(point)
	}
	return nil
}

// embedded returns a point of the caller's as a pass sees it.
func (r *ruler) embedded(point []float64) []float64 {
	if r.embedding == nil {
		return point
	}
	embedded := make([]float64, r.embedding.dim())
	r.embedding.embed(embedded, point)
	return embedded
}

// between returns the working distance between embedded points, with the same
// rounding as a pass.
func (r *ruler) between(center, point []float64) float64 {
	switch {
	case r.curved != nil:
		return r.curved.distance(center, point)
	case r.frame.ordinary:
		return kernel.Sum(kernel.Squares, point, center) * r.frame.scale * r.frame.scale
	}
	difference := make([]float64, len(center))
	r.frame.difference(difference, point, center)
	return Dot(difference, difference)
}
