package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestMinAvgCentresAreTheKnownMeans(t *testing.T) {
	pair := [][]float64{{1}, {4}}
	for _, c := range []struct {
		divergence geom.Divergence
		side       geom.Side
		rows       [][]float64
		want       []float64
	}{
		{geom.SquaredEuclidean{}, geom.First, [][]float64{{0, 0}, {3, 0}, {0, 6}}, []float64{1, 2}},
		{geom.Mahalanobis{}, geom.First, [][]float64{{0, 0}, {3, 0}, {0, 6}}, []float64{1, 2}},
		{geom.KL{}, geom.First, pair, []float64{2}},
		{geom.KL{}, geom.Second, pair, []float64{2.5}},
		{geom.KLSimplex{}, geom.First, [][]float64{{0.5, 0.5}, {0.1, 0.9}}, []float64{0.25, 0.75}},
		{geom.ItakuraSaito{}, geom.First, pair, []float64{1.6}},
		{geom.Exponential{}, geom.First, pair, []float64{math.Log((math.E + math.Exp(4)) / 2)}},
		{geom.Logistic{}, geom.First, [][]float64{{0.5}, {0.9}}, []float64{0.75}},
		{geom.Gaussian{}, geom.First, [][]float64{{0, 1}, {5, 2}}, []float64{1, math.Sqrt(1.6)}},
		{geom.Gaussian{}, geom.Second, [][]float64{{0, 1}, {4, 3}}, []float64{2, 3}},
		{geom.Euclidean{}, geom.First, [][]float64{{-1, 0}, {1, 0}, {0, 9}}, []float64{0, 1 / math.Sqrt(3)}},
		{geom.Euclidean{}, geom.First, [][]float64{{1e15, 0}, {0, -1}, {0, 1}}, []float64{1 / math.Sqrt(3), 0}},
	} {
		points := testkit.Points(t, c.rows...)
		ball, err := solver.Exact(t.Context(), points, solver.Options{Divergence: c.divergence, Side: c.side, Objective: solver.MinAvg})
		require.NoError(t, err)
		assert.InDeltaSlice(t, c.want, ball.Center, 1e-12, "%v %v", c.divergence, c.side)
		testkit.RequireEncloses(t, ball, points)
	}
}

func TestFermatWeberPointLandsExactlyOnADataPoint(t *testing.T) {
	points := testkit.Points(t, []float64{-5, 0.1}, []float64{0.3, 0.7}, []float64{6, 0.2})
	ball, err := solver.Exact(t.Context(), points, solver.Options{Objective: solver.MinAvg})
	require.NoError(t, err)
	assert.Equal(t, []float64{0.3, 0.7}, ball.Center)
	assert.InEpsilon(t, (math.Hypot(5.3, 0.6)+math.Hypot(5.7, 0.5))/3, ball.LowerBound, 1e-14)
}

// At the Fermat-Weber point the unit vectors to the other points sum to no more
// than the number of points that are on it.
func TestFermatWeberPointBalancesItsPulls(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(400, 30_000), func(t trial, random *rand.Rand) {
		dim, squash := 1+random.IntN(5), math.Pow(10, -float64(random.IntN(4)))
		rows := make([][]float64, 1+random.IntN(30))
		for i := range rows {
			rows[i] = make([]float64, dim)
			for j := range rows[i] {
				rows[i][j] = math.Round(random.NormFloat64()*8) * squash
			}
			rows[i][0] /= squash
		}
		ball, err := solver.Exact(t.Context(), testkit.Points(t, rows...), solver.Options{Objective: solver.MinAvg})
		require.NoError(t, err)
		pull, holding := make([]float64, dim), 0.0
		for _, row := range rows {
			edge := floats.SubTo(slices.Clone(row), row, ball.Center)
			if length := floats.Norm(edge, 2); length > 1e-9 {
				floats.AddScaled(pull, 1/length, edge)
			} else {
				holding++
			}
		}
		require.LessOrEqual(t, floats.Norm(pull, 2), holding+1e-9)
	})
}

func BenchmarkFermatWeber(b *testing.B) {
	points := testkit.Generate(b, generate.Spec{N: 100_000, Dim: 2, Shape: "clusters", Seed: 1})
	for b.Loop() {
		if _, err := solver.Exact(b.Context(), points, solver.Options{Objective: solver.MinAvg}); err != nil {
			b.Fatal(err)
		}
	}
}
