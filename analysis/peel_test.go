package analysis_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func ring(n int, radius float64) (rows [][]float64) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		rows = append(rows, []float64{radius * cos, radius * sin})
	}
	return rows
}

func TestEachPeelIsTheOraclesBall(t *testing.T) {
	for dim := 1; dim <= 4; dim++ {
		rows := gaussianRows(seeded(dim), 120, dim)
		peeling := peelRows(t, rows, analysis.OutlierOptions{Scale: analysis.ScaleNone})
		left := slices.Clone(rows)
		for _, peel := range peeling.Peels {
			want, err := solver.Welzl(t.Context(), testkit.Points(t, left...), solver.Options{})
			require.NoError(t, err)
			assert.InEpsilon(t, want.Radius, peel.Ball.Radius, 1e-12)
			require.Equal(t, peel.Ball.Support, peel.Removed)
			require.Len(t, peel.Removed, len(want.Support))
			center := make([]float64, dim)
			for k, i := range peel.Removed {
				assert.Equal(t, left[want.Support[k]], rows[i])
				for j, x := range rows[i] {
					center[j] += peel.Ball.Weights[k] * x
				}
			}
			assert.InDeltaSlice(t, want.Center, center, 1e-9, "the weights follow their points")
			for _, i := range slices.Backward(want.Support) {
				left = slices.Delete(left, i, i+1)
			}
		}
		assert.InDelta(t, 90-dim/2, len(left), float64(dim), "a quarter is peeled")
	}
}

func TestTiesAndDuplicatesGoTogether(t *testing.T) {
	inside := mapped(ballRows(seeded(1), 2000, 2), func(_ int, x float64) float64 { return x / 2 })
	rows := slices.Concat(ring(200, 3), ring(3, 2), ring(3, 2), inside)
	peeling := peelRows(t, rows, analysis.OutlierOptions{Scale: analysis.ScaleNone, MaxPeels: 3})
	assert.Len(t, peeling.Peels[0].Removed, 200)
	assert.Equal(t, []int{200, 201, 202, 203, 204, 205}, peeling.Peels[1].Removed)
	assert.InDeltaSlice(t, []float64{3, 2, 0.5}, peeling.Radii(), 0.01)
	assert.Equal(t, []int{1, 2}, peeling.PeelOf()[199:201])
}

func TestHalfThePointsSurvive(t *testing.T) {
	for name, rows := range map[string][][]float64{
		"ring": ring(40, 1), "simplex": gaussianRows(seeded(1), 10, 300), "two values": slices.Repeat([][]float64{{0}, {1}}, 20),
		"doubling": mapped(ring(30, 1), func(j int, x float64) float64 { return math.Exp(float64(10*j) * x) }),
	} {
		for _, method := range []analysis.Method{analysis.MethodRobust, analysis.MethodPaper} {
			peelOf := peelRows(t, rows, analysis.OutlierOptions{Method: method, Scale: analysis.ScaleNone}).PeelOf()
			assert.GreaterOrEqual(t, 2*len(slices.DeleteFunc(peelOf, func(peel int) bool { return peel > 0 })), len(rows), name)
		}
	}
}

func TestThePapersMethodStopsAtASteadyRadius(t *testing.T) {
	rows := [][]float64{{-100}, {100}, {-50}, {50}, {-10}, {10}, {-9.95}, {9.95}, {-1}, {1}, {0}, {2}, {3}, {4}, {5}, {6}}
	options := analysis.OutlierOptions{Method: analysis.MethodPaper, Scale: analysis.ScaleNone}
	peeling := peelRows(t, rows, options)
	assert.Equal(t, []float64{100, 50, 10, 9.95}, peeling.Radii())
	assert.Equal(t, []int{0, 1, 2, 3, 4, 5}, named(peeling))
	options.Steady = 0.6
	assert.Equal(t, []int{0, 1}, named(peelRows(t, rows, options)))
}

