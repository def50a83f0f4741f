package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAddOutersAddsInOrderOnEveryKernel(t *testing.T) {
	const stride, factor = Tile + 3, -0.3
	rng := rand.New(rand.NewPCG(3, 4))
	for _, count := range []int{1, 2, 37} {
		a, b := fill(rng, make([]float64, count*Tile)), fill(rng, make([]float64, count*Tile))
		start := fill(rng, make([]float64, Tile*stride))
		want := slices.Clone(start)
		for i := range Tile {
			for j := range Tile {
				sum := 0.0
				for k := range count {
					sum += float64(a[k*Tile+i] * b[k*Tile+j])
				}
				want[i*stride+j] += float64(factor * sum)
			}
		}
		for _, add := range []func([]float64, int, float64, []float64, []float64){AddOuters, portableAddOuters} {
			got := slices.Clone(start)
			add(got, stride, factor, a, b)
			require.Equal(t, want, got)
		}
	}
}

func TestInverseRoots(t *testing.T) {
	values := []float64{0, 2, 5e-324, 1e308, 3, 0.1, 7, 1e-300, 0, 11}
	for n := range values {
		got := make([]float64, len(values))
		InverseRoots(got, values[:n])
		for i, x := range values[:n] {
			require.Equal(t, 1/math.Sqrt(x), got[i])
		}
		require.Zero(t, got[n])
	}
}
