package solver_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestRatesFollowTheirFormulasInsideZeroAndOne(t *testing.T) {
	for text, want := range map[string][]float64{
		"harmonic": {2.0 / 3, 0.5}, "power:2": {0.25, 1.0 / 9}, "constant:0.1": {0.1, 0.1}, "geometric:0.5": {0.5, 0.25},
	} {
		rate, err := solver.ParseRate(text)
		require.NoError(t, err)
		assert.Equal(t, text, rate.String())
		assert.InDeltaSlice(t, want, []float64{rate.At(0), rate.At(1)}, 1e-16)
		assert.Positive(t, rate.At(1e9))
		assert.Equal(t, text == "harmonic", rate.Caveat() == "")
	}
	assert.Less(t, solver.Rate{Schedule: solver.Power, Parameter: 1e-30}.At(0), 1.0)
	for _, text := range []string{"", "harmonic:2", "power", "power:0", "power:inf", "constant:1", "constant:NaN", "geometric:x", "linear:1"} {
		_, err := solver.ParseRate(text)
		assert.Error(t, err, text)
	}
}

func TestEveryCycleBracketsTheRadiusAtAnyRateFromAnyStart(t *testing.T) {
	rates := []solver.Rate{{}, {Schedule: solver.Power, Parameter: 0.5}, {Schedule: solver.Power, Parameter: 3}, {Schedule: solver.Constant, Parameter: 0.9}, {Schedule: solver.Geometric, Parameter: 0.3}}
	trials(t, 300, func(t trial, random *rand.Rand) {
		points, options := randomProblem(t, random, 1+random.IntN(5), 2+random.IntN(30))
		exact, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		previous := solver.UpdateEvent{Radius: 1e300}
		_, err = solver.Sequential(t.Context(), points, solver.Settings{
			Divergence: options.Divergence, Side: options.Side, Rate: rates[random.IntN(len(rates))], Seed: random.Uint64(), Cycles: 60,
			Observer: solver.Observer{OnUpdate: func(e solver.UpdateEvent) error {
				assert.True(t, previous.LowerBound <= e.LowerBound*(1+1e-12) && e.LowerBound <= exact.Radius*(1+1e-12)+1e-30)
				assert.True(t, previous.Radius >= e.Radius && e.Radius >= exact.Radius*(1-1e-12)-1e-30)
				previous = e
				return nil
			}},
		})
		require.NoError(t, err)
		assert.Equal(t, 60, previous.Cycle)
	})
}

func TestTheStepRuleStopsAStalledRunAndReportsItsTrueGap(t *testing.T) {
	points := testkit.Points(t, []float64{0, 0}, []float64{6, 0}, []float64{3, 9})
	result, err := solver.Sequential(t.Context(), points, solver.Settings{Stop: solver.StopOnStep, Rate: solver.Rate{Schedule: solver.Geometric, Parameter: 0.1}, StartAtFirst: true})
	require.NoError(t, err)
	assert.Equal(t, solver.StepSmall, result.Stop)
	assert.Greater(t, result.Gap(), result.Radius/5-1)
	assert.Greater(t, result.Radius, 8.0)
}

func TestCorrectiveRuleNeedsFewCycles(t *testing.T) {
	for most, spec := range map[int]generate.Spec{12: {N: 5000, Dim: 2, Shape: "ball"}, 60: {N: 1000, Dim: 153, Shape: "gaussian"}} {
		worst := 0
		for spec.Seed = 1; spec.Seed <= uint64(testkit.Soak(5, 200)); spec.Seed++ {
			result, err := solver.Sequential(t.Context(), testkit.Generate(t, spec), solver.Settings{Rule: solver.Corrective, Seed: spec.Seed})
			require.NoError(t, err)
			assert.LessOrEqual(t, result.Gap(), 1e-12)
			worst = max(worst, result.Cycles)
		}
		t.Logf("dimension %d: at most %d cycles", spec.Dim, worst)
		assert.LessOrEqual(t, worst, most)
	}
}

func TestTheCorrectiveRuleTakesNoEarlyJumpForASmallStep(t *testing.T) {
	settings := solver.Settings{Divergence: geom.ItakuraSaito{}, Rule: solver.Corrective, Stop: solver.StopOnStep}
	result, err := solver.Sequential(t.Context(), testkit.Points(t, []float64{1}, []float64{1e15}), settings)
	require.NoError(t, err)
	assert.Less(t, result.Gap(), 1e-9)
}

func TestAStartThatCannotMoveIsRefused(t *testing.T) {
	points := testkit.Points(t, []float64{1, 2}, []float64{3, 1})
	_, err := solver.Sequential(t.Context(), points, solver.Settings{Divergence: geom.KL{}, Start: []float64{0, 1}})
	assert.ErrorIs(t, err, solver.ErrBadStart)
}
