package solver

import (
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/parallel"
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
	count, dim := s.points.Len(), s.points.Dim()
	p := &plan{balls, make([]int32, count), make([]float64, count), make([]int, len(balls)), slices.Repeat([]int{-1}, len(balls)), 0}
	centers := make([][]float64, len(balls))
	for c := range balls {
		centers[c] = balls[c].Center
	}
	finder := metric.NewNearest(*s.ruler(), centers)
	cost := finder.Cost()
	s.fail(parallel.Rows(s.budget.Context, parallel.Workers(count, cost), count, cost, func(_, from, to int) {
		finder.Find(p.nearest[from:to], p.reaches[from:to], s.points.Coords()[from*dim:to*dim])
	}))
	s.budget.Steps -= int64(count) * int64(cost) / 6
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

// spread returns up to k sites, each the farthest from the centres and the sites before it.
// It stops at a site that is on one of those.
func (s *sites) spread(apart []float64, k int) (chosen []int) {
	nearest, distances := make([]int32, len(apart)), make([]float64, len(apart))
	for len(chosen) < k && s.err() == nil {
		next := slices.Index(apart, slices.Max(apart))
		if apart[next] <= 0 {
			break
		}
		chosen = append(chosen, next)
		metric.NewNearest(*s.ruler(), [][]float64{s.points.At(next)}).Find(nearest, distances, s.points.Coords())
		for i, distance := range distances {
			apart[i] = min(apart[i], distance)
		}
		apart[next] = 0
	}
	return chosen
}

// farthestFirst returns up to k sites that are far apart.
func (s *sites) farthestFirst(k int) []int {
	return s.spread(slices.Repeat([]float64{math.Inf(1)}, s.points.Len()), k)
}

// ballsAt returns a ball on each of the sites.
func (s *sites) ballsAt(chosen []int) (balls []geom.Ball) {
	for _, i := range chosen {
		balls = append(balls, geom.Ball{Center: slices.Clone(s.points.At(i))})
	}
	return balls
}

// mostMoves ends a polish whose smaller balls are still creeping.
const mostMoves = 100

// polish moves each centre to that of its own sites, until they rest. While there are
// fewer than k, it starts new ones at the farthest sites. The radius never rises.
func (s *sites) polish(p *plan, k int) *plan {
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
		p = s.assign(balls)
	}
	return p
}
