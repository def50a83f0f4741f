package solver_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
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

func TestFermatWeberPointLandsExactlyOnADataPoint(t *testing.T) {
	points := testkit.Points(t, []float64{-5, 0.1}, []float64{0.3, 0.7}, []float64{6, 0.2})
	ball, err := solver.Exact(t.Context(), points, solver.Options{Objective: solver.MinAvg})
	require.NoError(t, err)
	assert.Equal(t, []float64{0.3, 0.7}, ball.Center)
	assert.InEpsilon(t, (math.Hypot(5.3, 0.6)+math.Hypot(5.7, 0.5))/3, ball.LowerBound, 1e-14)
}

// imbalance returns by how much the unit vectors from a place to the other points sum to
// more than the number of points that are on it. At the Fermat-Weber point that is at most 0.
func imbalance(points geom.Points, place []float64, near float64) float64 {
	pull, edge, holding := make([]float64, len(place)), make([]float64, len(place)), 0.0
	for row := range slices.Chunk(points.Coords(), len(place)) {
		if length := floats.Norm(floats.SubTo(edge, row, place), 2); length > near {
			floats.AddScaled(pull, 1/length, edge)
		} else {
			holding++
		}
	}
	return floats.Norm(pull, 2) - holding
}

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
		require.LessOrEqual(t, imbalance(testkit.Points(t, rows...), ball.Center, 1e-9), 1e-9)
	})
}

// awkwardClouds bends normal points into those that are hard for Weiszfeld's iteration.
func awkwardClouds(t testing.TB, n, dim int) map[string]geom.Points {
	clouds := map[string]geom.Points{}
	for name, bend := range map[string]func(i int, row []float64){
		"round":        func(int, []float64) {},
		"collinear":    func(_ int, row []float64) { clear(row[1:]) },
		"thin":         func(_ int, row []float64) { floats.Scale(1e-4, row[1:]) },
		"two clusters": func(i int, row []float64) { row[0] += float64(i%2) * 100 },
		"huge":         func(_ int, row []float64) { floats.Scale(1e300, row) },
		"tiny":         func(_ int, row []float64) { floats.Scale(1e-290, row) },
		"outlier":      func(i int, row []float64) { row[0] += 1e100 * float64(1-min(i, 1)) },
		"every 61st":   func(i int, row []float64) { row[0] += 1e6 * float64(1-min(i%61, 1)) },
		"on a pile":    func(i int, row []float64) { floats.Scale(float64(i%3/2), row); row[0] += float64(i % 3 / 2) },
		"near a pile":  func(i int, row []float64) { floats.Scale(float64(min(i%3, 1)), row); row[0] += float64(min(i%3, 1)) },
	} {
		coords := testkit.Generate(t, generate.Spec{N: n, Dim: dim, Shape: "gaussian", Seed: 5}).Coords()
		for i := range n {
			bend(i, coords[i*dim:][:dim])
		}
		points, err := geom.NewPoints(dim, coords)
		require.NoError(t, err)
		clouds[name] = points
	}
	return clouds
}

func TestFermatWeberPointOfManyPointsOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, size := range [][2]int{{9001, 1}, {testkit.Soak(33_001, 1_000_000), 2}, {8000, 17}} {
		for name, points := range awkwardClouds(t, size[0], size[1]) {
			var balls [2]geom.Ball
			for k := range balls {
				runtime.GOMAXPROCS(1 + 2*k)
				var err error
				balls[k], err = solver.Exact(t.Context(), points, solver.Options{Objective: solver.MinAvg})
				require.NoError(t, err)
			}
			require.Equal(t, balls[0], balls[1], name, size)
			assert.Less(t, imbalance(points, balls[0].Center, 0), 1e-12*float64(points.Len()), name, size)
			mean := 0.0
			for i := range points.Len() {
				mean += floats.Distance(points.At(i), balls[0].Center, 2) / float64(points.Len())
			}
			assert.InEpsilon(t, mean, balls[0].LowerBound, 1e-11, name, size)
		}
	}
}

func TestFermatWeberPointMovesWithAnOffset(t *testing.T) {
	const offset = 1 << 30
	far := testkit.Generate(t, generate.Spec{N: 10_000, Dim: 2, Shape: "clusters", Seed: 2}).Coords()
	floats.AddConst(offset, far)
	near := slices.Clone(far)
	floats.AddConst(-offset, near)
	center := func(coords []float64) []float64 {
		points, err := geom.NewPoints(2, coords)
		require.NoError(t, err)
		ball, err := solver.Exact(t.Context(), points, solver.Options{Objective: solver.MinAvg})
		require.NoError(t, err)
		return ball.Center
	}
	want := center(near)
	floats.AddConst(offset, want)
	assert.Equal(t, want, center(far))
}

func TestFermatWeberSearchStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	points := testkit.Generate(t, generate.Spec{N: 10_000, Dim: 2, Shape: "ball", Seed: 1})
	_, err := solver.Exact(ctx, points, solver.Options{Objective: solver.MinAvg})
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkFermatWeber(b *testing.B) {
	inputs := map[string]geom.Points{}
	for _, spec := range []generate.Spec{
		{N: 1e6, Dim: 2, Shape: "ball"}, {N: 1e6, Dim: 2, Shape: "clusters"}, {N: 1e6, Dim: 3, Shape: "ball"},
		{N: 1e5, Dim: 30, Shape: "gaussian"}, {N: 1e4, Dim: 768, Shape: "gaussian"}, {N: 100, Dim: 2, Shape: "ball"},
	} {
		inputs[fmt.Sprintf("%s/%dx%d", spec.Shape, spec.N, spec.Dim)] = testkit.Generate(b, spec)
	}
	for name, points := range inputs {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := solver.Exact(b.Context(), points, solver.Options{Objective: solver.MinAvg}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
