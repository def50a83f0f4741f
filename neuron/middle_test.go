package neuron_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/netsim/netsim/neuron"
)

func ExampleRank() {
	distances := []float64{2, 5, 1, 5}
	for i, distance := range distances {
		fmt.Print(neuron.Rank(distances, i, distance), " ")
	}
	// Output: 2 4 1 3
}

func TestRankSumsTheHardLimiterAsDefined(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 1.5, 2, math.Inf(1)}), 1, 200).Draw(t, "distances")
		for i := range d {
			want := 0
			for j := range d {
				if d[j] < d[i] || d[j] == d[i] && j >= i {
					want++
				}
			}
			require.Equal(t, want, neuron.Rank(d, i, d[i]))
		}
	})
}
