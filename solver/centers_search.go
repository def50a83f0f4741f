package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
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

// mostWanted is how many of the sites that a cover left out join the relaxation at once,
// for every ten balls. More would save rounds, but make the proof larger.
const mostWanted = 3

func (s *improver) isDone() bool { return s.lower >= below(s.best.least()) || s.budget.Spent() }

// canRelax reports whether a set has room for the sites that a proof would take.
func (s *improver) canRelax() bool { return min(2*s.k, s.points.Len()) <= setcover.MaxElements }

// run gives a share of its steps to the search for a proof.
func (s *improver) run(share float64) {
	if !s.canRelax() {
		s.improveRegions()
		return
	}
	within(s.budget, 0.3, s.improveRegions)
	within(s.budget, share, func() { s.attempt(math.Inf(1)) })
	// With no proof in reach, rule out what radii it can. Smaller ones take fewer sites.
	for ceiling, tries := s.best.least(), 8; tries > 0 && !s.isDone(); tries-- {
		target := s.lower/2 + min(ceiling, s.best.least())/2
		if within(s.budget, 0.4, func() { s.attempt(target) }); s.lower < target {
			ceiling = target
		}
	}
}

// offer polishes a plan, and keeps it if it is the best.
func (s *improver) offer(p *plan) {
	if p = s.polish(p, s.k, s.best.radius); p.least() < s.best.least() {
		s.best = p
	}
}

// leastPatience is how many steps may go into listing groups, with no better plan to show for
// them, before a search has stalled. Proofs spend their steps on covering the groups.
const leastPatience = 1000 * stepsPerEffort

// canAddAll reports whether a family that took some steps might yet take in every site, as the
// proof for a ring needs. Its cost grows with at least the cube of its size.
func (s *improver) canAddAll(f *family, steps int64) bool {
	growth := float64(s.points.Len()) / float64(len(f.members))
	return float64(steps)*(growth*growth*growth-1) < float64(s.budget.Steps)
}

// attempt looks for k balls under the target and the best radius, until it proves that
// there are none or gives up.
func (s *improver) attempt(target float64) {
	family := newFamily(s.sites, min(target, below(s.best.least())))
	var cover []setcover.Set
	wanted := slices.Clone(s.best.farthest)
	patience, idle := max(leastPatience, s.budget.Steps/4), int64(0)
	for !s.isDone() {
		steps, best := s.budget.Steps, s.best
		for _, i := range wanted {
			if i >= 0 && !family.add(i) {
				return
			}
		}
		if idle += steps - s.budget.Steps; idle > patience && !s.canAddAll(family, idle) {
			s.budget.Steps = min(s.budget.Steps, 0)
			return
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
		wanted = wanted[:min(len(wanted), mostWanted*((s.k+9)/10))]
		if s.offer(trial); s.best != best {
			idle = 0
		}
		limit := below(s.best.least())
		if len(wanted) == 0 && limit >= family.limit {
			limit = largest // only the rounding of the centres left a site out
		}
		family.tighten(limit)
	}
}
