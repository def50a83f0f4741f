// Package setcover decides whether k sets of a family cover some elements. It knows
// no geometry: to the search for the best k balls, an element is a point, and a set
// is points that fit in one ball.
package setcover

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"
)

// MaxElements is how many elements a [Set] has room for.
const MaxElements = 512

// Set is a set of elements, which count from 0.
type Set [MaxElements / 64]uint64

// Add puts an element in the set.
func (s *Set) Add(element int) { s[element/64] |= 1 << (element % 64) }

// Remove takes an element out of the set.
func (s *Set) Remove(element int) { s[element/64] &^= 1 << (element % 64) }

// Has reports whether the set has an element.
func (s *Set) Has(element int) bool { return s[element/64]>>(element%64)&1 != 0 }

// Len returns the number of elements.
func (s *Set) Len() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

// Within reports whether other has every element of s.
func (s *Set) Within(other *Set) bool {
	for i, word := range s {
		if word&^other[i] != 0 {
			return false
		}
	}
	return true
}

// And returns the elements of s that other has too.
func (s *Set) And(other *Set) (both Set) {
	for i, word := range s {
		both[i] = word & other[i]
	}
	return both
}

// Without returns the elements of s that other lacks.
func (s *Set) Without(other *Set) (rest Set) {
	for i, word := range s {
		rest[i] = word &^ other[i]
	}
	return rest
}

// All yields the elements in rising order.
func (s *Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// largestFirst returns the indices of the sets, by falling size.
func largestFirst(sets []Set) []int {
	order, sizes := make([]int, len(sets)), make([]int, len(sets))
	for i := range sets {
		order[i], sizes[i] = i, sets[i].Len()
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(sizes[b]-sizes[a], a-b) })
	return order
}

// Budget counts work, so that a search ends at the same place on every run. A step
// is about one operation on a set, or one number through a loop.
type Budget struct {
	Context context.Context
	Steps   int64 // that are left
}

// Spend takes some steps from the budget.
func (b *Budget) Spend(steps int) { b.Steps -= int64(steps) }

// Spent reports whether the work must stop, for want of steps or by cancellation.
func (b *Budget) Spent() bool { return b.Steps <= 0 || b.Context.Err() != nil }
