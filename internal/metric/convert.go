package metric

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
)

// Import returns the working coordinates of a centre given in the caller's.
func (s *Space) Import(center []float64) ([]float64, error) {
	if len(center) != s.input.dim {
		return nil, fmt.Errorf("it has %d coordinates, and the points have %d", len(center), s.input.dim)
	}
	if err := s.Check(center); err != nil {
		return nil, err
	}
	w := make([]float64, s.Dim())
	s.enter(w, s.embedded(center))
	if s.Flat() && !(kernel.Dot(w, w) < 1e100) {
		return nil, errors.New("it is too far from the points to measure")
	}
	if !s.Flat() && s.curved.bins.isStuck(w) {
		return nil, errors.New("a bin that is empty in the start would stay empty on the first side")
	}
	s.Constrain(w)
	return w, nil
}

// Export returns w in the caller's coordinates, in dst if that has room.
func (s *Space) Export(dst, w []float64) []float64 {
	dst = slices.Grow(dst[:0], s.input.dim)[:s.input.dim]
	switch {
	case s.AllSame() && s.unit != versine && s.Flat() && !slices.ContainsFunc(w, isNotZero): // an embedding would round it
		copy(dst, s.input.At(0))
	case s.embedding == nil:
		s.leave(dst, w)
	default:
		embedded := make([]float64, len(w))
		s.leave(embedded, w)
		s.embedding.restore(dst, embedded)
	}
	return dst
}

// ReportedDistance converts a point's working distance from w to the caller's unit.
func (s *Space) ReportedDistance(w []float64, distance float64) float64 {
	if s.spherical() {
		return s.reachOnSurface(w, distance)
	}
	return s.report(distance)
}

// ReportedRadius converts the working radius of a smallest ball, or a lower bound on it,
// to the caller's unit. It differs from ReportedDistance only on a sphere, where the centre
// of the ball lies under that of the cap.
func (s *Space) ReportedRadius(distance float64) float64 {
	if s.spherical() {
		return s.capRadius(math.Sqrt(distance) / s.frame.scale)
	}
	return s.report(distance)
}

// report converts a working distance between two of the caller's points to the caller's unit.
func (s *Space) report(distance float64) float64 {
	if !s.Flat() {
		return distance
	}
	return s.unit.of(distance, s.frame.scale)
}
