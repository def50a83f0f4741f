package analysis_test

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
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
)

func estimateRows(t testing.TB, rows [][]float64, options analysis.EstimateOptions) analysis.Estimate {
	t.Helper()
	estimate, err := analysis.EstimateBall(t.Context(), testkit.Points(t, rows...), options)
	require.NoError(t, err)
	return estimate
}

// On a line the smallest ball is half the range, and the range of n points is Beta(n-1, 2).
func TestEstimateOnALineMatchesTheTheory(t *testing.T) {
	e := estimateRows(t, [][]float64{{7}, {13}, {8}, {10.5}, {12}}, analysis.EstimateOptions{Trials: 39_999, Steps: []float64{0}})
	below := func(radius float64) float64 { return 5*math.Pow(3/radius, 4) - 4*math.Pow(3/radius, 5) }
	assert.Equal(t, []float64{10}, e.Ball.Center)
	assert.Equal(t, 3.0, e.Ball.Radius)
	assert.InEpsilon(t, 3*6/4.0, e.Radius, 0.005)
	assert.InDelta(t, 0.975, below(e.Low), 0.003)
	assert.InDelta(t, 0.025, below(e.High), 0.003)
	assert.InEpsilon(t, 3*(math.Pow(0.05, -1/4.0)-1), e.CenterError, 0.04)
}

// Each sample has a simulation of its own, so the coverage is that of a user's run.
func TestCoverageAndFalseAlarms(t *testing.T) {
	type draw func(*rand.Rand) [][]float64
	check := func(name string, samples int, center []float64, radius float64, onEarth bool, draw draw) {
		t.Run(name, func(t *testing.T) {
			var missed, centerMissed, alarms float64
			var radii []float64
			for seed := range samples {
				e := estimateRows(t, draw(seeded(seed)), analysis.EstimateOptions{OnEarth: onEarth, Trials: 39, Seed: uint64(seed + 1)})
				missed += count(radius < e.Low || radius > e.High)
				centerMissed += count(e.Ball.Distance(center) > e.CenterError)
				alarms += count(!e.Uniformity.Plausible())
				radii = append(radii, e.Radius/radius)
			}
			mean, sd := stat.MeanStdDev(radii, nil)
			n := float64(samples)
			t.Logf("%d samples: radius covered %.1f%%, centre %.1f%%, false alarms %.1f%%, bias %.2f sd",
				samples, 100-100*missed/n, 100-100*centerMissed/n, 100*alarms/n, (mean-1)/sd)
			assert.InDelta(t, 0.05*n, missed, allowed(samples, 0.05)-0.05*n)
			assert.InDelta(t, 0.05*n, centerMissed, allowed(samples, 0.05)-0.05*n)
			assert.LessOrEqual(t, alarms, allowed(samples, analysis.FalseAlarmRate))
			assert.InDelta(t, 1, mean, 5*sd/math.Sqrt(n))
		})
	}
	for _, c := range []struct{ n, dim, quick, full int }{
		{5, 3, 30, 4000}, {50, 3, 10, 4000}, {500, 3, 0, 1000}, {20_000, 2, 0, 1000}, {2000, 10, 0, 400}, {10, 153, 6, 2000},
	} {
		if samples := testkit.Soak(c.quick, c.full); samples > 0 {
			check(fmt.Sprintf("n=%d,d=%d", c.n, c.dim), samples, make([]float64, c.dim), 1, false,
				func(random *rand.Rand) [][]float64 { return ballRows(random, c.n, c.dim) })
		}
	}
	for _, metres := range []float64{10, 5e6} {
		check(fmt.Sprintf("cap=%gm", metres), testkit.Soak(6, 2000), []float64{180, 65}, metres, true,
			func(random *rand.Rand) [][]float64 { return capRows(random, 50, 180, 65, metres) })
	}
}

func count(event bool) float64 {
	if event {
		return 1
	}
	return 0
}

