package setcover

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Swap looks for a cover by local search, from the k sets that are most like
// those of start. It finds most covers far sooner than [Search], but proves nothing: after
// so many swaps it returns nil.
//
// Each swap covers a bare element at the least loss. Elements that stay bare grow
// heavier, which pushes the search out of a local optimum.
func Swap(budget *Budget, elements Set, family []Set, k int, start []Set, swaps int) []Set {
	var weights [MaxElements]int
	var holders [MaxElements][]int32 // filled when an element is first bare
	for e := range elements.All() {
		weights[e] = 1
	}
	weigh := func(s Set) (sum int) {
		for e := range s.All() {
			sum += weights[e]
		}
		return sum
	}
	chosen, random := make([]Set, k), rand.New(rand.NewPCG(1, uint64(len(family))))
	for c := range start {
		chosen[c] = mostLike(&start[c], family)
	}
	budget.Spend(8 * len(start) * len(family))
	alone := make([]Set, k)
	var dropped Set
	newest := -1
	for range swaps {
		bare, shared := tally(elements, chosen)
		if bare == (Set{}) {
			return slices.DeleteFunc(chosen, func(s Set) bool { return s == Set{} })
		}
		if budget.Spent() {
			break
		}
		list := slices.Collect(bare.All())
		target := list[random.IntN(len(list))]
		if holders[target] == nil {
			holders[target] = holdersOf(target, family)
		}
		for c := range chosen {
			alone[c] = chosen[c].Without(&shared)
		}
		best, in, out := math.MinInt, -1, -1
		for _, i := range holders[target] {
			gain := weigh(family[i].And(&bare))
			if gain <= best || family[i] == dropped {
				continue
			}
			for c := range chosen {
				if c == newest {
					continue
				}
				if net := gain - weigh(alone[c].Without(&family[i])); net > best {
					best, in, out = net, int(i), c
				}
			}
		}
		budget.Spend(16 * (len(holders[target]) + 4) * len(chosen))
		if newest = out; in >= 0 {
			dropped, chosen[out] = chosen[out], family[in]
		}
		for _, e := range list {
			weights[e]++
		}
	}
	return nil
}

// tally returns the elements that are in none of the sets, and those in several.
func tally(elements Set, sets []Set) (bare, shared Set) {
	bare = elements
	for i := range sets {
		for w, word := range sets[i] {
			shared[w] |= word &^ bare[w]
			bare[w] &^= word
		}
	}
	return bare, shared
}

func holdersOf(element int, family []Set) (holders []int32) {
	for i := range family {
		if family[i].Has(element) {
			holders = append(holders, int32(i))
		}
	}
	return holders
}

// mostLike returns the set of the family that has the most elements of s.
func mostLike(s *Set, family []Set) (best Set) {
	most := 0
	for i := range family {
		if both := s.And(&family[i]); both.Len() > most {
			best, most = family[i], both.Len()
		}
	}
	return best
}
