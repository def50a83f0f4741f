package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
)

// improveRegions improves a plan of too many balls to search at once. It places a few
// neighbouring balls at a time, and more of them when that no longer helps.
func (s *improver) improveRegions() {
	for size := 4; 2*size < s.k && size <= 48 && !s.isDone(); {
		before := s.best.least()
		s.offer(s.assign(s.sweep(size)))
		if s.best.least() > 0.999*before {
			size += size / 2
		}
	}
}

// sweep returns the best plan's balls, with the regions about the largest placed afresh.
func (s *improver) sweep(size int) (balls []geom.Ball) {
	p := s.best
	members := Members(p.nearest, len(p.balls))
	var free []int
	for c := range members {
		if len(members[c]) > 0 {
			free = append(free, c)
		}
	}
	largestFirst := slices.SortedStableFunc(slices.Values(free), func(a, b int) int { return cmp.Compare(p.reach(b), p.reach(a)) })
	floor := 0.9 * p.radius // a region gains nothing by going below the others
	apart := make([]float64, len(p.balls))
	for _, largest := range largestFirst {
		if p.reach(largest) <= floor || len(free) < size || s.budget.Spent() {
			break
		}
		if !slices.Contains(free, largest) {
			continue
		}
		for _, c := range free {
			apart[c] = s.ruler().Distance(p.balls[c].Center, p.balls[largest].Center)
		}
		apart[largest] = math.Inf(-1)
		slices.SortStableFunc(free, func(a, b int) int { return cmp.Compare(apart[a], apart[b]) })
		s.budget.Spend(200 * len(free))
		var chosen []int
		var start []geom.Ball
		for _, c := range free[:size] {
			chosen, start = append(chosen, members[c]...), append(start, geom.Ball{Center: p.balls[c].Center})
		}
		free = free[size:]
		part := s.subset(chosen)
		region := improver{part, size, part.assign(start), floor}
		within(s.budget, 0.25, func() { region.attempt(math.Inf(1)) })
		for _, ball := range region.best.balls {
			balls = append(balls, geom.Ball{Center: ball.Center})
		}
	}
	for _, c := range free {
		balls = append(balls, p.balls[c])
	}
	return balls
}
