package neuron_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/netsim/netsim/neuron"
)

// BenchmarkRank times one middle neuron's limiters, taking each neuron of a RANKNET in turn.
func BenchmarkRank(b *testing.B) {
	for _, n := range []int{32, 128, 1000, 10_000} {
		random, distances := rand.New(rand.NewPCG(1, 1)), make([]float64, n)
		for i := range distances {
			distances[i] = random.Float64()
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if i == n {
					i = 0
				}
				neuron.Rank(distances, i, distances[i])
			}
		})
	}
}
