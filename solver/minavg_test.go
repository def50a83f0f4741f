package solver_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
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