func TestSamplesThatAreNotUniform(t *testing.T) {
	random := seeded(1)
	fold := func(j int, x float64) float64 {
		if j == 0 {
			return math.Abs(x)
		}
		return x
	}
	for name, c := range map[string]struct {
		rows [][]float64
		want analysis.Departure
	}{
		"gaussian":       {gaussianRows(random, 100, 2), analysis.ThinRim},
		"wide gaussian":  {gaussianRows(random, 20, 153), ""},
		"square":         {drawRows(300, 2, random.Float64), analysis.ThinRim},
		"ring":           {ring(50, 1), analysis.Hollow},
		"ellipse":        {mapped(ballRows(random, 200, 2), func(j int, x float64) float64 { return x * float64(1+j) }), analysis.Elongated},
		"flat":           {mapped(ballRows(random, 50, 3), func(j int, x float64) float64 { return x * float64(j%2) }), analysis.Elongated},
		"one side heavy": {append(ballRows(random, 250, 3), mapped(ballRows(random, 150, 3), fold)...), analysis.Lopsided},
		"one stray":      {append(ballRows(random, 100_000, 2), []float64{1.05, 0}), analysis.ThinRim},
		"duplicates":     {append(slices.Repeat([][]float64{{0, 0}}, 100_000), []float64{1, 0}), ""},
	} {
		u := estimateRows(t, c.rows, analysis.EstimateOptions{Trials: 39}).Uniformity
		assert.False(t, u.Plausible(), name)
		assert.LessOrEqual(t, u.PValue, analysis.FalseAlarmRate, name)
		if c.want != "" {
			assert.Equal(t, c.want, u.Departure, name)
		}
	}
}

func TestPowerOfTheUniformityTest(t *testing.T) {
	samples := testkit.Soak(2, 200)
	for name, draw := range map[string]func(*rand.Rand, int) [][]float64{
		"gaussian": func(random *rand.Rand, n int) [][]float64 { return gaussianRows(random, n, 2) },
		"square":   func(random *rand.Rand, n int) [][]float64 { return drawRows(n, 2, random.Float64) },
		"3:2 ellipse": func(random *rand.Rand, n int) [][]float64 {
			return mapped(ballRows(random, n, 2), func(j int, x float64) float64 { return x * float64(2+j) })
		},
	} {
		var alarms float64
		for _, n := range []int{20, 50, 200} {
			alarms = 0
			for seed := range samples {
				e := estimateRows(t, draw(seeded(seed), n), analysis.EstimateOptions{Trials: 39, Seed: uint64(seed + 1)})
				alarms += count(!e.Uniformity.Plausible())
			}
			t.Logf("%s, n = %d: %v of %d samples are rejected", name, n, alarms, samples)
		}
		assert.LessOrEqual(t, float64(samples)-alarms, allowed(samples, 0.05), name)
	}
}

func TestEstimateIsTheSameAtAnyScaleCoreCountAndEngine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	rows, options := ballRows(seeded(1), 40, 3), analysis.EstimateOptions{Trials: 199}
	want := estimateRows(t, rows, options)
	runtime.GOMAXPROCS(5)
	assert.Equal(t, want, estimateRows(t, rows, options))
	options.Engine = neurons()
	for _, scale := range []float64{1, 1e-300, 1e300} {
		got := estimateRows(t, mapped(rows, func(_ int, x float64) float64 { return (x + 1000) * scale }), options)
		assert.InEpsilonSlice(t, []float64{want.Radius, want.Low, want.High, want.CenterError},
			[]float64{got.Radius / scale, got.Low / scale, got.High / scale, got.CenterError / scale}, 1e-9)
		assert.InEpsilon(t, want.Uniformity.PValue, got.Uniformity.PValue, 1e-9)
	}
	options.Seed = 2
	assert.NotEqual(t, want.High, estimateRows(t, rows, options).High)
}

