package analysis

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestTheOuterShellHasTheWholeSamplesBall(t *testing.T) {
	const n = 2000
	for trial := range 60 {
		s := newSample(stream(1, forInterval, trial), n, 1+trial%12)
		got, err := s.smallest(t.Context())
		require.NoError(t, err)
		require.Less(t, s.drawn, n/2)
		all, err := s.first(n)
		require.NoError(t, err)
		want, err := solver.Exact(t.Context(), all, solver.Options{})
		require.NoError(t, err)
		assert.InEpsilon(t, want.Radius, got.Radius, 1e-13)
	}
}

func TestTheSimulationIsBounded(t *testing.T) {
	for _, size := range [][2]int{{1 << 29, 2}, {1 << 20, 1000}, {1 << 15, 1 << 15}, {10_000, 100_000}, {2, 100_000}} {
		m := newModel(size[0], size[1], largestModel)
		assert.LessOrEqual(t, min(m.n, shell(m.dim))*min(m.n, m.dim), 2_000_000, size)
		assert.Equal(t, 39, m.affordableTrials()%40)
	}
}

// Intervals from a smaller model must still cover full-size samples,
// and the test of all their distances must not find the fitted ball's own bias.
func TestSmallerModelsAreConservative(t *testing.T) {
	largest, samples := testkit.Soak(10, largestModel), testkit.Soak(40, 100)
	dim := testkit.Soak(40, 400)
	for _, size := range [][2]int{{dim, dim}, {dim, 10 * dim}, {5 * dim, dim}} {
		t.Run(fmt.Sprintf("n=%d,d=%d", size[0], size[1]), func(t *testing.T) {
			law, err := newModel(size[0], size[1], largest).simulate(t.Context(), 1, 399, nil)
			require.NoError(t, err)
			_, low, high, center := law.factors(0.95)
			covered, centered, leastP := 0, 0, 1.0
			for seed := range samples {
				points := testkit.Generate(t, generate.Spec{N: size[0], Dim: size[1], Shape: "ball", Seed: uint64(seed + 1)})
				ball, err := solver.Exact(t.Context(), points, solver.Options{})
				require.NoError(t, err)
				if low*ball.Radius <= 1 && 1 <= high*ball.Radius {
					covered++
				}
				if floats.Norm(ball.Center, 2) <= center*ball.Radius {
					centered++
				}
				leastP = math.Min(leastP, testDistances(points, flatProjection{ball.Center, ball.Radius}, 0).PValue)
			}
			t.Logf("%d samples: radius covered in %d, centre in %d; least p %.3g", samples, covered, centered, leastP)
			assert.GreaterOrEqual(t, min(covered, centered), samples*95/100)
			assert.Greater(t, leastP, FalseAlarmRate/2)
		})
	}
}
