package solver_test

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func exactSolvers() []func(context.Context, geom.Points, solver.Options) (geom.Ball, error) {
	return append([]func(context.Context, geom.Points, solver.Options) (geom.Ball, error){solver.Exact}, solver.Welzl)
}

func TestExactIsTheSameOnAnyCoresAndLeavesItsInputAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, spec := range []generate.Spec{
		{N: 150_000, Dim: 2, Shape: "sphere"},
		{N: 100_000, Dim: 3, Shape: "lattice"},
		{N: 3000, Dim: 100, Shape: "gaussian"},
		{N: 30_000, Dim: 9, Shape: "box", Divergence: geom.KL{}},
	} {
		points := testkit.Generate(t, spec)
		before := slices.Clone(points.Coords())
		var balls []geom.Ball
		for _, cores := range []int{1, 2, 8} {
			runtime.GOMAXPROCS(cores)
			balls = append(balls, geom.Ball{}, geom.Ball{})
			var callers sync.WaitGroup
			for k := len(balls) - 2; k < len(balls); k++ {
				callers.Go(func() { balls[k], _ = solver.Exact(t.Context(), points, solver.Options{Divergence: spec.Divergence}) })
			}
			callers.Wait()
		}
		for _, ball := range balls {
			assert.Equal(t, slices.Concat(balls[0].Center, balls[0].Weights), slices.Concat(ball.Center, ball.Weights))
			assert.Equal(t, balls[0].Support, ball.Support)
		}
		assert.Less(t, balls[0].Gap(), 1e-12)
		testkit.RequireEncloses(t, balls[0], points)
		assert.True(t, slices.Equal(before, points.Coords()))
	}
}

func TestSolversStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	points := testkit.Generate(t, generate.Spec{N: 100, Dim: 2, Shape: "ball"})
	for _, solve := range exactSolvers() {
		_, err := solve(ctx, points, solver.Options{})
		assert.ErrorIs(t, err, context.Canceled)
	}
	_, err := solver.Exact(ctx, points, solver.Options{Objective: solver.MinAvg})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestResultsBeyondAFloatAreErrors(t *testing.T) {
	for _, c := range []struct {
		size       float64
		divergence geom.Divergence
		want       error
	}{
		{1e200, geom.SquaredEuclidean{}, geom.ErrOverflow},
		{1e-200, geom.SquaredEuclidean{}, geom.ErrUnderflow},
		{1.7e308, geom.Euclidean{}, geom.ErrOverflow},
	} {
		points := testkit.Points(t, []float64{c.size, c.size}, []float64{-c.size, -c.size})
		_, err := solver.Exact(t.Context(), points, solver.Options{Divergence: c.divergence})
		assert.ErrorIs(t, err, c.want)
		_, err = solver.Sequential(t.Context(), points, solver.Settings{Divergence: c.divergence, MaxCycles: 50})
		assert.ErrorIs(t, err, c.want)
	}
	ball, err := solver.Exact(t.Context(), testkit.Points(t, []float64{1.7e308}, []float64{-1.7e308}), solver.Options{})
	require.NoError(t, err)
	assert.Equal(t, 1.7e308, ball.Radius)
	_, err = solver.Exact(t.Context(), geom.Points{}, solver.Options{})
	assert.ErrorIs(t, err, geom.ErrNoPoints)
}

func TestBallAroundThreeCircles(t *testing.T) {
	centers := testkit.Points(t, []float64{14.5, 48.5}, []float64{9.5, 79.5}, []float64{15.5, 73.5})
	radii := []float64{7.585, 2.585, 8.585}
	ball, err := solver.Exact(t.Context(), centers, solver.Options{Radii: radii})
	require.NoError(t, err)
	requireTouchesAndBalances(t, ball, centers, radii)
}

// requireTouchesAndBalances checks that the ball holds every ball, and that the
// directions to those it touches have 0 in their convex hull.
func requireTouchesAndBalances(t require.TestingT, ball geom.Ball, centers geom.Points, radii []float64) {
	for i, radius := range radii {
		require.LessOrEqual(t, floats.Distance(ball.Center, centers.At(i), 2)+radius, ball.Radius*(1+1e-14))
	}
	require.Less(t, ball.Gap(), 1e-10)
	balance, edge := make([]float64, centers.Dim()), make([]float64, centers.Dim())
	for k, i := range ball.Support {
		apart := floats.Norm(floats.SubTo(edge, centers.At(i), ball.Center), 2)
		require.InEpsilon(t, ball.Radius, apart+radii[i], 1e-9)
		if apart < 1e-3*ball.Radius {
			return // one ball is nearly the answer, and has no clear direction
		}
		floats.AddScaled(balance, ball.Weights[k]/apart, edge)
	}
	require.Less(t, floats.Norm(balance, 2), 1e-6)
}

