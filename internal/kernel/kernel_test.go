package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func fill(rng *rand.Rand, values []float64) []float64 {
	for i := range values {
		values[i] = rng.NormFloat64() * math.Exp(3*rng.NormFloat64())
	}
	return values
}

// checkSums compares the kernels in use with the portable order, bit for bit, on slices from alloc.
func checkSums(t *testing.T, alloc func(n int) []float64) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, term := range []Term{Squares, Products} {
		for _, dim := range []int{1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 21, 153} {
			for _, n := range []int{1, 3, 4, 8, 13, 16, 35} {
				rows, v, got := fill(rng, alloc(n*dim)), fill(rng, alloc(dim)), alloc(n)
				want := make([]float64, n)
				for i := range want {
					want[i] = portableSum(term, rows[i*dim:], v)
					require.Equal(t, want[i], Sum(term, rows[i*dim:], v))
				}
				require.Equal(t, slices.Max(want), Sums(term, got, rows, v), "term %d, %d x %d", term, n, dim)
				require.Equal(t, want, got)

				for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
					spoiled := slices.Clone(rows)
					spoiled[rng.IntN(len(rows))] = bad
					require.True(t, math.IsNaN(Sums(term, got, spoiled, v)))
				}
			}
		}
	}
}

func checkFirstAbove(t *testing.T, alloc func(n int) []float64) {
	for n := 1; n < 50; n++ {
		values := alloc(n)
		require.Equal(t, n, FirstAbove(values, 0))
		for i := n - 1; i >= 0; i-- {
			values[i] = []float64{1, math.NaN()}[i%2]
			require.Equal(t, i, FirstAbove(values, 0))
		}
	}
}

func checkMarkAbove(t *testing.T, alloc func(n int) []float64) {
	rng := rand.New(rand.NewPCG(7, 8))
	for n := 1; n < 200; n++ {
		values := fill(rng, alloc(n))
		var got, want [4]uint64
		for i, x := range values {
			if x > values[0] {
				want[i/64] |= 1 << (i % 64)
			}
		}
		MarkAbove(got[:], values, values[0])
		require.Equal(t, want, got)
	}
}

func checkAddScaled(t *testing.T, alloc func(n int) []float64) {
	rng := rand.New(rand.NewPCG(5, 6))
	for n := 1; n < 30; n++ {
		dst, v, want := fill(rng, alloc(n)), fill(rng, alloc(n)), make([]float64, n)
		for j := range want {
			want[j] = dst[j] + float64(0.3*v[j])
		}
		AddScaled(dst, 0.3, v)
		require.Equal(t, want, dst)
	}
}

func TestKernelsFollowThePortableOrder(t *testing.T) {
	alloc := func(n int) []float64 { return make([]float64, n) }
	checkSums(t, alloc)
	checkFirstAbove(t, alloc)
	checkMarkAbove(t, alloc)
	checkAddScaled(t, alloc)
}

func TestSumAgreesWithExactArithmetic(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for dim := 1; dim < 40; dim++ {
		a, b, exact := fill(rng, make([]float64, dim)), fill(rng, make([]float64, dim)), new(big.Rat)
		for j := range a {
			gap := new(big.Rat).Sub(new(big.Rat).SetFloat64(a[j]), new(big.Rat).SetFloat64(b[j]))
			exact.Add(exact, gap.Mul(gap, gap))
		}
		want, _ := exact.Float64()
		require.InEpsilon(t, want, Sum(Squares, a, b), 1e-15)
	}
}
