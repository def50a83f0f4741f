package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/internal/metric"
)

// Solver finds the balls of [Exact], and keeps its memory from one to the next. Once
// that has grown to fit, a Euclidean ball of up to 250,000 coordinates allocates nothing,
// unless its support has more than a hundred points.
//
// The zero value is ready. Only one goroutine may use it at a time, and the slices of
// a ball that it returns are valid only until its next call.
type Solver struct {
	circle *circle
	search *search
	space  *metric.Space

	coords, radii []float64 // of a subset
}

// Exact is the function [Exact].
func (s *Solver) Exact(ctx context.Context, points geom.Points, options Options) (ball geom.Ball, err error) {
	if options.isPlain() && points.Dim() == 2 && len(points.Coords()) <= smallInput && ctx.Err() == nil {
		if s.circle == nil {
			s.circle = new(circle)
		}
		if s.circle.fit(metric.Points(points), &ball) {
			if options.Side == geom.Second {
				ball.Measure, err = geom.NewMeasure(nil, geom.Second, 2)
			}
			return ball, err
		}
	}
	return s.general(ctx, points, options)
}

func (s *Solver) general(ctx context.Context, points geom.Points, options Options) (_ geom.Ball, err error) {
	defer guard.Recover(&err)
	space, err := s.bind(ctx, points, options)
	if err != nil {
		return geom.Ball{}, err
	}
	if options.Objective == MinAvg {
		return minAverage(ctx, space)
	}
	if origin := sharpestMean(space); origin != 0 {
		return minMaxAbout(ctx, space, origin)
	}
	if s.search == nil {
		s.search = new(search)
	}
	s.search.progress = options.Progress
	ball, err := s.search.run(ctx, (*metric.Space)(space))
	if (errors.Is(err, geom.ErrNoHemisphere) || errors.Is(err, geom.ErrNoCone)) && options.Radii == nil {
		if half, ok := s.search.hemisphere(ctx); ok {
			return half, nil
		}
		return geom.Ball{}, cmp.Or(ctx.Err(), err)
	}
	return ball, err
}

// bind returns the points' space, in the solver's own memory if it is Euclidean.
func (s *Solver) bind(ctx context.Context, points geom.Points, options Options) (*geom.Space, error) {
	if !options.isPlain() {
		return options.space(ctx, points)
	}
	if s.space == nil {
		s.space = new(metric.Space)
	}
	return (*geom.Space)(s.space), s.space.Reset(ctx, metric.Points(points), metric.Ruler{}.For(nil, options.Side == geom.Second))
}

// ExactSubset is the function [ExactSubset].
func (s *Solver) ExactSubset(ctx context.Context, points geom.Points, chosen []int, options Options) (geom.Ball, error) {
	count := points.Len()
	if options.Radii != nil && len(options.Radii) != count {
		return geom.Ball{}, fmt.Errorf("there are %d radii for %d centres", len(options.Radii), count)
	}
	s.coords, s.radii = slices.Grow(s.coords[:0], len(chosen)*points.Dim()), s.radii[:0]
	for _, i := range chosen {
		if i < 0 || i >= count {
			return geom.Ball{}, fmt.Errorf("there is no point %d among %d, counting from 0", i, count)
		}
		if s.coords = append(s.coords, points.At(i)...); options.Radii != nil {
			s.radii = append(s.radii, options.Radii[i])
		}
	}
	if options.Radii != nil {
		options.Radii = s.radii
	}
	subset, err := geom.NewPoints(max(points.Dim(), 1), s.coords)
	if err != nil {
		return geom.Ball{}, err
	}
	ball, err := s.Exact(ctx, subset, options)
	if fault, ok := errors.AsType[*geom.PointError](err); ok {
		fault.Row = chosen[fault.Row]
	}
	for k, i := range ball.Support {
		ball.Support[k] = chosen[i]
	}
	ball.Support, ball.Weights = sortSupport(ball.Support, ball.Weights)
	return ball, err
}
