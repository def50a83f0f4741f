package solver

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/setcover"
)

// sites is the points that k balls must hold, or a sample of them. The search asks only
// for a distance and for the ball of some points, so it serves every divergence.
//
// Its methods return no errors. A failure ends the budget, which stops every loop, and
// err reports it.
type sites struct {
	points  geom.Points
	options Options
	measure geom.Measure
	budget  *setcover.Budget
	failure *error
}

func newSites(ctx context.Context, points geom.Points, options Options) (*sites, error) {
	space, err := options.space(ctx, points)
	switch {
	case err == nil:
		options.Divergence = space.Divergence()
	case !errors.Is(err, geom.ErrNoCommonBin): // each ball's own points may have one
		return nil, err
	}
	measure, err := geom.NewMeasure(options.Divergence, options.Side, points.Dim())
	return &sites{points, options, measure, &setcover.Budget{Context: ctx}, new(error)}, err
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
	if s.options.Radii != nil {
		part.options.Radii = make([]float64, len(chosen))
		for k, i := range chosen {
			part.options.Radii[k] = s.options.Radii[i]
		}
	}
	return &part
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
	ball, err := ExactSubset(s.budget.Context, s.points, members, s.options)
	s.budget.Spend(s.ballCost(len(members), len(ball.Support)))
	switch {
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
	case traits.Whitens:
		each += 32 + dim*dim/4
	case traits.Spherical():
		each += 32 + 2*dim
	case !traits.Symmetric:
		each += 64 * dim
	}
	cost := 1500 + int64(count+8*support)*each
	if !traits.Symmetric || s.options.Radii != nil {
		cost += 1000 * int64(support) * (4 + dim/4)
	}
	return int(min(cost, math.MaxInt32))
}
