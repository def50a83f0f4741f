package metric

import (
	"errors"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
)

// Ruler is a divergence and a side, ready to measure. It knows no points, so a ball
// that is rebuilt from its figures measures just as the first did. The zero value is Euclidean.
type Ruler struct {
	embedding embedding // if not nil, maps the caller's points to Euclidean ones
	unit      unit      // of a flat space
	curved    *bregman  // nil in a flat space
	dim       int       // that the points must have, or 0
	source    any       // the geom.Divergence
	second    bool      // side
}

// ruler lets a Space embed a Ruler, and still have a method of that name.
type ruler = Ruler

// SquaredEuclidean returns the ruler of |a - b|².
func SquaredEuclidean() Ruler { return Ruler{unit: squaredLength} }

// For returns a new ruler on the given side, which remembers the divergence it was made for.
func (r Ruler) For(divergence any, secondSide bool) Ruler {
	r.source, r.second = divergence, secondSide
	if r.curved != nil && secondSide {
		r.curved = &bregman{form: r.curved.form, geodesic: pointCoordinates, bins: r.curved.bins}
	}
	return r
}

// MadeFor returns what For was given.
func (r *Ruler) MadeFor() (divergence any, secondSide bool) { return r.source, r.second }

// Takes reports whether it can measure points of a dimension.
func (r *Ruler) Takes(dim int) bool { return r.dim == 0 || r.dim == dim }

// Check reports a point, in the caller's coordinates, that is outside the domain.
func (r *Ruler) Check(point []float64) error {
	if slices.ContainsFunc(point, isNotFinite) {
		return errors.New("a coordinate is not a finite number")
	}
	if fault := r.check(point); fault != nil {
		return errors.New(fault.Reason)
	}
	return nil
}

func (r *Ruler) check(point []float64) *PointError {
	switch {
	case r.curved != nil:
		return r.curved.check(point)
	case r.embedding != nil:
		return r.embedding.check(point)
	}
	return nil
}

// Distance returns how far a point is from a centre, all in the caller's terms, with
// the rounding that a ball's radius has. It is +Inf outside the domain.
func (r *Ruler) Distance(center, point []float64) (distance float64) {
	switch {
	case r.check(point) != nil:
		return math.Inf(1)
	case r.onSimplex():
		distance = r.curved.distance(center, onSimplex(point, len(point)))
	case r.curved != nil:
		distance = r.curved.distance(center, point)
	case r.embedding != nil:
		distance = r.unit.of(r.embedding.squaredDistance(center, point), 1)
	default:
		distance = r.unit.of(scaledSquare(center, point))
	}
	if math.IsNaN(distance) {
		return math.Inf(1)
	}
	return distance
}

// Embeds reports whether different points can be the same to the ruler, as a pole's longitudes are.
func (r *Ruler) Embeds() bool { return r.embedding != nil || r.onSimplex() }

func (r *Ruler) onSimplex() bool { return r.curved != nil && r.curved.bins.sumToOne }

// scaledSquare returns |(a - b) · scale|², for a power of two that keeps it in range.
func scaledSquare(a, b []float64) (square, scale float64) {
	if square = kernel.Sum(kernel.Squares, b, a); square > 1e-250 && square < 1e250 {
		return square, 1
	}
	half := 0.0
	for j, x := range a {
		half = max(half, math.Abs(x/2-b[j]/2)+math.SmallestNonzeroFloat64)
	}
	f := newFrame(nil, half)
	return f.squaredDistance(a, b), f.scale
}

// unit is what a flat space reports a radius in.
type unit int

const (
	length unit = iota
	squaredLength
	metres  // over the Earth
	versine // 1 - cos
)

// of converts a squared length, of a vector that was multiplied by scale.
func (u unit) of(square, scale float64) float64 {
	switch u {
	case squaredLength:
		return square / scale / scale
	case metres:
		return arc(math.Sqrt(square) / scale)
	case versine:
		return square / scale / scale / 2
	}
	return math.Sqrt(square) / scale
}
