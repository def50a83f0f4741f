package solver

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/parallel"
	"github.com/netsim/netsim/internal/setcover"
)

// sites is the points that k balls must hold, or a sample of them. The search asks only
// for a distance and for the ball of some points, so it serves every divergence.
//
// Its methods return no errors. A failure ends the budget, which stops every loop, and
// err reports it.
type sites struct {
	points  geom.Points
	images  []float64 // of the points, about the first
	seeds   []int     // as farthestFirst last found them
	options Options
	measure geom.Measure
	budget  *setcover.Budget
	solver  *Solver
	failure *error
}

func newSites(ctx context.Context, points geom.Points, options Options) (*sites, error) {
	options.Progress = nil // the gap of one ball says nothing of the whole
	space, err := options.space(ctx, points)
	switch {
	case err == nil:
		options.Divergence = space.Divergence()
	case !errors.Is(err, geom.ErrNoCommonBin): // each ball's own points may have one
		return nil, err
	}
	measure, err := geom.NewMeasure(options.Divergence, options.Side, points.Dim())
	s := &sites{points: points, options: options, measure: measure, budget: &setcover.Budget{Context: ctx}, solver: new(Solver), failure: new(error)}
	s.images = s.ruler().Images(points.Coords(), points.At(0))
	return s, err
}

func (s *sites) ruler() *metric.Ruler { return (*metric.Ruler)(&s.measure) }

func (s *sites) fail(err error) {
	if err != nil && *s.failure == nil {
		*s.failure, s.budget.Steps = err, math.MinInt64/2
	}
}

func (s *sites) err() error { return cmp.Or(s.budget.Context.Err(), *s.failure) }

// subset returns the chosen sites, on the same budget.
func (s *sites) subset(chosen []int) *sites {
	part := *s
	part.points, _ = s.points.Subset(chosen) // they were checked as part of the whole
	part.images, part.seeds = s.ruler().Images(part.points.Coords(), part.points.At(0)), nil
	if s.options.Radii != nil {
		part.options.Radii = make([]float64, len(chosen))
		for k, i := range chosen {
			part.options.Radii[k] = s.options.Radii[i]
		}
	}
	return &part
}

// pass calls find, on all cores, with the finder of some centres and ranges of the sites.
func (s *sites) pass(centers [][]float64, find func(finder *metric.Nearest, from, to int, rows, images []float64)) (steps int64) {
	finder := metric.NewNearest(*s.ruler(), centers, s.points.At(0))
	count, dim, cost := s.points.Len(), s.points.Dim(), finder.Cost()
	width := len(s.images) / count
	s.fail(parallel.Rows(s.budget.Context, parallel.Workers(count, cost), count, cost, func(_, from, to int) {
		find(finder, from, to, s.points.Coords()[from*dim:to*dim], s.images[from*width:to*width])
	}))
	return int64(count)*int64(cost)/6 + 300*int64(len(centers))
}

// reach returns the radius that a ball at a centre needs to hold site i.
func (s *sites) reach(center []float64, i int) float64 {
	return s.ruler().Distance(center, s.points.At(i)) + s.extent(i)
}

// extent returns the site's own radius, if it is a ball.
func (s *sites) extent(i int) float64 {
	if s.options.Radii == nil {
		return 0
	}
	return s.options.Radii[i]
}

// ball returns the smallest ball around some sites. If there is none it has no centre,
// and a lower bound of +Inf; if rounding hid it, of 0.
func (s *sites) ball(members []int) geom.Ball {
	ball := s.fleetingBall(members)
	ball.Center, ball.Support, ball.Weights = slices.Clone(ball.Center), slices.Clone(ball.Support), slices.Clone(ball.Weights)
	return ball
}

// fleetingBall is ball, but its slices last only until the next call.
func (s *sites) fleetingBall(members []int) geom.Ball {
	ball, err := s.solver.ExactSubset(s.budget.Context, s.points, members, s.options)
	s.budget.Spend(s.ballCost(len(members), len(ball.Support)))
	switch {
	case errors.Is(err, geom.ErrNoCommonBin) && geom.TraitsOf(s.options.Divergence).Domain == geom.NonNegative:
		return s.withEmptyBins(s.ballAtZero(members), members)
	case err == nil && s.keepsBinsEmpty():
		return s.withEmptyBins(ball, members)
	case err == nil:
		return ball
	case errors.Is(err, geom.ErrNoHemisphere), errors.Is(err, geom.ErrNoCone), errors.Is(err, geom.ErrNoCommonBin), errors.Is(err, geom.ErrOverflow):
		return geom.Ball{Radius: math.Inf(1), LowerBound: math.Inf(1)}
	case !errors.Is(err, ErrStalled) && !errors.Is(err, geom.ErrUnderflow):
		s.fail(err)
	}
	return geom.Ball{}
}

// ballCost is about how many steps a ball took.
func (s *sites) ballCost(count, support int) int {
	traits, dim := geom.TraitsOf(s.options.Divergence), int64(s.points.Dim())
	each := 8 + dim*int64(8+support)/8
	switch {
	case traits.Unit == geom.Length && dim == 2 && s.options.Radii == nil:
		return 150 + 12*min(count, 1<<26)
	case traits.Whitens:
		each += 32 + dim*dim/4
	case traits.Spherical():
		each += 48 + 2*dim
	case !traits.Symmetric:
		each += 64 * dim
	}
	cost := 700 + int64(count+8*support)*each
	if !traits.Symmetric || s.options.Radii != nil {
		cost += 1000 * int64(support) * (4 + dim/4)
	}
	return int(min(cost, math.MaxInt32))
}
