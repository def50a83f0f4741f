package stats_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/internal/stats"
)

func TestQuantilesAgreeWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for count := 1; count < 200; count++ {
		values := make([]float64, count)
		for i := range values {
			values[i] = float64(random.IntN(count))
		}
		sorted := slices.Sorted(slices.Values(values))
		assert.Equal(t, (sorted[(count-1)/2]+sorted[count/2])/2, stats.Median(values))
		assert.Equal(t, sorted[0], stats.Quantile(values, 0))
		assert.Equal(t, sorted[count-1], stats.Quantile(values, 1))
	}
	assert.InDelta(t, 32.5, stats.Quantile([]float64{40, 10, 30, 20}, 0.75), 1e-12)
}

func TestCovarianceAgreesWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{2, 513, 20_001} {
		rows := make([]float64, 3*count)
		for at := range rows {
			rows[at] = random.NormFloat64() + rows[max(at-1, 0)]/2
		}
		var want mat.SymDense
		stat.CovarianceMatrix(&want, mat.NewDense(count, 3, rows), nil)
		want.ScaleSym(1.0/4, &want)
		got, err := stats.Covariance(t.Context(), rows, rows[:3], []float64{2, 2, 2})
		require.NoError(t, err)
		assert.True(t, mat.EqualApprox(&want, got, 1e-12))
	}
}

// The rows that give the first guess at the mean are all far from it.
func TestCovarianceKeepsItsDigitsWhenTheGuessIsPoor(t *testing.T) {
	rows := make([]float64, 512*100)
	for at := range rows {
		if rows[at] = 1e6 + float64(at%7); at%100 == 0 {
			rows[at] = 0
		}
	}
	got, err := stats.Covariance(t.Context(), rows, rows[:1], []float64{1})
	require.NoError(t, err)
	assert.InEpsilon(t, stat.Variance(rows, nil), got.At(0, 0), 1e-11)
}
