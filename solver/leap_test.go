package solver

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/testkit"
)

// unitVectors returns random ones, with each coordinate then changed.
func unitVectors(t testing.TB, n, dim int, change func(x float64) float64) geom.Points {
	coords := testkit.Generate(t, generate.Spec{N: n, Dim: dim, Shape: "sphere", Seed: 1}).Coords()
	for i, x := range coords {
		coords[i] = change(x)
	}
	points, err := geom.NewPoints(dim, coords)
	require.NoError(t, err)
	return points
}

func unchanged(x float64) float64 { return x }
func toFloat32(x float64) float64 { return float64(float32(x)) }

// requireProved checks a ball by its support and weights alone.
func requireProved(t *testing.T, ball geom.Ball, points geom.Points) {
	testkit.RequireEncloses(t, ball, points)
	require.LessOrEqual(t, len(ball.Support), points.Dim()+1)
	require.Positive(t, floats.Min(ball.Weights))
	require.InDelta(t, 1, floats.Sum(ball.Weights), 1e-13)
	drift, offset, bound := make([]float64, points.Dim()), make([]float64, points.Dim()), 0.0
	for k, i := range ball.Support {
		floats.AddScaled(drift, ball.Weights[k], floats.SubTo(offset, points.At(i), ball.Center))
		bound += ball.Weights[k] * floats.Dot(offset, offset)
	}
	rounding := 1e-12*ball.Radius + testkit.CenterRounding(ball.Center)
	require.Less(t, floats.Norm(drift, 2), rounding)
	require.InDelta(t, math.Sqrt(bound), ball.Radius, rounding)
	require.InDelta(t, ball.LowerBound, ball.Radius, rounding)
}

func TestUnitVectorsThatSurroundTheirCentreLeap(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	dim := testkit.Soak(128, 384)
	for name, points := range map[string]geom.Points{
		"at once":   unitVectors(t, 4*dim, dim, toFloat32),
		"in rounds": unitVectors(t, 21*dim, dim, toFloat32),
		"far away":  unitVectors(t, 4*dim, dim, func(x float64) float64 { return x + 1e5 }),
	} {
		t.Run(name, func(t *testing.T) {
			var balls [2]geom.Ball
			for k := range balls {
				runtime.GOMAXPROCS(1 + 2*k)
				var s Solver
				var err error
				balls[k], err = s.Exact(t.Context(), points, Options{})
				require.NoError(t, err)
				require.Equal(t, 1, s.search.leaps)
			}
			require.Equal(t, balls[0], balls[1])
			requireProved(t, balls[0], points)
		})
	}
}

// The interior-point method is held to the basis's answer on points that would never need it.
func TestInteriorPointAgreesWithTheBasis(t *testing.T) {
	const n, dim = 150, 20
	sphere := unitVectors(t, n, dim, unchanged)
	flat := slices.Clone(sphere.Coords()[:n*dim/2])
	inputs := map[string]geom.Points{
		"ties":       sphere,
		"corners":    unitVectors(t, n, dim, func(x float64) float64 { return math.Copysign(1, x) }),
		"rounded":    unitVectors(t, n, dim, func(x float64) float64 { return math.Round(x*1e3) / 1e3 }),
		"a cone":     unitVectors(t, n, dim, math.Abs),
		"few":        unitVectors(t, dim/2, dim, unchanged),
		"duplicates": testkit.Points(t, slices.Collect(slices.Chunk(slices.Concat(flat, flat), dim))...),
	}
	var doubled [][]float64
	for row := range slices.Chunk(flat, dim) {
		doubled = append(doubled, slices.Concat(row, row))
	}
	inputs["a subspace"] = testkit.Points(t, doubled...)
	for name, points := range inputs {
		want, err := Exact(t.Context(), points, Options{})
		require.NoError(t, err)
		space, err := metric.New(t.Context(), metric.Points(points), metric.Ruler{})
		require.NoError(t, err)
		ids := make([]int, points.Len())
		for i := range ids {
			ids[i] = i
		}
		var p interior
		p.start(space, ids, make([]float64, points.Dim()))
		solved, err := p.solve(t.Context(), nil)
		require.NoError(t, err)
		require.True(t, solved, name)
		center, square := p.result()
		assert.InDeltaSlice(t, want.Center, space.Export(nil, center), 1e-9, name)
		assert.InEpsilon(t, want.Radius, space.ReportedRadius(square), 1e-12, name)
		support, _ := p.support(ids)
		assert.LessOrEqual(t, len(support), points.Dim()+1, name)
	}
}

func TestProgressFallsAndCanCancelAtAnyStage(t *testing.T) {
	points := unitVectors(t, 400, 128, toFloat32)
	var gaps []float64
	_, err := Exact(t.Context(), points, Options{Progress: func(gap float64) { gaps = append(gaps, gap) }})
	require.NoError(t, err)
	assert.Greater(t, gaps[0], 1e-3)
	assert.Less(t, gaps[len(gaps)-1], 1e-12)
	for _, stop := range []int{1, len(gaps) / 2, len(gaps) - 8, len(gaps) - 2} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		_, err := Exact(ctx, points, Options{Progress: func(float64) {
			if calls++; calls == stop {
				cancel()
			}
		}})
		cancel()
		require.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, stop, calls)
	}
}

func BenchmarkUnitVectors(b *testing.B) {
	for _, size := range [][2]int{{2000, 768}, {5000, 384}, {30_000, 384}, {5000, 1536}} {
		for name, change := range map[string]func(float64) float64{"float64": unchanged, "float32": toFloat32} {
			b.Run(fmt.Sprintf("%dx%d/%s", size[0], size[1], name), func(b *testing.B) {
				points := unitVectors(b, size[0], size[1], change)
				b.ReportAllocs()
				for b.Loop() {
					ball, err := Exact(b.Context(), points, Options{})
					require.NoError(b, err)
					require.Less(b, ball.Gap(), 1e-12)
				}
			})
		}
	}
}
