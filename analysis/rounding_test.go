package analysis_test

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/testkit"
)

func toStep(step float64) func(int, float64) float64 {
	return func(_ int, x float64) float64 { return math.Round(x/step) * step }
}

func TestTheRoundingStepIsFound(t *testing.T) {
	for name, c := range map[string]struct {
		n      int
		change func(int, float64) float64
		want   [2]float64
	}{
		"exact":        {300, func(_ int, x float64) float64 { return x }, [2]float64{}},
		"two decimals": {300, toStep(0.01), [2]float64{0.01, 0.01}},
		"few points":   {5, toStep(0.001), [2]float64{0.001, 0.001}},
		"quarters":     {100, toStep(0.25), [2]float64{0.25, 0.25}},
		"by column":    {300, func(j int, x float64) float64 { return toStep([]float64{0.1, 1e-6}[j])(j, x) }, [2]float64{0.1, 1e-6}},
		"fifties":      {300, func(j int, x float64) float64 { return toStep(50)(j, 1000*x) }, [2]float64{50, 50}},
		"minutes":      {300, func(j int, x float64) float64 { return toStep(1e-5)(j, toStep(1.0/60)(j, x)) }, [2]float64{1.0 / 60, 1.0 / 60}},
		"float32":      {20, func(j int, x float64) float64 { return float64(float32(toStep(0.01)(j, x))) }, [2]float64{0.01, 0.01}},
		"map grid":     {300, func(_ int, x float64) float64 { return float64(float32(5e6 + 20*x)) }, [2]float64{0.5, 0.5}},
		"three digits": {300, func(_ int, x float64) float64 {
			return testkit.Numbers(t, strconv.FormatFloat(x, 'g', 3, 64))[0]
		}, [2]float64{0.001, 0.001}},
	} {
		e := estimateRows(t, mapped(ballRows(seeded(1), c.n, 2), c.change), analysis.EstimateOptions{Trials: 39})
		for j, want := range c.want {
			assert.InDelta(t, want, e.Steps[j], want/1000, name)
		}
	}
}

func TestTwoDecimalsDoNotHideTheRadius(t *testing.T) {
	e := estimateRows(t, readRows(t, "estimate-rounded.csv"), analysis.EstimateOptions{Trials: 399})
	assert.Greater(t, e.Ball.Radius, 1.0)
	assert.InEpsilon(t, 0.01/math.Sqrt2, e.Rounding, 1e-9)
	assert.True(t, 0.99 < e.Low && e.Low < 1 && e.High < 1.015, "%v to %v", e.Low, e.High)
	assert.True(t, e.Uniformity.Plausible())
}

// Every other ball is centred on the grid, where a large sample always rounds in the same way.
func TestCoverageOfRoundedSamples(t *testing.T) {
	check := func(name string, samples int, radius float64, onEarth bool, draw func(seed int) (center []float64, rows [][]float64)) {
		t.Run(name, func(t *testing.T) {
			var missed, centerMissed, alarms, width float64
			for seed := range samples {
				center, rows := draw(seed)
				e := estimateRows(t, rows, analysis.EstimateOptions{OnEarth: onEarth, Trials: 39, Seed: uint64(seed + 1)})
				assert.GreaterOrEqual(t, radius, e.Ball.Radius-e.Rounding)
				missed += count(radius < e.Low || radius > e.High)
				centerMissed += count(e.Ball.Distance(center) > e.CenterError)
				alarms += count(!e.Uniformity.Plausible())
				width += (e.High - e.Low) / radius
			}
			n := float64(samples)
			t.Logf("%d samples: radius covered %.1f%%, centre %.1f%%, false alarms %.1f%%, width %.2g",
				samples, 100-100*missed/n, 100-100*centerMissed/n, 100*alarms/n, width/n)
			assert.LessOrEqual(t, max(missed, centerMissed), max(0.07*n, 1))
			assert.LessOrEqual(t, alarms, allowed(samples, analysis.FalseAlarmRate))
		})
	}
	for _, c := range []struct{ n, dim, quick, full int }{
		{20, 2, 2, 600}, {1000, 1, 0, 300}, {1000, 2, 1, 300}, {100_000, 2, 0, 30}, {300, 3, 0, 300}, {300, 10, 0, 100}, {20, 50, 0, 300}, {300, 30, 0, 100},
	} {
		for _, step := range []float64{0.25, 0.1, 0.01, 0.001} {
			if samples := testkit.Soak(c.quick, c.full); samples > 0 {
				check(fmt.Sprintf("n=%d,d=%d,step=%g", c.n, c.dim, step), samples, 1, false, func(seed int) ([]float64, [][]float64) {
					random := seeded(seed)
					center := onSphere(random, c.dim, float64(seed%2)*random.Float64())
					return center, mapped(ballRows(random, c.n, c.dim), func(j int, x float64) float64 { return toStep(step)(j, x+center[j]) })
				})
			}
		}
	}
	check("cap", testkit.Soak(1, 300), 20_000, true, func(seed int) ([]float64, [][]float64) {
		return []float64{180, 65}, mapped(capRows(seeded(seed), 500, 180, 65, 20_000), toStep(0.01))
	})
}

func TestRoundingInManyDimensionsWidensTheIntervalLittle(t *testing.T) {
	e := estimateRows(t, mapped(ballRows(seeded(1), 20, 100), toStep(0.01)), analysis.EstimateOptions{Trials: 39})
	assert.InDelta(t, 0.05, e.Rounding, 1e-9)
	assert.Less(t, e.Low, 1.0)
	assert.Greater(t, e.High, 1.0)
	assert.Less(t, e.High-e.Low, e.Rounding, "the worst case would be over twice that")
}

func TestInchesWrittenInMetresAreStillInches(t *testing.T) {
	for _, digit := range []float64{0.01, 0.001, 0.0001} {
		rows := mapped(ballRows(seeded(1), 3000, 2), func(j int, x float64) float64 { return toStep(digit)(j, toStep(0.0254)(j, x)) })
		e := estimateRows(t, rows, analysis.EstimateOptions{Trials: 39})
		assert.InEpsilonSlice(t, []float64{0.0254, 0.0254}, e.Steps, 0.02)
		assert.Less(t, e.Low, 1.0)
	}
}
