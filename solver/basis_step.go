package solver

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// levelPrices levels the members' prices, and drops those whose weight runs out on the way.
// It works from measured prices, so a second call mends the rounding of the first.
func (s *basis) levelPrices() {
	if s.changes == 0 {
		return
	}
	for s.changes = 0; len(s.ids) > 1; {
		if len(s.ids) > s.dim+1 {
			s.swap()
			continue
		}
		slope := s.aim()
		limit, blocker := s.limit()
		if limit == 0 { // a newcomer that the others have made needless
			s.leave(blocker)
			continue
		}
		length := min(s.bestLength(slope), limit)
		if length <= math.MaxFloat64 {
			addScaled(s.weights, length, s.step)
			addScaled(s.mean, length, s.move)
		}
		blocked := length == limit && blocker >= 0
		for k := len(s.ids) - 1; k >= 0; k-- {
			if blocked && k == blocker || s.weights[k] <= 0 {
				s.leave(k)
			}
		}
		s.reprice()
		if blocked {
			continue
		}
		// Errors compound as members are swapped, until a step no longer levels the prices.
		if !s.gram.hasRemoved || s.highestPrice-s.level <= 16*s.slack {
			return
		}
		s.gram.empty()
		for k := range s.ids {
			s.factor(k)
		}
	}
}

// swap makes room for the last member of an overfull basis. Weight shifts to it along
// the members' affine dependence, which moves nothing, until another has none left.
func (s *basis) swap() {
	s.step = s.step[:len(s.ids)]
	s.gram.dependence(s.step)
	last := len(s.ids) - 1
	s.step[last] = -floats.Sum(s.step[:last]) // 1, but for rounding
	limit, blocker := s.limit()
	if blocker < 0 { // only a spoilt factorisation has no negative weight
		limit, blocker = 0, last
	}
	addScaled(s.weights, limit, s.step)
	s.leave(blocker)
	s.restart() // the mean, again from the weights, so that rounding cannot part them
}

// aim sets the step in the weights that would level the prices, and returns how
// fast the objective rises along it. A step that rounding has spoilt is zero.
func (s *basis) aim() (slope float64) {
	step, prices, weights := s.step[:len(s.ids)], s.prices[:len(s.ids)], s.weights[:len(s.ids)]
	s.step = step
	heaviest := 0
	for k, price := range prices {
		step[k] = (price - s.level) / 2
		if weights[k] > weights[heaviest] {
			heaviest = k
		}
	}
	s.gram.solve(step)
	// Make the step sum to exactly 0, where that disturbs the least.
	step[heaviest] = 0
	sum := 0.0
	for k, x := range step {
		sum, slope = sum+x, slope+x*(prices[k]-prices[heaviest])
	}
	step[heaviest] = -sum
	if !(slope > 0 && slope <= math.MaxFloat64) {
		clear(step)
		return 0
	}
	return slope
}

// limit returns the multiple of the step at which a weight runs out, and whose it is.
func (s *basis) limit() (limit float64, blocker int) {
	limit, blocker = math.Inf(1), -1
	for k, step := range s.step {
		if step < 0 && s.weights[k] < -step*limit {
			limit, blocker = s.weights[k]/-step, k
		}
	}
	return limit, blocker
}

// bestLength sets the move of the mean, and returns the best multiple of the step.
// That is 1 but for rounding, unless the members are affinely dependent: then weight
// can shift without end, and without a move.
func (s *basis) bestLength(slope float64) float64 {
	combine(s.move, s.points, s.step)
	if slope == 0 {
		return math.Inf(1)
	}
	return slope / (2 * dot(s.move, s.move))
}
