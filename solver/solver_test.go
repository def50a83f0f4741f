package solver_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestAReusedSolverGivesWhatExactDoes(t *testing.T) {
	var s solver.Solver
	trials(t, 400, func(t trial, random *rand.Rand) {
		points, options := degenerate(random, 1+random.IntN(4), 1+random.IntN([]int{10, 6000}[random.IntN(8)/7])), solver.Options{}
		if random.IntN(3) == 0 {
			points, options = randomProblem(t, random, 2, 1+random.IntN(20))
		}
		want, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		got, err := s.Exact(t.Context(), points, options)
		require.NoError(t, err)
		require.Equal(t, fmt.Sprint(want), fmt.Sprint(got))
	})
}

func TestAReusedSolverAllocatesNothing(t *testing.T) {
	var s solver.Solver
	for _, spec := range []generate.Spec{{N: 1, Dim: 2}, {N: 10, Dim: 2}, {N: 1000, Dim: 2}, {N: 10, Dim: 3}, {N: 100_000, Dim: 2}, {N: 2000, Dim: 40}} {
		spec.Shape = "ball"
		input, chosen := testkit.Generate(t, spec), []int{0, spec.N / 2, spec.N - 1}
		assert.Zero(t, testing.AllocsPerRun(2, func() {
			points, _ := geom.NewPoints(input.Dim(), input.Coords())
			if _, err := s.Exact(t.Context(), points, solver.Options{}); err != nil {
				t.Fatal(err)
			}
			if _, err := s.ExactSubset(t.Context(), points, chosen, solver.Options{}); err != nil {
				t.Fatal(err)
			}
		}), "%v", spec)
	}
}

func TestCirclesAgreeWithWelzl(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(1000, 1_000_000), func(t trial, random *rand.Rand) {
		points := degenerate(random, 2, 2+random.IntN(40))
		ball, err := solver.Exact(t.Context(), points, solver.Options{})
		require.NoError(t, err)
		oracle, err := solver.Welzl(t.Context(), points, solver.Options{})
		require.NoError(t, err)
		require.InDelta(t, oracle.Radius, ball.Radius, 1e-12*oracle.Radius+2*testkit.CenterRounding(oracle.Center))
		requireOptimal(t, ball, points)
		testkit.RequireEncloses(t, ball, points)
	})
}

func TestASubsetCountsAmongAllThePoints(t *testing.T) {
	points := testkit.Points(t, []float64{100}, []float64{0}, []float64{-1}, []float64{10})
	ball, err := solver.ExactSubset(t.Context(), points, []int{3, 1}, solver.Options{Radii: []float64{0, 2, 0, 4}})
	require.NoError(t, err)
	assert.Equal(t, []int{1, 3}, ball.Support)
	assert.InDeltaSlice(t, []float64{6, 8}, append(ball.Center, ball.Radius), 1e-12)
	_, err = solver.ExactSubset(t.Context(), points, []int{2, 0}, solver.Options{Divergence: geom.KL{}})
	assert.ErrorContains(t, err, "row 3, column 1")
	_, err = solver.ExactSubset(t.Context(), points, []int{4}, solver.Options{})
	assert.ErrorContains(t, err, "no point 4")
	_, err = solver.ExactSubset(t.Context(), points, nil, solver.Options{})
	assert.ErrorIs(t, err, geom.ErrNoPoints)
}

func BenchmarkSolver(b *testing.B) {
	for _, spec := range []generate.Spec{{N: 10, Dim: 2}, {N: 30, Dim: 2}, {N: 1000, Dim: 2}, {N: 10, Dim: 3}, {N: 1000, Dim: 3}} {
		b.Run(fmt.Sprintf("%dx%d", spec.N, spec.Dim), func(b *testing.B) {
			var inputs [8][]float64
			for i := range inputs {
				spec.Shape, spec.Seed = "ball", uint64(i+1)
				inputs[i] = testkit.Generate(b, spec).Coords()
			}
			var s solver.Solver
			ctx := b.Context()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				points, _ := geom.NewPoints(spec.Dim, inputs[i%len(inputs)])
				if _, err := s.Exact(ctx, points, solver.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
