package geom

import (
	"context"
	"math/rand/v2"

	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/metric"
)

// These have moved to internal packages, and go when their last callers have.

type Far = metric.Far

type Scanner struct{ *metric.Scanner }

func (s Scanner) Harvest(ctx context.Context, w []float64, count int, floor float64) ([]Far, error) {
	return s.Collect(ctx, w, count, floor)
}
func Recover(err *error) {
	if cause := recover(); cause != nil {
		defer guard.Recover(err)
		panic(cause)
	}
}
func Dot(a, b []float64) float64 { return kernel.Dot(a, b) }
func Kernel() string             { return kernel.Name() }
func NewBallSpace(centers Points, radii []float64) (*Space, error) {
	plain, err := NewSpace(context.Background(), centers, nil, First)
	if err != nil {
		return nil, err
	}
	s, err := plain.inner().WithRadii(radii)
	return (*Space)(s), err
}
func (s *Space) Scanner(ctx context.Context) (Scanner, error) {
	scanner, err := s.inner().Scanner(ctx)
	return Scanner{scanner}, err
}
func (s *Space) Ball(ctx context.Context, w []float64, lower float64, _ []Far) (Ball, error) {
	return s.Enclose(ctx, w, lower)
}
func (s *Space) BallAround(w []float64, lower float64, points []int) Ball {
	ball := Ball{Center: s.Export(nil, w), Measure: Measure(s.inner().Ruler())}
	for _, i := range points {
		ball.Radius = max(ball.Radius, ball.Distance(s.inner().Input().At(i)))
	}
	ball.LowerBound = min(s.Radius(max(lower, 0)), ball.Radius)
	return ball
}
func (s *Space) Flat() bool                           { return s.inner().Flat() }
func (s *Space) Single() bool                         { return s.inner().AllSame() }
func (s *Space) Interior() bool                       { return s.inner().Interior() }
func (s *Space) Settle(w []float64)                   { s.inner().Constrain(w) }
func (s *Space) Reach(w []float64, d float64) float64 { return s.inner().ReportedDistance(w, d) }
func (s *Space) Radius(d float64) float64             { return s.inner().ReportedRadius(d) }
func (s *Space) Farthest(d, w []float64, working Points) int {
	return s.inner().Farthest(d, w, metric.Points(working))
}
func (s *Space) Offset(dst, from, to []float64)    { s.inner().Offset(dst, from, to) }
func (s *Space) Shift(dst, from, to []float64)     { s.inner().Shift(dst, from, to) }
func (s *Space) Conjugate(dst, from, to []float64) { s.inner().Conjugate(dst, from, to) }
func (s *Space) ConjugateShift(dst, from, to []float64) bool {
	return s.inner().ConjugateShift(dst, from, to)
}
func (s *Space) Metric(at []float64) (func([]float64), error) { return s.inner().Metric(at) }
func (s *Space) Mean(ctx context.Context) ([]float64, error)  { return s.inner().Mean(ctx) }
func (s *Space) RandomCenter(ctx context.Context, r *rand.Rand) ([]float64, error) {
	return s.inner().RandomCenter(ctx, r)
}
