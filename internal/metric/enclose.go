package metric

import (
	"context"
	"errors"
	"math"
	"slices"
)

// Enclosure is a ball that holds every point, in the caller's coordinates and unit.
type Enclosure struct {
	Center             []float64
	Radius, LowerBound float64
}

// Enclose returns the ball at w: it rounds w to the caller's coordinates, in center if
// that has room, and measures the radius from there. lower is a lower bound on the
// working radius. A caller that has just had the farthest points from w, of the whole
// space, may pass them to save a pass.
func (s *Space) Enclose(ctx context.Context, center, w []float64, lower float64, farthest []Far) (ball Enclosure, err error) {
	ball.Center = s.Export(center, w)
	if s.AllSame() && s.Flat() && slices.Equal(ball.Center, s.input.At(0)) {
		return ball, nil
	}
	if len(farthest) > 0 && s.embedding == nil && !s.AllSame() && (s.Flat() || s.curved.generated == nil) {
		ball.Radius = s.report(farthest[0].Distance) + s.margin
	} else if ball.Radius, err = s.radiusFrom(ctx, ball.Center, tightBound(lower, farthest)); err != nil {
		return Enclosure{}, err
	}
	ball.LowerBound = min(s.ReportedRadius(max(lower, 0))+s.margin, ball.Radius)
	switch {
	case math.IsInf(ball.Radius, 1):
		return Enclosure{}, ErrOverflow
	case s.AllSame():
	case ball.Radius < 1e6*s.noise(w):
		return Enclosure{}, errors.New("the generator's F is too large beside the radius to tell the points apart; subtract its tangent at one of them")
	case ball.Radius == 0:
		return Enclosure{}, ErrUnderflow
	}
	return ball, nil
}

// whiteningError covers the rounding of whitened points' origin, which a ball does not keep.
const whiteningError = 1e-5

// tightBound returns the lower bound if the farthest point all but meets it, and otherwise 0.
func tightBound(lower float64, farthest []Far) float64 {
	if len(farthest) > 0 && lower > farthest[0].Distance*(1-whiteningError) {
		return lower
	}
	return 0
}

// radiusFrom returns the largest [Ruler.Distance] from a centre in the caller's coordinates.
// largest is 0, or a lower bound that is close enough to save whitened points a pass.
func (s *Space) radiusFrom(ctx context.Context, center []float64, largest float64) (radius float64, err error) {
	if slices.ContainsFunc(center, isNotFinite) {
		return 0, ErrOverflow
	}
	if s.unit == metres && s.radii != nil {
		for i, around := range s.radii {
			radius = max(radius, s.ruler.Distance(center, s.input.At(i))+around)
		}
		return radius, ctx.Err()
	}
	scanner := new(Scanner)
	scanner.resetPlain(s)
	if copy(scanner.center, center); s.Flat() {
		copy(scanner.center, s.embedded(center))
	}
	_, whitened := s.embedding.(*whitening)
	if !whitened || largest == 0 {
		if err := scanner.find(ctx, 1, -1); err != nil {
			return 0, err
		}
		largest = scanner.found[0].Distance
	}
	if !whitened {
		return s.report(largest) + s.margin, nil
	}
	err = scanner.find(ctx, s.Len(), largest*(1-whiteningError))
	for _, far := range scanner.found {
		radius = max(radius, s.ruler.Distance(center, s.input.At(far.Index)))
	}
	return radius, err
}

// RoundingError returns how much the distance of a point from the centre w, in a space that is
// not flat, can change by rounding alone: of w, or within a caller's generator.
func (s *Space) RoundingError(w, point []float64) float64 {
	nudged, offset, turn := make([]float64, len(w)), make([]float64, len(w)), make([]float64, len(w))
	for j, x := range w {
		if nudged[j] = x - x*0x1p-52; nudged[j] == x && x != 0 {
			nudged[j] = math.Nextafter(x, 1) // below the normal floats, steps are longer
		}
	}
	s.Offset(offset, w, point)
	s.Conjugate(turn, w, nudged)
	rounding := s.Distance(nudged, w) + s.noise(w)
	for j := range offset {
		rounding += math.Abs(offset[j] * turn[j])
	}
	if math.IsNaN(rounding) {
		return math.Inf(1)
	}
	return 8 * rounding
}

// noise returns the absolute error of a distance near w, beyond a safe form's.
func (s *Space) noise(w []float64) float64 {
	if s.Flat() || s.curved.generated == nil {
		return 0
	}
	return s.curved.generated.noise(w)
}
