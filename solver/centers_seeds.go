package solver

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// start returns a first plan.
func (s *sites) start(k int) *plan {
	seeds := s.farthestFirst(k)
	return s.polish(s.assign(s.ballsAt(seeds[:min(k, len(seeds))])), k, math.Inf(1))
}

// spread returns up to k sites, each the farthest from the centres and the sites before it.
// It stops at a site that is on one of those.
func (s *sites) spread(apart []float64, k int) (chosen []int) {
	nearest, distances := make([]int32, len(apart)), make([]float64, len(apart))
	for len(chosen) < k && (chosen == nil || s.err() == nil) {
		next := floats.MaxIdx(apart)
		if apart[next] <= 0 {
			break
		}
		chosen = append(chosen, next)
		s.pass([][]float64{s.points.At(next)}, func(finder *metric.Nearest, from, to int, rows, images []float64) {
			finder.FindRoughly(nearest[from:to], distances[from:to], rows, images)
			for i := from; i < to; i++ {
				if distances[i] < apart[i] {
					apart[i] = distances[i]
				}
			}
		})
		apart[next] = 0
	}
	return chosen
}

// farthestFirst returns up to k+1 sites that are far apart.
func (s *sites) farthestFirst(k int) []int {
	if s.seeds == nil {
		s.seeds = s.spread(slices.Repeat([]float64{math.Inf(1)}, s.points.Len()), k+1)
	}
	return s.seeds
}

// ballsAt returns a ball on each of the sites.
func (s *sites) ballsAt(chosen []int) (balls []geom.Ball) {
	for _, i := range chosen {
		balls = append(balls, geom.Ball{Center: slices.Clone(s.points.At(i))})
	}
	return balls
}

// mostPairs is how many pairs are worth solving for a lower bound, whatever the effort.
const mostPairs = 10_000

// pairBound returns a lower bound. Of k+1 sites, some two must share a ball.
func (s *sites) pairBound(k int) float64 {
	lower := 0.0
	if s.options.Radii != nil {
		lower = slices.Max(s.options.Radii)
	}
	chosen := s.farthestFirst(k)
	if len(chosen) <= k {
		return lower
	}
	part := s.subset(chosen)
	atLeast, least, tries := part.midwayBound(), math.Inf(1), 0
	for a := k; a > 0; a-- { // the last site is the nearest to another
		for b := range a {
			if atLeast(a, b) < least {
				least, tries = min(least, part.fleetingBall([]int{a, b}).LowerBound), tries+1
			}
		}
		if s.err() != nil || tries > mostPairs && s.budget.Spent() {
			return lower
		}
	}
	return max(lower, least)
}

// midwayBound returns a quick lower bound on the ball of two sites: their mean distance
// from the centre that is midway.
func (s *sites) midwayBound() func(a, b int) float64 {
	space, err := metric.New(s.budget.Context, metric.Points(s.points), *s.ruler())
	if err != nil || !space.Interior() {
		return func(int, int) float64 { return 0 }
	}
	working, middle := space.Working(), make([]float64, space.Dim())
	return func(a, b int) float64 {
		space.Toward(middle, working.At(a), working.At(b), 0.5)
		return space.ReportedRadius(space.Distance(middle, working.At(a))/2 + space.Distance(middle, working.At(b))/2)
	}
}
