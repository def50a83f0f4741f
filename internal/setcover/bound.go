package setcover

import (
	"math"
	"slices"
)

// prices gives each element a price of at least 0. Any prices bound the size of a
// cover from below (the Lagrangian bound): it is at least their sum, less the amount
// by which each set's price is above 1. A cover that uses a set whose price is below
// 1 is larger by that much again.
type prices [MaxElements]float64

func (p *prices) of(s *Set) (sum float64) {
	for e := range s.All() {
		sum += p[e]
	}
	return sum
}

// slack is far above the rounding of a sum of prices.
const slack = 1e-7

// These only decide how fast the bound rises. They were tuned on evenly spread points.
const (
	firstRounds = 400
	laterRounds = 120 // from inherited prices
	firstStep   = 0.15
	patience    = 10 // rounds with no gain before the step shrinks
	shrink      = 0.7
	momentum    = 0.9
	overshoot   = 0.05 // how far past k a step aims
)

// bound raises the bound by subgradient steps. It reports whether k sets may still cover
// the elements, and returns the best prices and the sets that such a cover can use.
func bound(budget *Budget, elements Set, sets []Set, k int, inherited *prices) (best *prices, usable []Set, possible bool) {
	members, columns := slices.Collect(elements.All()), columnsOf(sets)
	p, rounds := inherited, laterRounds
	if p == nil {
		p, rounds = evenPrices(members, columns), firstRounds
	}
	p, best = new(*p), new(prices)
	var direction prices
	highest, step, idle := math.Inf(-1), firstStep, 0
	for round := range rounds {
		var slope prices
		value := p.evaluate(budget, &slope, members, columns)
		room := float64(k) + slack - value
		if room < 0 {
			return nil, nil, false
		}
		columns = slices.DeleteFunc(columns, func(c column) bool { return c.cost > room })
		if idle++; value > highest {
			highest, *best, idle = value, *p, 0
		} else if idle == patience {
			step, idle = step*shrink, 0
		}
		if round == 0 {
			direction = slope
		}
		if !p.climb(&direction, &slope, members, step*(float64(k)+overshoot-highest)) {
			break
		}
	}
	for _, c := range columns {
		usable = append(usable, sets[c.set])
	}
	return best, usable, true
}

// column is a set as a list, which is quicker to run through than bits.
type column struct {
	set      int
	elements []uint16
	cost     float64 // 1 less its price
}

func columnsOf(sets []Set) []column {
	columns, all := make([]column, len(sets)), make([]uint16, 0, 16*len(sets))
	for i := range sets {
		from := len(all)
		for e := range sets[i].All() {
			all = append(all, uint16(e))
		}
		columns[i] = column{set: i, elements: all[from:]}
	}
	return columns
}

// evenPrices prices each element at its share of the largest set that has it.
func evenPrices(members []int, columns []column) *prices {
	p := new(prices)
	for _, e := range members {
		p[e] = 1
	}
	for _, c := range columns {
		for _, e := range c.elements {
			p[e] = min(p[e], 1/float64(len(c.elements)))
		}
	}
	return p
}

// evaluate returns the bound, and sets its slope and the columns' costs.
func (p *prices) evaluate(budget *Budget, slope *prices, members []int, columns []column) (value float64) {
	for _, e := range members {
		value, slope[e] = value+p[e], 1
	}
	work := 8 * len(members)
	for i := range columns {
		cost, elements := 1.0, columns[i].elements
		for _, e := range elements {
			cost -= p[e%MaxElements] // the remainder spares a bounds check
		}
		if columns[i].cost, work = cost, work+len(elements)+4; cost < 0 {
			value += cost
			for _, e := range elements {
				slope[e%MaxElements]--
			}
		}
	}
	budget.Spend(work)
	return value
}

// climb turns the direction toward the slope, and moves along it for about the given
// rise. It reports whether there was anywhere to go.
func (p *prices) climb(direction, slope *prices, members []int, rise float64) bool {
	square := 0.0
	for _, e := range members {
		if direction[e] = momentum*direction[e] + (1-momentum)*slope[e]; p[e] == 0 && direction[e] < 0 {
			direction[e] = 0
		}
		square += direction[e] * direction[e]
	}
	if square < 1e-12 {
		return false
	}
	for _, e := range members {
		p[e] = max(0, p[e]+rise/square*direction[e])
	}
	return true
}
