package setcover_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/setcover"
)

const elementCount = 14

// spread makes a set of a mask, with its elements in many words.
func spread(mask int) (s setcover.Set) {
	for e := range elementCount {
		if mask>>e&1 != 0 {
			s.Add(37 * e)
		}
	}
	return s
}

// fewest returns how many of the masks cover everything, by dynamic programming.
func fewest(masks []int) int {
	counts := slices.Repeat([]int{elementCount + 1}, 1<<elementCount)
	counts[0] = 0
	for covered, count := range counts {
		for _, mask := range masks {
			counts[covered|mask] = min(counts[covered|mask], count+1)
		}
	}
	return counts[len(counts)-1]
}

func TestSearchAndSwapAgreeWithDynamicProgramming(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 1)), spread(-1)
	for range 100 {
		masks := make([]int, 5+random.IntN(40))
		var family []setcover.Set
		for i := range masks {
			masks[i] = random.Int() & random.Int() & (1<<elementCount - 1)
			family = append(family, spread(masks[i]))
		}
		k, budget := fewest(masks), &setcover.Budget{Context: t.Context(), Steps: math.MaxInt64}
		_, found := setcover.Search(budget, all, family, k-1)
		require.False(t, found)
		require.Nil(t, setcover.Swap(budget, all, family, k-1, nil, 50))
		if k > elementCount {
			continue
		}
		cover, found := setcover.Search(budget, all, family, k)
		require.True(t, found)
		for _, cover := range [][]setcover.Set{cover, setcover.Swap(budget, all, family, k+1, cover[1:], 5000)} {
			left := all
			for _, s := range cover {
				require.True(t, slices.ContainsFunc(family, func(f setcover.Set) bool { return s.Within(&f) }))
				left = left.Without(&s)
			}
			require.Zero(t, left.Len())
		}
		require.Len(t, cover, k)
	}
}

func TestASpentBudgetFindsNothing(t *testing.T) {
	budget := &setcover.Budget{Context: t.Context(), Steps: 1}
	_, found := setcover.Search(budget, spread(7), []setcover.Set{spread(1), spread(2), spread(4)}, 3)
	require.False(t, found)
	require.True(t, budget.Spent())
}
