package metric

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/kernel"
)

// form is the Bregman divergence of a convex function F,
// D(a, b) = F(a) - F(b) - (a - b)·∇F(b), with its two systems of coordinates.
//
// Steps are relative to a point, which keeps them accurate however short they are.
// A form may choose any basis at that point, so long as the two systems' bases are dual.
type form interface {
	// check returns the fault of a point outside the domain, with no row set.
	check(point []float64) *PointError
	divergence(a, b []float64) float64
	offset(in coordinates, dst, from, to []float64)
	shift(in coordinates, dst, from, step []float64)
	// mix sets dst to (1 - share)·from + share·to in those coordinates, also where the
	// step between them would overflow. dst may be either.
	mix(in coordinates, dst, from, to []float64, share float64)
	// metric returns multiplication by a square root of half the Hessian of F, or
	// of its Legendre dual in gradient coordinates.
	metric(in coordinates, at []float64) (func(step []float64), error)
}

type coordinates int

const (
	pointCoordinates coordinates = iota
	gradientCoordinates
)

func (c coordinates) other() coordinates { return 1 - c }

// bregman is a form seen from one side.
type bregman struct {
	form     form
	geodesic coordinates // where this side's geodesics are straight
	bins     bins
	// generated is the form, if it is a caller's, whose rounding errors have no safe bound.
	generated *generated
}

// curved returns the ruler of a form, on the first side.
func curved(f form) Ruler { return Ruler{curved: &bregman{form: f, geodesic: gradientCoordinates}} }

// curve completes a space that is not flat with what depends on its points.
func (s *Space) curve() (err error) {
	own := *s.curved
	s.curved = &own
	s.low, s.high = s.input.Bounds()
	// A built-in domain is a box, so two corners tell whether any point is outside it.
	_, isCallers := own.form.(*generated)
	offSimplex := own.bins.sumToOne && firstOffSimplex(s.input.coords, s.Dim()) >= 0
	if isCallers || offSimplex || own.form.check(s.low) != nil || own.form.check(s.high) != nil {
		if err := s.checkEvery(); err != nil {
			return err
		}
	}
	if offSimplex {
		if s.source, err = NewPoints(s.Dim(), onSimplex(s.input.coords, s.Dim())); err != nil {
			return err
		}
		s.low, s.high = s.source.Bounds()
	}
	switch f := own.form.(type) {
	case *generated:
		own.generated, err = f.fittedTo(s.input)
		own.form = own.generated
	case *separable:
		if f.low == 0 {
			err = s.findBins()
		}
	}
	return err
}

func outside(column int, x float64, name, domain string) *PointError {
	return &PointError{Column: column, Reason: fmt.Sprintf("%v is outside the domain of %s (%s)", x, name, domain)}
}

func (b *bregman) check(point []float64) *PointError {
	if fault := b.form.check(point); fault != nil || !b.bins.sumToOne {
		return fault
	}
	return checkSum(point)
}

func (b *bregman) distance(center, point []float64) float64 {
	if b.geodesic == gradientCoordinates {
		return b.form.divergence(center, point)
	}
	return b.form.divergence(point, center)
}

func (b *bregman) offset(dst, from, to []float64) {
	b.form.offset(b.geodesic, dst, from, to)
	if b.bins.normalize {
		// Adding a constant to every logarithm does not move a point of the simplex.
		floats.AddConst(-kernel.Dot(dst, from), dst)
	}
}

// diagonalMetric returns the metric where the Hessian of F is diagonal, given the
// square roots of its entries. An infinite entry is a coordinate that cannot move.
func diagonalMetric(in coordinates, roots []float64) func(step []float64) {
	for j, root := range roots {
		switch {
		case math.IsInf(root, 1):
			roots[j] = 0
		case in == gradientCoordinates:
			roots[j] = 1 / (root * math.Sqrt2)
		default:
			roots[j] = root / math.Sqrt2
		}
	}
	return func(step []float64) {
		for j, factor := range roots {
			step[j] *= factor
		}
	}
}
