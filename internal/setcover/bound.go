package setcover

import "math"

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

const rootRounds, nodeRounds, patience = 400, 60, 5

// bound raises the bound by subgradient steps. It reports whether k sets may still
// cover the elements, and returns the best prices and the sets that such a cover can use.
func bound(budget *Budget, elements Set, sets []Set, k int, inherited *prices) (best *prices, usable []Set, possible bool) {
	// The sets as lists, which the rounds run through faster than through bits.
	lists, all := make([][]uint16, len(sets)), make([]uint16, 0, 16*len(sets))
	for i := range sets {
		from := len(all)
		for e := range sets[i].All() {
			all = append(all, uint16(e))
		}
		lists[i] = all[from:]
	}
	var members []int
	for e := range elements.All() {
		members = append(members, e)
	}
	var p, direction prices
	rounds := rootRounds
	if inherited != nil {
		p, rounds = *inherited, nodeRounds
	}
	best = new(prices)
	highest, step, idle := math.Inf(-1), 1.0, 0
	costs := make([]float64, len(sets))
	for range rounds {
		var slope prices
		value, work := 0.0, 0
		for _, e := range members {
			value, slope[e] = value+p[e], 1
		}
		for i, list := range lists {
			cost := 1.0
			for _, e := range list {
				cost -= p[e%MaxElements]
			}
			if costs[i], work = cost, work+len(list); cost < 0 {
				value += cost
				for _, e := range list {
					slope[e%MaxElements]--
				}
			}
		}
		budget.Spend(work + 4*len(members))
		room := float64(k) + slack - value
		if room < 0 {
			return nil, nil, false
		}
		kept := 0
		for i, cost := range costs[:len(sets)] {
			if cost <= room {
				if kept != i {
					sets[kept], lists[kept] = sets[i], lists[i]
				}
				kept++
			}
		}
		sets, lists = sets[:kept], lists[:kept]
		if idle++; value > highest {
			highest, *best, idle = value, p, 0
		} else if idle >= patience {
			step, idle = step*0.7, 0
		}
		norm := 0.0
		for _, e := range members {
			if direction[e] = 0.7*direction[e] + 0.3*slope[e]; p[e] == 0 && direction[e] < 0 {
				direction[e] = 0
			}
			norm += direction[e] * direction[e]
		}
		if norm < 1e-12 {
			break
		}
		length := step * (float64(k) + 0.1 - highest) / norm * 0.3
		for _, e := range members {
			p[e] = max(0, p[e]+length*direction[e])
		}
	}
	return best, sets, true
}
