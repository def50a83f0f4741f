package metric

import (
	"context"
	"math/rand/v2"
	"slices"
)

// Offset sets dst to the step from a centre to a point, in the coordinates where
// geodesics are straight: those of ∇F on the first side, and of the points on the
// second. Steps from one centre may be added and scaled.
func (s *Space) Offset(dst, from, to []float64) {
	if s.Flat() {
		for j := range dst {
			dst[j] = to[j] - from[j]
		}
		return
	}
	s.curved.offset(dst, from, to)
}

// Shift sets dst to the centre that an [Space.Offset] leads to. dst may be step.
func (s *Space) Shift(dst, from, step []float64) {
	if s.Flat() {
		for j := range dst {
			dst[j] = from[j] + step[j]
		}
		return
	}
	if slices.ContainsFunc(step, isNotZero) {
		s.curved.form.shift(s.curved.geodesic, dst, from, step)
	} else {
		copy(dst, from) // a form might round it
	}
	s.curved.bins.constrain(dst)
}

// Toward sets dst to the centre that lies a share of the way along the geodesic
// from one point to another. In a flat space that is from + share·(to - from).
func (s *Space) Toward(dst, from, to []float64, share float64) {
	if s.Flat() {
		for j := range dst {
			dst[j] = from[j] + float64((to[j]-from[j])*share)
		}
		return
	}
	if share > 0.5 { // rounding is least from the nearer end
		from, to, share = to, from, 1-share
	}
	s.curved.form.mix(s.curved.geodesic, dst, from, to, share)
	s.curved.bins.constrain(dst)
}

// Conjugate sets dst to the step from one centre to another, in the coordinates
// where bisectors are straight. For centres r and c, and any point p,
//
//	Distance(c, p) = Distance(c, r) + Distance(r, p) - Offset(r, p) · Conjugate(r, c)
func (s *Space) Conjugate(dst, from, to []float64) {
	if s.Flat() {
		for j := range dst {
			dst[j] = 2 * (to[j] - from[j])
		}
		return
	}
	s.curved.form.offset(s.curved.geodesic.other(), dst, from, to)
}

// ConjugateShift sets dst to the centre that a [Space.Conjugate] step leads to,
// and reports whether there is one: a long step can leave the domain.
func (s *Space) ConjugateShift(dst, from, step []float64) bool {
	if s.Flat() {
		for j := range dst {
			dst[j] = from[j] + step[j]/2
		}
		return true
	}
	s.curved.form.shift(s.curved.geodesic.other(), dst, from, step)
	return s.curved.check(dst) == nil
}

// Metric returns a linear map, which works in place on an [Space.Offset] from the
// given centre. Near that centre, the squared length of its result is the distance.
func (s *Space) Metric(at []float64) (func(offset []float64), error) {
	if s.Flat() {
		return func([]float64) {}, nil
	}
	return s.curved.form.metric(s.curved.geodesic, at)
}

// Constrain turns a point into the nearest possible centre. It changes only
// histograms, whose empty bins and sums constrain a centre.
func (s *Space) Constrain(w []float64) {
	if !s.Flat() {
		s.curved.bins.constrain(w)
	}
}

// Interior reports whether the points are clear of the domain's edge, so that
// each of them could be a centre.
func (s *Space) Interior() bool { return s.Flat() || !s.curved.bins.hasEmpty }

// RandomCenter returns a centre drawn from the points' bounding box. Where a point
// of the box need not be a centre, it returns their [Space.Mean].
func (s *Space) RandomCenter(ctx context.Context, random *rand.Rand) ([]float64, error) {
	if !s.Interior() || !s.Flat() && s.curved.bins.sumToOne {
		return s.Mean(ctx)
	}
	low, high := s.source.Bounds()
	s.enter(low, low)
	s.enter(high, high)
	for j, least := range low {
		share := random.Float64()
		low[j] = min(max((1-share)*least+share*high[j], least), high[j])
	}
	if !s.Flat() && s.curved.check(low) != nil {
		return s.Mean(ctx)
	}
	return low, nil
}