func TestBallAroundRandomBalls(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(150, 20_000), func(t trial, random *rand.Rand) {
		spec := generate.Spec{N: 1 + int(math.Pow(2000, random.Float64())), Dim: 1 + random.IntN(12), Seed: random.Uint64()}
		spec.Shape = generate.Shapes()[random.IntN(6)]
		centers, radii, size := testkit.Generate(t, spec), make([]float64, spec.N), math.Pow(10, 3*random.Float64()-2)
		for i := range radii {
			radii[i] = size * random.Float64()
		}
		ball, err := solver.Exact(t.Context(), centers, solver.Options{Radii: radii})
		require.NoError(t, err)
		requireTouchesAndBalances(t, ball, centers, radii)
	})
}

// haversine is the great-circle distance by another formula than the solver's.
func haversine(a, b []float64) float64 {
	const radian = math.Pi / 180
	north, east := math.Sin((b[1]-a[1])*radian/2), math.Sin((b[0]-a[0])*radian/2)
	return 2 * geom.EarthRadius * math.Asin(math.Sqrt(north*north+math.Cos(a[1]*radian)*math.Cos(b[1]*radian)*east*east))
}

func TestCapsOnTheEarth(t *testing.T) {
	options := solver.Options{Divergence: geom.GreatCircle{}}
	for name, c := range map[string]struct {
		places [][]float64
		center []float64
	}{
		"across the antimeridian": {[][]float64{{179, 0}, {-179, 0}, {180, 0.5}}, []float64{180, 0}},
		"around a pole":           {[][]float64{{0, 80}, {120, 80}, {-120, 80}}, []float64{0, 90}},
		"a few metres":            {[][]float64{{11.5, 48.1}, {11.5, 48.10004}, {11.50001, 48.10002}}, []float64{11.5, 48.10002}},
		"nearly a hemisphere":     {[][]float64{{-89, 0}, {89, 0}, {0, 60}}, []float64{0, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			points, want := testkit.Points(t, c.places...), haversine(c.center, c.places[0])
			ball, err := solver.Exact(t.Context(), points, options)
			require.NoError(t, err)
			assert.InDelta(t, want, ball.Radius, 1e-6)
			assert.Less(t, haversine(c.center, ball.Center), 1e-6)
			testkit.RequireEncloses(t, ball, points)
			result, err := solver.Sequential(t.Context(), points, solver.Settings{Divergence: options.Divergence, Tolerance: 1e-3})
			require.NoError(t, err)
			assert.InEpsilon(t, want, result.Radius, 1e-3)
			assert.LessOrEqual(t, result.LowerBound, want+1e-6)
		})
	}
	for _, places := range [][][]float64{{{0, 90}, {0, -90}, {0, 0}, {120, 0}, {-120, 0}}, {{0, 90}, {0, -20}, {120, -20}, {-120, -20}}} {
		_, err := solver.Exact(t.Context(), testkit.Points(t, places...), options)
		assert.ErrorIs(t, err, geom.ErrNoHemisphere)
		_, err = solver.Sequential(t.Context(), testkit.Points(t, places...), solver.Settings{Divergence: options.Divergence})
		assert.ErrorIs(t, err, geom.ErrNoHemisphere)
	}
}

func TestHugeBallsKeepTheCentreOfTheirCentres(t *testing.T) {
	centers := testkit.Generate(t, generate.Spec{N: 200, Dim: 100, Shape: "gaussian"})
	want, err := solver.Exact(t.Context(), centers, solver.Options{})
	require.NoError(t, err)
	got, err := solver.Exact(t.Context(), centers, solver.Options{Radii: slices.Repeat([]float64{1e8}, 200)})
	require.NoError(t, err)
	assert.InDelta(t, want.Radius+1e8, got.Radius, 1e-7)
	assert.InDeltaSlice(t, want.Center, got.Center, 1e-6)
}

func TestAPointerToADivergenceIsRefused(t *testing.T) {
	_, err := solver.Exact(t.Context(), testkit.Points(t, []float64{0}), solver.Options{Divergence: &geom.Euclidean{}})
	assert.ErrorContains(t, err, "pass it by value")
}
