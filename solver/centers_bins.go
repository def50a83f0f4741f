package solver

import (
	"cmp"
	"slices"

	"github.com/netsim/netsim/geom"
)

// keepsBinsEmpty reports whether a bin that is empty in a site is empty in its centre.
func (s *sites) keepsBinsEmpty() bool {
	return geom.TraitsOf(s.options.Divergence).Histograms() && s.options.Side == geom.First
}

// ballAtZero returns the ball whose every bin is empty. Exact refuses it as of no use
// alone, but a lower bound must allow for it.
func (s *sites) ballAtZero(members []int) geom.Ball {
	zero := make([]float64, s.points.Dim())
	farthest := slices.MaxFunc(members, func(a, b int) int { return cmp.Compare(s.reach(zero, a), s.reach(zero, b)) })
	radius := s.reach(zero, farthest)
	return geom.Ball{Center: zero, Radius: radius, LowerBound: radius, Support: []int{farthest}, Weights: []float64{1}}
}

// withEmptyBins adds to a support, with no weight, sites that keep the centre's bins
// empty. The search relies on a support alone having the same ball.
func (s *sites) withEmptyBins(ball geom.Ball, members []int) geom.Ball {
	for j, x := range ball.Center {
		isEmpty := func(i int) bool { return s.points.At(i)[j] == 0 }
		if x != 0 || slices.ContainsFunc(ball.Support, isEmpty) {
			continue
		}
		if at := slices.IndexFunc(members, isEmpty); at >= 0 {
			ball.Support, ball.Weights = sortSupport(append(slices.Clip(ball.Support), members[at]), append(slices.Clip(ball.Weights), 0))
		}
	}
	return ball
}
