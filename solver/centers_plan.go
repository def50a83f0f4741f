package solver

import (
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// plan is some centres, with each site given to the nearest.
type plan struct {
	balls    []geom.Ball // as they were found, which may have been for other sites
	nearest  []int32     // the ball of each site
	reaches  []float64   // the radius that its ball needs for it
	sizes    []int       // of each ball
	farthest []int       // each ball's farthest site, or -1
	radius   float64     // the greatest reach
}

// assign makes the plan of the balls' centres.
func (s *sites) assign(balls []geom.Ball) *plan {
	count := s.points.Len()
	p := &plan{balls, make([]int32, count), make([]float64, count), make([]int, len(balls)), slices.Repeat([]int{-1}, len(balls)), 0}
	centers := make([][]float64, len(balls))
	for c := range balls {
		centers[c] = balls[c].Center
	}
	steps := s.pass(centers, func(finder *metric.Nearest, from, to int, rows, images []float64) {
		finder.Find(p.nearest[from:to], p.reaches[from:to], rows, images)
	})
	s.budget.Steps -= steps
	for i, c := range p.nearest {
		p.reaches[i] += s.extent(i)
		if p.sizes[c]++; p.farthest[c] < 0 || p.reaches[i] > p.reaches[p.farthest[c]] {
			p.farthest[c], p.radius = i, max(p.radius, p.reaches[i])
		}
	}
	return p
}

// reach returns the radius that ball c needs.
func (p *plan) reach(c int) float64 {
	if p.farthest[c] < 0 {
		return 0
	}
	return p.reaches[p.farthest[c]]
}

// isExact reports whether ball c is the smallest around its sites.
func (p *plan) isExact(c int) bool {
	ball := &p.balls[c]
	return len(ball.Support) > 0 && p.reach(c) <= ball.Radius*(1+1e-12) &&
		!slices.ContainsFunc(ball.Support, func(i int) bool { return int(p.nearest[i]) != c })
}

// least returns the radius as it would be if the centres were not rounded.
func (p *plan) least() (radius float64) {
	for c := range p.balls {
		if p.isExact(c) {
			radius = max(radius, p.balls[c].LowerBound)
		} else {
			radius = max(radius, p.reach(c))
		}
	}
	return radius
}

// mostMoves ends a polish whose smaller balls are still creeping.
const mostMoves = 100

// polish moves each centre to that of its own sites, until they rest. While there are
// fewer than k, it starts new ones at the farthest sites. The radius never rises.
// It gives up on a plan that falls too slowly to beat the rival radius.
func (s *sites) polish(p *plan, k int, rival float64) *plan {
	for moves := 0; moves < mostMoves && s.err() == nil && (moves < 4 || !s.budget.Spent()); moves++ {
		members := make([][]int, len(p.balls))
		for c := range members {
			if !p.isExact(c) {
				members[c] = make([]int, 0, p.sizes[c])
			}
		}
		for i, c := range p.nearest {
			if members[c] != nil {
				members[c] = append(members[c], i)
			}
		}
		balls, moved := make([]geom.Ball, 0, k), false
		for c, ball := range p.balls {
			if p.sizes[c] == 0 {
				moved = true
				continue
			}
			if members[c] != nil {
				if own := s.ball(members[c]); own.Center != nil {
					ball, moved = own, moved || !slices.Equal(own.Center, ball.Center) || !slices.Equal(own.Support, ball.Support)
				}
			}
			balls = append(balls, ball)
		}
		if len(balls) < k {
			apart := slices.Clone(p.reaches)
			for i := range apart {
				apart[i] -= s.extent(i)
			}
			added := s.ballsAt(s.spread(apart, k-len(balls)))
			balls, moved = append(balls, added...), moved || len(added) > 0
		}
		if !moved {
			break
		}
		before := p.radius
		if p = s.assign(balls); p.radius-rival > 4*(before-p.radius) && moves > 0 {
			break
		}
	}
	return p
}
