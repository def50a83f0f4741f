package setcover

import (
	"cmp"
	"slices"
)

// Search returns at most k sets that cover the elements, each within a set of the
// family. If it finds none and the budget is not spent, there are none.
func Search(budget *Budget, elements Set, family []Set, k int) (cover []Set, found bool) {
	return search(budget, elements, family, k, nil)
}

// search is branch and bound. Some set must cover the element that is in the fewest,
// so it tries each of those.
func search(budget *Budget, elements Set, family []Set, k int, inherited *prices) (cover []Set, found bool) {
	if elements == (Set{}) {
		return nil, true
	}
	if k == 0 || budget.Spent() {
		return nil, false
	}
	if k == 1 {
		budget.Spend(len(family))
		return []Set{elements}, slices.ContainsFunc(family, func(s Set) bool { return elements.Within(&s) })
	}
	sets := Restrict(budget, elements, family)
	p, sets, possible := bound(budget, elements, sets, k, inherited)
	if !possible {
		return nil, false
	}
	target := rarest(elements, sets)
	// The sets that hold the target go last, the most promising at the very end, so
	// that each can be cut off once it has been tried.
	var others, holders []Set
	for i := range sets {
		if sets[i].Has(target) {
			holders = append(holders, sets[i])
		} else {
			others = append(others, sets[i])
		}
	}
	slices.SortStableFunc(holders, func(a, b Set) int { return cmp.Compare(p.of(&a), p.of(&b)) })
	sets = slices.Concat(others, holders)
	for last := len(sets) - 1; last >= len(others); last-- {
		if cover, found := search(budget, elements.Without(&sets[last]), sets[:last], k-1, p); found {
			return append(cover, sets[last]), true
		}
	}
	return nil, false
}

// Restrict returns the [Maximal] parts of the sets that are within the elements.
func Restrict(budget *Budget, elements Set, sets []Set) []Set {
	parts := make([]Set, 0, len(sets))
	for i := range sets {
		if part := sets[i].And(&elements); part != (Set{}) {
			parts = append(parts, part)
		}
	}
	return Maximal(budget, parts)
}

// rarest returns the element that is in the fewest sets.
func rarest(elements Set, sets []Set) int {
	var counts [MaxElements]int
	for i := range sets {
		for e := range sets[i].All() {
			counts[e]++
		}
	}
	best := -1
	for e := range elements.All() {
		if best < 0 || counts[e] < counts[best] {
			best = e
		}
	}
	return best
}
