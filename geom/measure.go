package geom

import (
	"context"
	"math"
	"slices"
)

// Ball returns the ball at w that holds every point: it rounds w to the caller's
// coordinates, and measures the radius from there. lower is a lower bound on the
// working radius. A caller that has just had the farthest points from w, of the
// whole space, may pass them to save a pass.
func (s *Space) Ball(ctx context.Context, w []float64, lower float64, farthest []Far) (Ball, error) {
	center := s.Export(nil, w)
	if len(farthest) == 0 || s.embedding != nil || s.Single() || !s.Flat() && s.curved.inexact {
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
	case ball.Radius == 0 && !s.Single() && (s.Flat() || !s.curved.inexact):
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
	ball := Ball{Center: center, Radius: s.report(radius), ruler: s.ruler}
	ball.LowerBound = min(s.Radius(max(lower, 0)), ball.Radius)
	ball.ruler.frame.origin = nil // so that the ball does not keep the points alive
	return ball
}
