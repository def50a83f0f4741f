package limiter

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/cpu"
)

func TestCountsMatchPositionsInSortedOrder(t *testing.T) {
	features := cpu.X86
	t.Cleanup(func() { cpu.X86 = features })
	rng := rand.New(rand.NewPCG(1, 2))
	levels := []float64{0, 5e-324, 1, math.Nextafter(1, 2), 7, math.Inf(1)}

	for _, feature := range []*bool{new(bool), &cpu.X86.HasAVX512F, &cpu.X86.HasAVX2} {
		*feature = false
		for n := range 150 {
			// The zeros past the end would be counted by a kernel that read too far.
			values := make([]float64, n, n+32)
			for i := range values {
				values[i] = levels[rng.IntN(len(levels))]
			}
			i := rng.IntN(n + 1)
			before, rest := slices.Sorted(slices.Values(values[:i])), slices.Sorted(slices.Values(values[i:]))
			for _, threshold := range levels {
				want := sort.SearchFloat64s(before, threshold) + sort.Search(len(rest), func(j int) bool { return rest[j] > threshold })
				require.Equal(t, want, Sum(values, i, threshold))
			}
		}
	}
}
