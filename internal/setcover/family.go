package setcover

import "math/bits"

// Family is a list of sets that can tell quickly whether one of them holds a given
// set. The zero value is empty.
type Family struct {
	Sets []Set
	// For each 64 sets and each element, a bit for each of those sets that has it.
	index [][MaxElements]uint64
}

// Add appends a set.
func (f *Family) Add(s Set) {
	at := len(f.Sets)
	if at%64 == 0 {
		f.index = append(f.index, [MaxElements]uint64{})
	}
	for e := range s.All() {
		f.index[at/64][e] |= 1 << (at % 64)
	}
	f.Sets = append(f.Sets, s)
}

// Holds reports whether s, which is not empty, is within a set of the family.
func (f *Family) Holds(budget *Budget, s *Set) bool {
	budget.Spend(8 * len(f.index))
blocks:
	for b := range f.index {
		holders := ^uint64(0)
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if holders &= f.index[b][64*i+bits.TrailingZeros64(word)]; holders == 0 {
					continue blocks
				}
			}
		}
		return true
	}
	return false
}

// Maximal returns the sets that are not empty and lie within no other, the largest first.
func Maximal(budget *Budget, sets []Set) []Set {
	var kept Family
	for _, i := range largestFirst(sets) {
		if sets[i] != (Set{}) && !kept.Holds(budget, &sets[i]) {
			kept.Add(sets[i])
		}
	}
	budget.Spend(128 * len(sets))
	return kept.Sets
}