func TestEstimateRefusals(t *testing.T) {
	estimate := func(options analysis.EstimateOptions, rows ...[]float64) error {
		_, err := analysis.EstimateBall(t.Context(), testkit.Points(t, rows...), options)
		return err
	}
	assert.ErrorIs(t, estimate(analysis.EstimateOptions{}, []float64{1}, []float64{1}), analysis.ErrNoSpread)
	assert.ErrorIs(t, estimate(analysis.EstimateOptions{}, []float64{-1e308}, []float64{1e308}), geom.ErrOverflow)
	for _, options := range []analysis.EstimateOptions{
		{Confidence: 1}, {Confidence: 0.1}, {Confidence: math.NaN()}, {Trials: 38}, {Trials: -1}, {Trials: 1e7}, {Confidence: 0.99, Trials: 198},
	} {
		assert.Error(t, estimate(options, []float64{0}, []float64{1}), options)
	}
	assert.NoError(t, estimate(analysis.EstimateOptions{Confidence: 0.99, Trials: 199}, []float64{0}, []float64{1}))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := analysis.EstimateBall(ctx, testkit.Points(t, ring(5, 1)...),
		analysis.EstimateOptions{Trials: analysis.MaxTrials, OnProgress: func(int, int) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
	_, err = analysis.ErrorTable(ctx, analysis.TableOptions{})
	assert.ErrorIs(t, err, context.Canceled)
}

// The reference is from 6,000 exact solves a row, by an independent program.
func TestErrorTable(t *testing.T) {
	trials := testkit.Soak(500, 20_000)
	table, err := analysis.ErrorTable(t.Context(), analysis.TableOptions{Trials: trials})
	require.NoError(t, err)
	require.Len(t, table, 6)
	for k, want := range [][5]float64{
		{5, 21.06, 10.15, 27.92, 13.29}, {10, 10.98, 5.58, 16.03, 8.66}, {20, 5.70, 2.97, 8.93, 5.18},
		{50, 2.355, 1.236, 3.857, 2.474}, {100, 1.177, 0.623, 1.976, 1.295}, {500, 0.237, 0.126, 0.407, 0.268},
	} {
		assert.EqualValues(t, want[0], table[k].N)
		for c, cell := range []analysis.TableCell{table[k].Radius, table[k].Center} {
			mean, sd := want[1+2*c], want[2+2*c]
			apart := (cell.Mean - mean) / sd / math.Sqrt(1/float64(trials)+1/6000.0)
			t.Logf("n = %d: %.3f (%.3f), %+.1f standard errors from the reference", table[k].N, cell.Mean, cell.SD, apart)
			assert.InDelta(t, 0, apart, 3.3)
			assert.InEpsilon(t, sd, cell.SD, 0.15)
			assert.InDelta(t, mean, cell.Paper, 1.15*sd)
		}
	}
}

func TestErrorTableOnTheNetwork(t *testing.T) {
	want, err := analysis.ErrorTable(t.Context(), analysis.TableOptions{Trials: 2})
	require.NoError(t, err)
	got, err := analysis.ErrorTable(t.Context(), analysis.TableOptions{Trials: 2, Engine: neurons()})
	require.NoError(t, err)
	for k := range want {
		assert.InEpsilon(t, want[k].Radius.Mean, got[k].Radius.Mean, 1e-9)
		assert.InEpsilon(t, want[k].Center.Mean, got[k].Center.Mean, 1e-9)
	}
}

func BenchmarkEstimateBall(b *testing.B) {
	for _, size := range [][2]int{{1000, 3}, {1_000_000, 3}, {10_000, 30}, {10_000, 153}, {300, 20_000}} {
		b.Run(fmt.Sprintf("n=%d,d=%d", size[0], size[1]), func(b *testing.B) {
			points := testkit.Points(b, ballRows(seeded(1), size[0], size[1])...)
			for b.Loop() {
				_, err := analysis.EstimateBall(b.Context(), points, analysis.EstimateOptions{})
				require.NoError(b, err)
			}
		})
	}
}
