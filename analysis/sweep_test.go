package analysis_test

import (
	"context"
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
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

func discs(n int) func(context.Context, uint64) (geom.Points, error) {
	return func(ctx context.Context, seed uint64) (geom.Points, error) {
		return generate.Spec{N: n, Dim: 2, Shape: "ball", Seed: seed}.PointsContext(ctx)
	}
}

func cellOf(n int, settings solver.Settings) analysis.Cell {
	return analysis.Cell{Config: network.Config{Settings: settings}, Generate: discs(n)}
}

func firstSeeds(count int) analysis.SweepOptions {
	var options analysis.SweepOptions
	for seed := range count {
		options.Seeds = append(options.Seeds, uint64(seed+1))
	}
	return options
}

func sweep(t testing.TB, options analysis.SweepOptions, cells ...analysis.Cell) []analysis.CellResult {
	t.Helper()
	results, err := analysis.Sweep(t.Context(), cells, options)
	require.NoError(t, err)
	require.Len(t, results, len(cells))
	return results
}

func TestASweepIsItsRuns(t *testing.T) {
	settings := solver.Settings{Tolerance: 1e-3, MaxCycles: 300}
	got := sweep(t, firstSeeds(9), cellOf(30, settings))[0]
	var cycles, errs []float64
	converged := 0
	for settings.Seed = 1; settings.Seed <= 9; settings.Seed++ {
		points, _ := discs(30)(t.Context(), settings.Seed)
		result, err := solver.Sequential(t.Context(), points, settings)
		converged += int(count(err == nil))
		exact, err := solver.Welzl(t.Context(), points, solver.Options{})
		require.NoError(t, err)
		cycles, errs = append(cycles, float64(result.Cycles)), append(errs, result.Radius/exact.Radius-1)
		assert.Equal(t, result.Radius, got.Runs[settings.Seed-1].Radius)
	}
	slices.Sort(cycles)
	slices.Sort(errs)
	assert.Equal(t, analysis.Quartiles{Median: cycles[4], Q1: cycles[2], Q3: cycles[6]}, got.Cycles)
	assert.InDeltaSlice(t, []float64{errs[4], errs[2], errs[6]}, []float64{got.Error.Median, got.Error.Q1, got.Error.Q3}, 1e-14)
	assert.Equal(t, converged, got.Converged)
	assert.True(t, 0 < converged && converged < 9, "some reach the limit")
}

func TestASweepIsTheSameOnEitherEngineAndAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	options := firstSeeds(4)
	options.Curves = true
	cell := cellOf(12, solver.Settings{Cycles: 50, Defects: []neuron.Defect{neuron.Noise(0.1)}, Delay: 2})
	want := sweep(t, options, cell)
	runtime.GOMAXPROCS(4)
	cell.OnNetwork = true
	assert.Equal(t, want, sweep(t, options, cell))
}

func TestACurveIsTheErrorOfShorterRuns(t *testing.T) {
	options := firstSeeds(5)
	options.Curves = true
	kills := []solver.Kill{{Support: true, Cycle: 30}}
	curve := sweep(t, options, cellOf(20, solver.Settings{Cycles: 110, Kills: kills}))[0].Curve
	assert.Equal(t, 110, curve[len(curve)-1].Cycle)
	assert.Less(t, len(curve), 30)
	for _, point := range curve {
		settings := solver.Settings{Cycles: point.Cycle, Kills: kills}
		if point.Cycle < 30 { // a defect that does nothing makes a run give its last W too
			settings.Kills, settings.Defects = nil, []neuron.Defect{neuron.Noise(1e-300)}
		}
		assert.InDelta(t, sweep(t, firstSeeds(5), cellOf(20, settings))[0].Error.Median, point.Error.Median, 1e-12, point.Cycle)
	}
}

func TestASweepKeepsItsFinishedCells(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := firstSeeds(3)
	options.OnProgress = func(done, _ int) {
		if done == 3 {
			cancel()
		}
	}
	results, err := analysis.Sweep(ctx, []analysis.Cell{cellOf(5, solver.Settings{Cycles: 5}), cellOf(5, solver.Settings{Cycles: 1 << 30})}, options)
	assert.ErrorIs(t, err, context.Canceled)
	require.Len(t, results, 1)
	assert.Len(t, results[0].Runs, 3)

	doomed := cellOf(2, solver.Settings{Kills: []solver.Kill{{Support: true, Cycle: 2}}})
	doomed.Name = "doomed"
	_, err = analysis.Sweep(t.Context(), []analysis.Cell{doomed}, firstSeeds(3))
	assert.ErrorContains(t, err, "doomed: seed 1: ")
	for _, cells := range [][]analysis.Cell{nil, {{}}, {cellOf(5, solver.Settings{Delay: -1})}, make([]analysis.Cell, 1001)} {
		_, err = analysis.Sweep(t.Context(), cells, firstSeeds(1000))
		assert.Error(t, err)
	}
}

func TestASweepsMemoryDoesNotGrowWithItsCycles(t *testing.T) {
	options := firstSeeds(1)
	options.Curves = true
	allocated := func(cycles int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		sweep(t, options, cellOf(10, solver.Settings{Cycles: cycles}))
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated(100_000), allocated(1000)+50_000)
}

// The reference is from an independent program: the median of 12 seeds of the radius at the
// last W over the exact one, less 1, after 10,000 cycles on 100 points of a disc.
func TestTheErrorsOfImperfectNeurons(t *testing.T) {
	seeds := testkit.Soak(4, 200)
	defect := func(d neuron.Defect) solver.Settings { return solver.Settings{Defects: []neuron.Defect{d}} }
	for name, c := range map[string]struct {
		settings solver.Settings
		want     float64
	}{
		"none":       {defect(neuron.Bits(52)), 1.0e-4}, // a run with no defect gives its best W, and not its last
		"noise 0.01": {defect(neuron.Noise(0.01)), 1.8e-3},
		"noise 0.1":  {defect(neuron.Noise(0.1)), 1.1e-2},
		"delay 10":   {solver.Settings{Delay: 10}, 1.5e-3},
		"delay 100":  {solver.Settings{Delay: 100}, 9.6e-3},
		"loss 0.9":   {defect(neuron.Loss(0.9)), 1.3e-3},
		"bits 4":     {defect(neuron.Bits(4)), 2.1e-2},
		"bits 8":     {defect(neuron.Bits(8)), 1.8e-3},
	} {
		c.settings.Cycles = 10_000
		got := sweep(t, firstSeeds(seeds), cellOf(100, c.settings))[0].Error
		// A median's standard error is 1.25 sd/√n, and the quartiles are 1.35 sd apart. A few
		// seeds can have close quartiles by luck, so sd is at least a typical 0.4.
		sd := max(math.Log(got.Q3/got.Q1)/1.35, 0.4)
		apart := math.Log(got.Median/c.want) / (1.25 * sd * math.Sqrt(1/float64(seeds)+1/12.0))
		t.Logf("%s: %.2g against %.2g, %+.1f standard errors", name, got.Median, c.want, apart)
		assert.InDelta(t, 0, apart, 3.3, name)
	}
}

// The target is under 2 s.
func BenchmarkSweep(b *testing.B) {
	for b.Loop() {
		require.Equal(b, 1000, sweep(b, firstSeeds(1000), cellOf(1000, solver.Settings{}))[0].Converged)
	}
}
