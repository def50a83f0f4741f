package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/setcover"
)

// below returns the radius that a plan must be under to count as better than one with this.
func below(radius float64) float64 { return radius * (1 - 1e-9) }

// improver closes the gap between the best plan and the lower bound, by relaxation
// (after Chen and Chen, 2009): if k balls under some radius cannot hold a few of the
// sites, they cannot hold them all.
type improver struct {
	*sites
	k     int
	best  *plan
	lower float64
}

const share, swaps, adds = 0.8, 200, 1000

func (s *improver) isDone() bool { return s.lower >= below(s.best.least()) || s.budget.Spent() }

func (s *improver) run() {
	within(s.budget, share, func() { s.attempt(math.Inf(1)) })
	// With no proof in reach, rule out what radii it can. Smaller ones take fewer sites.
	for ceiling, tries := s.best.least(), 8; tries > 0 && !s.isDone(); tries-- {
		target := s.lower/2 + min(ceiling, s.best.least())/2
		if within(s.budget, 0.4, func() { s.attempt(target) }); s.lower < target {
			ceiling = target
		}
	}
}

// attempt looks for k balls under the target and the best radius, until it proves that
// there are none or gives up.
func (s *improver) attempt(target float64) {
	if 2*s.k > setcover.MaxElements {
		return
	}
	family := newFamily(s.sites, min(target, below(s.best.least())))
	var cover []setcover.Set
	wanted := slices.Clone(s.best.farthest)
	for !s.isDone() {
		for _, i := range wanted {
			if i >= 0 && !family.add(i) {
				return
			}
		}
		var found bool
		cover, found = family.cover(s.k, cover)
		if !found {
			if !s.budget.Spent() {
				s.lower = max(s.lower, family.leastRefused)
			}
			return
		}
		var balls []geom.Ball
		largest := 0.0
		for i := range cover {
			if ball := s.ball(family.sitesOf(&cover[i])); ball.Center != nil {
				balls, largest = append(balls, ball), max(largest, ball.LowerBound)
			}
		}
		if len(balls) == 0 {
			return
		}
		trial := s.assign(balls)
		wanted = slices.DeleteFunc(slices.Clone(trial.farthest), func(i int) bool {
			return i < 0 || trial.reaches[i] < family.limit || slices.Contains(family.members, i)
		})
		slices.SortStableFunc(wanted, func(a, b int) int { return cmp.Compare(trial.reaches[b], trial.reaches[a]) })
		wanted = wanted[:min(len(wanted), adds)]
		if trial = s.polish(trial, s.k); trial.least() < s.best.least() {
			s.best = trial
		}
		limit := below(s.best.least())
		if len(wanted) == 0 && limit >= family.limit {
			limit = largest // only the rounding of the centres left a site out
		}
		family.tighten(limit)
	}
}

// mostPairs is how many pairs are worth solving for a lower bound, whatever the effort.
const mostPairs = 10_000

// pairBound returns a lower bound. Of k+1 sites, some two must share a ball.
func (s *sites) pairBound(k int) float64 {
	lower := 0.0
	if s.options.Radii != nil {
		lower = slices.Max(s.options.Radii)
	}
	chosen := s.farthestFirst(k + 1)
	if len(chosen) <= k {
		return lower
	}
	part := s.subset(chosen)
	atLeast, least, tries := part.midwayBound(), math.Inf(1), 0
	for a := k; a > 0; a-- { // the last site is the nearest to another
		for b := range a {
			if atLeast(a, b) < least {
				least, tries = min(least, part.ball([]int{a, b}).LowerBound), tries+1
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
