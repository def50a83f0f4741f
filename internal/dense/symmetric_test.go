package dense

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
)

func uniform(count int, low float64) []float64 {
	random, values := rand.New(rand.NewPCG(uint64(count), 1)), make([]float64, count)
	for i := range values {
		values[i] = low + (1-low)*random.Float64()
	}
	return values
}

// requireSolves checks a solution by multiplying it out.
func requireSolves(t *testing.T, diagonal, rows, weights []float64) {
	order := len(diagonal)
	times := func(v []float64) []float64 {
		product := floats.MulTo(make([]float64, order), diagonal, v)
		for k, weight := range weights {
			row := rows[k*order:][:order]
			floats.AddScaled(product, weight*floats.Dot(row, v), row)
		}
		return product
	}
	m, want := NewSymmetric(order), times(uniform(order, -1))
	for range 2 { // the second use meets what the first left behind
		require.NoError(t, m.SetGram(t.Context(), diagonal, rows, weights))
		require.NoError(t, m.Factor(t.Context()))
		solution := slices.Clone(want)
		m.Solve(solution)
		require.InDeltaSlice(t, want, times(solution), 1e-10, "order %d", order)
	}
}

func TestSolvesSystemsOfEveryShape(t *testing.T) {
	for _, order := range []int{1, 2, 15, 16, 17, 32, 33, 64, 101} {
		for _, count := range []int{1, 40, 256, 300} {
			requireSolves(t, uniform(order, 0.5), uniform(count*order, -1), uniform(count, 0))
		}
	}
}

func TestSolvesASingularSystem(t *testing.T) {
	const order, count = 40, 100
	rows := uniform(count*order, -1)
	for row := range slices.Chunk(rows, order) {
		row[3], row[35] = 0, row[1]
	}
	requireSolves(t, make([]float64, order), rows, uniform(count, 0))
}

func BenchmarkGramAndFactor(b *testing.B) {
	for _, order := range []int{385, 769, 1537} {
		b.Run(fmt.Sprint(order), func(b *testing.B) {
			count := 3 * order
			m, rows, weights := NewSymmetric(order), uniform(count*order, -1), uniform(count, 0)
			for b.Loop() {
				require.NoError(b, m.SetGram(b.Context(), nil, rows, weights))
				require.NoError(b, m.Factor(b.Context()))
			}
			operations := float64(count+order/3) * float64(order*order)
			b.ReportMetric(operations*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		})
	}
}
