package geom

import (
	"context"
	"errors"
	"math"
	"slices"
)

// Ball returns the ball at w that holds every point: it rounds w to the caller's
// coordinates, and measures the radius from there. lower is a lower bound on the
// working radius. A caller that has just had the farthest points from w, of the
// whole space, may pass them to save a pass.
func (s *Space) Ball(ctx context.Context, w []float64, lower float64, farthest []Far) (Ball, error) {
	center := s.Export(nil, w)
	if len(farthest) == 0 || s.embedding != nil || s.Single() || !s.Flat() && s.curved.generated != nil {
		if slices.ContainsFunc(center, func(x float64) bool { return !isFinite(x) }) {
			return Ball{}, ErrOverflow
		}
		scanner := s.plainScanner()
		copy(scanner.center, s.embedded(center))
		if err := scanner.find(ctx, 1, -1); err != nil {
			return Ball{}, err
		}
		farthest = scanner.found
	}
	ball := s.ballAt(center, farthest[0].Distance, lower)
	switch {
	case math.IsInf(ball.Radius, 1):
		return Ball{}, ErrOverflow
	case s.Single():
	case ball.Radius < 1e6*s.noise(w):
		return Ball{}, errors.New("the generator's F is too large beside the radius to tell the points apart; subtract its tangent at one of them")
	case ball.Radius == 0:
		return Ball{}, ErrUnderflow
	}
	return ball, nil
}

// BallAround is like Ball, but holds only the listed points.
func (s *Space) BallAround(w []float64, lower float64, points []int) Ball {
	center := s.Export(nil, w)
	embedded, largest := s.embedded(center), 0.0
	for _, i := range points {
		largest = max(largest, s.between(embedded, s.source.At(i)))
	}
	return s.ballAt(center, largest, lower)
}

func (s *Space) ballAt(center []float64, radius, lower float64) Ball {
	ball := Ball{Center: center, Radius: s.report(radius) + s.margin, ruler: s.ruler}
	ball.LowerBound = min(s.Radius(max(lower, 0))+s.margin, ball.Radius)
	ball.ruler.frame.origin = nil // so that the ball does not keep the points alive
	return ball
}

// Blur returns how much the distance of a point from the centre w, in a space that is
// not flat, can change by rounding alone: of w, or within a caller's generator.
func (s *Space) Blur(w, point []float64) float64 {
	nudged, offset, turn := make([]float64, len(w)), make([]float64, len(w)), make([]float64, len(w))
	for j, x := range w {
		nudged[j] = x - x*0x1p-52
	}
	s.Offset(offset, w, point)
	s.Conjugate(turn, w, nudged)
	blur := s.Distance(nudged, w) + s.noise(w)
	for j := range offset {
		blur += math.Abs(offset[j] * turn[j])
	}
	return 8 * blur
}

// noise returns the absolute error of a distance near w, beyond a safe form's.
func (s *Space) noise(w []float64) float64 {
	if s.Flat() || s.curved.generated == nil {
		return 0
	}
	return s.curved.generated.noise(w)
}
