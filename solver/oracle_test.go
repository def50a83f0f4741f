package solver_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// degenerate returns a small input with the ties and near-ties that break solvers.
func degenerate(random *rand.Rand, dim, count int) geom.Points {
	rows := make([][]float64, count)
	kind, rank := random.IntN(7), 1+random.IntN(dim)
	jitter := []float64{0, 0, 1e-16, 1e-13, 1e-10, 1e-8, 1e-7, 1e-5}[random.IntN(8)]
	for i := range rows {
		row := make([]float64, dim)
		for j := range rank {
			row[j] = random.NormFloat64()
		}
		switch kind {
		case 0: // a lattice
			for j := range row {
				row[j] = float64(random.IntN(4))
			}
		case 1: // vertices of a cube
			for j := range rank {
				row[j] = math.Copysign(1, row[j])
			}
		case 2: // a sphere, perhaps of fewer dimensions
			floats.Scale(1/floats.Norm(row, 2), row)
		case 3: // a regular polygon
			row[0], row[dim-1] = math.Sincos(2 * math.Pi * float64(random.IntN(12)) / 12)
		case 4: // vertices of a simplex
			clear(row)
			row[random.IntN(dim)] = 1
		case 5: // a few points, repeated
			if i >= 3 {
				copy(row, rows[random.IntN(3)])
			}
		}
		for j := range row {
			row[j] += jitter * random.NormFloat64()
		}
		rows[i] = row
	}
	if random.IntN(2) == 0 {
		reflect(random, rows)
	}
	scale := []float64{1, 1, 1, 0.1, 1e-150, 1e200, 1e-290, 1e300}[random.IntN(8)]
	offset := []float64{0, 0, 0, 1, 5e6}[random.IntN(5)]
	for _, row := range rows {
		floats.AddConst(offset, row)
		floats.Scale(scale, row)
	}
	points, _ := geom.NewPoints(dim, slices.Concat(rows...))
	return points
}

// reflect turns the rows off the axes, in a random mirror.
func reflect(random *rand.Rand, rows [][]float64) {
	normal := make([]float64, len(rows[0]))
	for j := range normal {
		normal[j] = random.NormFloat64()
	}
	for _, row := range rows {
		floats.AddScaled(row, -2*floats.Dot(row, normal)/floats.Dot(normal, normal), normal)
	}
}

// requireOptimal checks, with arithmetic of its own, the conditions that prove a
// Euclidean ball the smallest: it holds every point, and its centre is a convex
// combination of points on its boundary.
func requireOptimal(t require.TestingT, ball geom.Ball, points geom.Points) {
	slack := 1e-12*ball.Radius + 2*testkit.CenterRounding(ball.Center)
	for i := range points.Len() {
		if distance := floats.Distance(points.At(i), ball.Center, 2); distance > ball.Radius*(1+1e-13) {
			require.Failf(t, "a point is outside", "point %d: %v > %v", i, distance, ball.Radius)
		}
	}
	require.True(t, slices.IsSorted(ball.Support))
	require.LessOrEqual(t, len(ball.Support), points.Dim()+1)
	require.InDelta(t, 1, floats.Sum(ball.Weights), 1e-13)
	balance, edge := make([]float64, points.Dim()), make([]float64, points.Dim())
	for k, i := range ball.Support {
		require.Positive(t, ball.Weights[k])
		require.InDelta(t, ball.Radius, floats.Distance(points.At(i), ball.Center, 2), slack)
		floats.AddScaled(balance, ball.Weights[k], floats.SubTo(edge, points.At(i), ball.Center))
	}
	require.LessOrEqual(t, floats.Norm(balance, 2), slack)
	require.InDelta(t, ball.Radius, ball.LowerBound, slack)
}

// trial names a random trial in its failures, which costs less than a subtest.
type trial struct {
	*testing.T
	seed int
}

func (t trial) Errorf(format string, args ...any) {
	t.T.Errorf("seed %d: %s", t.seed, fmt.Sprintf(format, args...))
}

func trials(t *testing.T, count int, check func(t trial, random *rand.Rand)) {
	for seed := range count {
		check(trial{t, seed}, rand.New(rand.NewPCG(uint64(seed), 7)))
	}
}

func TestExactAgreesWithWelzlOnDegenerateInputs(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(1000, 1_000_000), func(t trial, random *rand.Rand) {
		points := degenerate(random, 1+random.IntN(5), 1+random.IntN(16))
		ball, err := solver.Exact(t.Context(), points, solver.Options{})
		require.NoError(t, err)
		oracle, err := solver.Welzl(t.Context(), points, solver.Options{})
		require.NoError(t, err)
		require.InDelta(t, oracle.Radius, ball.Radius, 1e-12*oracle.Radius+2*testkit.CenterRounding(oracle.Center))
		requireOptimal(t, ball, points)
		testkit.RequireEncloses(t, ball, points)
	})
}

func TestExactIsOptimalOnLargerDegenerateInputs(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(100, 30_000), func(t trial, random *rand.Rand) {
		points := degenerate(random, 2+random.IntN(60), 1+random.IntN(600))
		ball, err := solver.Exact(t.Context(), points, solver.Options{})
		require.NoError(t, err)
		requireOptimal(t, ball, points)
	})
}

func TestCorrectiveRuleEndsOnTheExactBall(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(1000, 100_000), func(t trial, random *rand.Rand) {
		points := degenerate(random, 1+random.IntN(12), 1+random.IntN(60))
		ball, err := solver.Exact(t.Context(), points, solver.Options{})
		require.NoError(t, err)
		result, err := solver.Sequential(t.Context(), points, solver.Settings{Rule: solver.Corrective, Seed: random.Uint64()})
		require.NoError(t, err)
		require.InDelta(t, ball.Radius, result.Radius, 2e-12*ball.Radius+2*testkit.CenterRounding(ball.Center))
	})
}
