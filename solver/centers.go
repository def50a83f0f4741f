package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/internal/setcover"
)

// MaxCenters is the most balls that [Centers] places.
const MaxCenters = 1000

const stepsPerEffort = 1_000_000

// CentersOptions chooses the balls that [Centers] finds. The objective must be [MinMax].
type CentersOptions struct {
	Options
	// Effort limits the search for better balls and for the proof, in millions of steps.
	// It is a count and not a time, so the answer is the same on every run.
	// 0 means 1000, or 5000 where a proof is likely: for up to 10 balls around up to
	// 1,000 points in up to 3 dimensions.
	Effort int
}

// Cover is some balls that together hold every point.
type Cover struct {
	// Each of the Balls reaches the farthest of its own points. If it is the smallest
	// ball around those, it has a Support, which counts among all the points.
	Balls []geom.Ball
	// Assignment has each point's ball, from 0: the one whose centre is nearest.
	Assignment []int32
	Sizes      []int   // how many points each ball has
	Radius     float64 // of the largest ball
	// LowerBound is a radius that no cover by as many balls as were asked for can go
	// below, up to rounding.
	LowerBound float64
	// Proved says that no such cover has a Radius smaller by more than 1e-9 of it, or
	// than the rounding of its centres.
	Proved bool
}

// Centers returns k balls that together hold the points, the largest as small as it
// can find: the k-centre problem. They come largest first, and are fewer than k only if
// more would gain nothing. A Mahalanobis matrix is fitted once, to all the points.
//
// The problem is NP-hard, so the search ends when its effort is spent, and the [Cover]
// says how good it is known to be. The result is the same at any number of cores.
// Centers returns soon after ctx is cancelled, with the context's error.
func Centers(ctx context.Context, points geom.Points, k int, options CentersOptions) (_ Cover, err error) {
	defer guard.Recover(&err)
	if err := options.Validate(k); err != nil {
		return Cover{}, err
	}
	if k == 1 {
		ball, err := Exact(ctx, points, options.Options)
		if err != nil {
			return Cover{}, err
		}
		return Cover{[]geom.Ball{ball}, make([]int32, points.Len()), []int{points.Len()}, ball.Radius, ball.LowerBound, true}, nil
	}
	all, err := newSites(ctx, points, options.Options)
	if err != nil {
		return Cover{}, err
	}
	effort := min(int64(cmp.Or(options.Effort, defaultEffort(points, k))), math.MaxInt64/stepsPerEffort)
	all.budget.Steps = effort * stepsPerEffort
	return all.place(k)
}

func defaultEffort(points geom.Points, k int) int {
	if k <= 10 && points.Len() <= 1000 && points.Dim() <= 3 {
		return 5000
	}
	return 1000
}

// Validate reports options that do not go together, or with k balls.
func (o CentersOptions) Validate(k int) error {
	switch {
	case k < 1 || k > MaxCenters:
		return fmt.Errorf("the number of centres is %d; it must be from 1 to %d", k, MaxCenters)
	case o.Effort < 0:
		return fmt.Errorf("the effort is %d; it must not be negative", o.Effort)
	case o.Objective != MinMax:
		return errors.New("several centres need the minmax objective")
	}
	return o.Options.Validate()
}

// CoverAt returns the cover that given centres make: each point goes to the nearest,
// and each radius is measured. The balls keep the centres' order. It has no lower bound.
func CoverAt(ctx context.Context, points geom.Points, centers [][]float64, options Options) (_ Cover, err error) {
	defer guard.Recover(&err)
	if len(centers) == 0 {
		return Cover{}, errors.New("there are no centres")
	}
	all, err := newSites(ctx, points, options)
	if err != nil {
		return Cover{}, err
	}
	balls := make([]geom.Ball, len(centers))
	for c, center := range centers {
		if len(center) != points.Dim() {
			return Cover{}, fmt.Errorf("centre %d has %d coordinates, and the points have %d", c+1, len(center), points.Dim())
		}
		if err := all.ruler().Check(center); err != nil {
			return Cover{}, fmt.Errorf("centre %d: %w", c+1, err)
		}
		balls[c].Center = center
	}
	return all.cover(all.assign(balls))
}

// cover returns a plan as the caller sees it.
func (s *sites) cover(p *plan) (Cover, error) {
	if err := s.err(); err != nil {
		return Cover{}, err
	}
	if math.IsInf(p.radius, 1) && s.keepsBinsEmpty() {
		return Cover{}, geom.ErrNoCommonBin
	} else if math.IsInf(p.radius, 1) {
		return Cover{}, geom.ErrOverflow
	}
	cover := Cover{Assignment: p.nearest, Sizes: p.sizes, Radius: p.radius}
	for c, ball := range p.balls {
		if !p.isExact(c) {
			ball = geom.Ball{Center: ball.Center}
		}
		ball.Radius, ball.Measure = p.reach(c), s.measure
		ball.LowerBound = min(ball.LowerBound, ball.Radius)
		cover.Balls = append(cover.Balls, ball)
	}
	return cover, nil
}

// within runs part of the search on a share of the steps that are left.
func within(budget *setcover.Budget, share float64, part func()) {
	reserve := int64(float64(max(budget.Steps, 0)) * (1 - share))
	budget.Steps -= reserve
	part()
	budget.Steps += reserve
}
