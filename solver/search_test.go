package solver

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
)

// countPasses solves Euclidean points, and returns how many passes over them it took.
func countPasses(t testing.TB, points geom.Points) (geom.Ball, int) {
	var s Solver
	ball, err := s.general(t.Context(), points, Options{})
	require.NoError(t, err)
	return ball, s.search.passes
}

// hardInputs returns the orders and ties that slow other solvers, with n rows in the plane.
func hardInputs(t testing.TB, n int) map[string]geom.Points {
	disk := testkit.Generate(t, generate.Spec{N: n, Dim: 2, Shape: "ball", Seed: 3})
	sortedBy := func(key func(p []float64) float64) geom.Points {
		rows := slices.Collect(slices.Chunk(disk.Coords(), 2))
		slices.SortFunc(rows, func(a, b []float64) int { return cmp.Compare(key(a), key(b)) })
		return testkit.Points(t, rows...)
	}
	curve := func(point func(i float64) (x, y float64)) geom.Points {
		rows := make([][]float64, n)
		for i := range rows {
			x, y := point(float64(i))
			rows[i] = []float64{x, y}
		}
		return testkit.Points(t, rows...)
	}
	return map[string]geom.Points{
		"disk":             disk,
		"sorted by x":      sortedBy(func(p []float64) float64 { return p[0] }),
		"sorted by radius": sortedBy(func(p []float64) float64 { return p[0]*p[0] + p[1]*p[1] }),
		"spiral":           curve(func(i float64) (x, y float64) { return i * math.Cos(i/100), i * math.Sin(i/100) }),
		"identical":        curve(func(float64) (x, y float64) { return 0.1, 0.7 }),
		"duplicates":       curve(func(i float64) (x, y float64) { return math.Sincos(math.Mod(i, 7) * 2 * math.Pi / 7) }),
		"ordered circle":   curve(func(i float64) (x, y float64) { return math.Sincos(i * 2 * math.Pi / float64(n)) }),
		"circle":           testkit.Generate(t, generate.Spec{N: n, Dim: 2, Shape: "sphere", Seed: 3}),
	}
}

func TestPassesAndMemoryStaySmallAsNGrows(t *testing.T) {
	for _, n := range []int{10_000, 100_000} {
		for name, points := range hardInputs(t, n) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			ball, passes := countPasses(t, points)
			runtime.ReadMemStats(&after)
			assert.Less(t, ball.Gap(), 1e-12, name)
			assert.LessOrEqual(t, passes, 6, name)
			// The race detector makes slices.Grow allocate twice, so even one core needs three shares.
			const workingSet = 256 << 10
			assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(n+workingSet*max(runtime.GOMAXPROCS(0), 3)), name)
		}
	}
}

func benchmarkExact(b *testing.B, inputs ...geom.Points) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		input := inputs[i%len(inputs)]
		points, err := geom.NewPoints(input.Dim(), input.Coords())
		if err == nil {
			_, err = Exact(b.Context(), points, Options{})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	passes := 0
	for _, input := range inputs {
		_, count := countPasses(b, input)
		passes += count
	}
	b.ReportMetric(float64(passes)/float64(len(inputs)), "passes")
}

func BenchmarkExact(b *testing.B) {
	for _, spec := range []generate.Spec{
		{N: 10, Dim: 2, Shape: "ball"}, {N: 1e3, Dim: 2, Shape: "ball"}, {N: 1e4, Dim: 2, Shape: "ball"},
		{N: 1e5, Dim: 2, Shape: "ball"}, {N: 1e6, Dim: 2, Shape: "ball"}, {N: 1e6, Dim: 3, Shape: "ball"},
		{N: 1e5, Dim: 10, Shape: "gaussian"}, {N: 1e5, Dim: 30, Shape: "gaussian"},
		{N: 1e4, Dim: 153, Shape: "gaussian"}, {N: 1e4, Dim: 768, Shape: "gaussian"}, {N: 2e3, Dim: 1000, Shape: "gaussian"},
	} {
		b.Run(fmt.Sprintf("%s/%dx%d", spec.Shape, spec.N, spec.Dim), func(b *testing.B) {
			var inputs []geom.Points
			for spec.Seed = 1; spec.Seed <= 5 && len(inputs)*spec.N*spec.Dim < 1e6; spec.Seed++ {
				inputs = append(inputs, testkit.Generate(b, spec))
			}
			benchmarkExact(b, inputs...)
		})
	}
}

func BenchmarkCliffs(b *testing.B) {
	inputs := hardInputs(b, 1e6)
	inputs["sphere in 100"] = testkit.Generate(b, generate.Spec{N: 1e4, Dim: 100, Shape: "sphere", Seed: 3})
	simplex := make([][]float64, 1000)
	for i := range simplex {
		simplex[i] = make([]float64, 1000)
		simplex[i][i] = 1
	}
	inputs["simplex in 1000"] = testkit.Points(b, simplex...)
	for name, points := range inputs {
		b.Run(name, func(b *testing.B) { benchmarkExact(b, points) })
	}
}

// BenchmarkBregman times each divergence's whole solve, logarithms included, in
// turn with the whole Euclidean Exact on the same points.
func BenchmarkBregman(b *testing.B) {
	for _, spec := range []generate.Spec{
		{N: 1e6, Dim: 2, Shape: "ball", Seed: 1}, {N: 1e5, Dim: 10, Shape: "gaussian", Seed: 1}, {N: 3e4, Dim: 100, Shape: "box", Seed: 1},
		{N: 1e4, Dim: 100, Shape: "gaussian", Seed: 1}, {N: 1e4, Dim: 100, Shape: "ball", Seed: 1},
	} {
		for _, spec.Divergence = range geom.Divergences()[2:] {
			for _, side := range []geom.Side{geom.First, geom.Second} {
				if spec.Validate() == nil {
					b.Run(fmt.Sprintf("%s/%dx%d/%v/%v", spec.Shape, spec.N, spec.Dim, spec.Divergence, side), func(b *testing.B) {
						benchmarkBregman(b, testkit.Generate(b, spec), Options{Divergence: spec.Divergence, Side: side})
					})
				}
			}
		}
	}
}

func benchmarkBregman(b *testing.B, points geom.Points, options Options) {
	var own, euclidean []time.Duration
	timed := func(times *[]time.Duration, options Options) {
		began := time.Now()
		checked, _ := geom.NewPoints(points.Dim(), points.Coords())
		_, err := Exact(b.Context(), checked, options)
		*times = append(*times, time.Since(began))
		require.NoError(b, err)
	}
	for b.Loop() {
		timed(&own, options)
		timed(&euclidean, Options{})
	}
	median := func(times []time.Duration) float64 { slices.Sort(times); return times[len(times)/2].Seconds() * 1e3 }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(own), "total-ms")
	b.ReportMetric(median(euclidean), "euclidean-ms")
}
