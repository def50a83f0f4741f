package geom

import (
	"context"

	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/internal/metric"
)

// Space is a set of points under a divergence and a side, as neurons see it. Its vectors
// are in working coordinates, and its distances are working distances: Euclidean data
// is moved near the origin and scaled, and its working distance is the squared one.
// It never changes, so many goroutines may use it at once.
type Space metric.Space

// NewSpace checks that the points are in the divergence's domain, and binds them
// to it. A point that is not gets a [*PointError].
func NewSpace(ctx context.Context, points Points, divergence Divergence, side Side) (_ *Space, err error) {
	defer guard.Recover(&err)
	if points.Len() == 0 {
		return nil, ErrNoPoints
	}
	if _, isFittable := divergence.(Mahalanobis); isFittable && divergence.traits().NeedsFit && !metric.Points(points).AllSame() {
		if divergence, err = FitMahalanobis(ctx, points); err != nil {
			return nil, err
		}
	}
	measure, err := NewMeasure(divergence, side, points.Dim())
	if err != nil {
		return nil, err
	}
	space, err := metric.New(ctx, metric.Points(points), metric.Ruler(measure))
	return (*Space)(space), err
}

func (s *Space) inner() *metric.Space { return (*metric.Space)(s) }

// Len returns the number of points.
func (s *Space) Len() int { return s.inner().Len() }

// Dim returns the number of working coordinates.
func (s *Space) Dim() int { return s.inner().Dim() }

// Divergence returns the divergence, which is never nil. A [Mahalanobis] has its matrix.
func (s *Space) Divergence() Divergence { return Measure(s.inner().Ruler()).Divergence() }

// Point sets dst to the working coordinates of point i.
func (s *Space) Point(dst []float64, i int) { s.inner().Point(dst, i) }

// Working returns all the points in working coordinates.
func (s *Space) Working() Points { return Points(s.inner().Working()) }

// Distance returns how far point p is from the centre w.
func (s *Space) Distance(w, p []float64) float64 { return s.inner().Distance(w, p) }

// Toward sets dst to the centre that lies a share of the way along the geodesic
// from one point to another. For Euclidean data that is from + share·(to - from).
func (s *Space) Toward(dst, from, to []float64, share float64) {
	s.inner().Toward(dst, from, to, share)
}

// Import returns the working coordinates of a centre given in the caller's.
func (s *Space) Import(center []float64) ([]float64, error) { return s.inner().Import(center) }

// Export returns w in the caller's coordinates, in dst if that has room.
func (s *Space) Export(dst, w []float64) []float64 { return s.inner().Export(dst, w) }

// Enclose returns the ball at w that holds every point: it rounds w to the caller's
// coordinates, and measures the radius from there. lower is a lower bound on the
// working radius, or 0. It returns soon after ctx is cancelled.
func (s *Space) Enclose(ctx context.Context, w []float64, lower float64) (Ball, error) {
	ball, err := s.inner().Enclose(ctx, nil, w, lower, nil)
	if err != nil {
		return Ball{}, err
	}
	return Ball{Center: ball.Center, Radius: ball.Radius, LowerBound: ball.LowerBound, Measure: Measure(s.inner().Ruler())}, nil
}