func TestEveryEngineNamesTheSameOutliers(t *testing.T) {
	engines := map[string]analysis.Engine{
		"network":      neurons(),
		"paper's rule": analysis.Sequential(solver.Settings{Tolerance: 1e-2}),
		"unconverged":  analysis.Sequential(solver.Settings{MaxCycles: 2}),
	}
	inputs := map[string]analysis.OutlierOptions{}
	points := map[string][][]float64{}
	add := func(name string, rows [][]float64, options analysis.OutlierOptions) {
		options.MaxPeels = 8
		points[name], inputs[name] = rows, options
	}
	add("plane", setting{n: 200, dim: 2}.draw(seeded(1), 6), analysis.OutlierOptions{})
	add("many columns", setting{n: 200, dim: 40}.draw(seeded(1), 6), analysis.OutlierOptions{})
	add("ring", append(ring(60, 1), []float64{9, 9}), analysis.OutlierOptions{Scale: analysis.ScaleNone})
	add("counts", mapped(gaussianRows(seeded(2), 200, 3), func(_ int, x float64) float64 { return math.Round(x) }), analysis.OutlierOptions{})
	add("places", append(capRows(seeded(1), 100, 180, 70, 5e4), []float64{170, 60}), analysis.OutlierOptions{Divergence: geom.GreatCircle{}})
	add("far side", append(capRows(seeded(1), 100, 0, 0, 2e6), []float64{180, 0}), analysis.OutlierOptions{Divergence: geom.GreatCircle{}})
	for _, divergence := range geom.Divergences() {
		generated := testkit.Generate(t, generate.Spec{N: 60, Dim: 2, Shape: "gaussian", Seed: 1, Divergence: divergence})
		for _, side := range []geom.Side{geom.First, geom.Second} {
			add(divergence.String()+" "+side.String(), slices.Collect(slices.Chunk(generated.Coords(), 2)),
				analysis.OutlierOptions{Divergence: divergence, Side: side})
		}
	}
	for input, options := range inputs {
		t.Run(input, func(t *testing.T) {
			want := peelRows(t, points[input], options)
			for name, engine := range engines {
				options.Engine = engine
				got := peelRows(t, points[input], options)
				assert.Equal(t, want.PeelOf(), got.PeelOf(), name)
				assert.Equal(t, want.Outliers, got.Outliers, name)
				assert.InEpsilonSlice(t, want.Radii(), got.Radii(), 1e-9, name)
			}
		})
	}
}

func TestTheNeuronsDoThePeeling(t *testing.T) {
	var sizes []int
	config := network.Config{Settings: solver.Settings{Rule: solver.Corrective}}
	config.Observer.OnDistance = func(e network.DistanceEvent) error {
		if e.Cycle == 1 {
			sizes = append(sizes, len(e.Distances))
		}
		return nil
	}
	peelRows(t, gaussianRows(seeded(1), 20, 1), analysis.OutlierOptions{Engine: analysis.Network(config)})
	assert.Equal(t, []int{20, 18, 16}, sizes)
}

func TestOutliersAreTheSameAtAnyCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	rows := setting{n: 3000, dim: 20}.draw(seeded(1), 10)
	want := peelRows(t, rows, analysis.OutlierOptions{MaxPeels: 4})
	runtime.GOMAXPROCS(5)
	assert.Equal(t, want, peelRows(t, rows, analysis.OutlierOptions{MaxPeels: 4}))
}

func TestOutliersStopWhenCancelledOrBroken(t *testing.T) {
	points := testkit.Points(t, gaussianRows(seeded(1), 100, 2)...)
	for _, engine := range []analysis.Engine{nil, neurons()} {
		ctx, cancel := context.WithCancel(t.Context())
		peels := 0
		_, err := analysis.Outliers(ctx, points, analysis.OutlierOptions{Engine: engine, OnPeel: func(analysis.Peel) { peels++; cancel() }})
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, 1, peels)
		cancel()
	}
	broken := errors.New("broken")
	_, err := analysis.Outliers(t.Context(), points, analysis.OutlierOptions{
		Engine: func(context.Context, geom.Points, solver.Options) (geom.Ball, error) { return geom.Ball{}, broken },
	})
	assert.ErrorIs(t, err, broken)
	for _, options := range []analysis.OutlierOptions{{Scale: 2}, {Method: 2}, {MaxPeels: -1}, {Steady: 1}, {Steady: math.NaN()}} {
		_, err := analysis.Outliers(t.Context(), points, options)
		assert.Error(t, err)
	}
	_, err = analysis.Outliers(t.Context(), geom.Points{}, analysis.OutlierOptions{})
	assert.ErrorIs(t, err, geom.ErrNoPoints)
}
