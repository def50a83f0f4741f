package solver_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

func TestEveryCycleBracketsTheRadiusAtAnyRateFromAnyStart(t *testing.T) {
	rates := []learn.Rate{nil, learn.Power(0.5), learn.Power(3), learn.Constant(0.9), learn.Geometric(0.3), learn.Inverse{C: 1, K: 1}}
	trials(t, 300, func(t trial, random *rand.Rand) {
		points, options := randomProblem(t, random, 1+random.IntN(5), 2+random.IntN(30))
		exact, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		previous := solver.UpdateEvent{Radius: 1e300}
		settings := solver.Settings{
			Divergence: options.Divergence, Side: options.Side, Rate: rates[random.IntN(len(rates))], Seed: random.Uint64(), Cycles: 60,
			Defects: [][]neuron.Defect{nil, {neuron.Noise(1)}}[random.IntN(2)],
		}
		settings.Observer.OnUpdate = func(e solver.UpdateEvent) error {
			assert.True(t, previous.LowerBound <= e.LowerBound*(1+1e-12) && e.LowerBound <= exact.Radius*(1+1e-12)+1e-30)
			assert.True(t, (previous.Radius >= e.Radius || settings.Imperfect()) && e.Radius >= exact.Radius*(1-1e-12)-1e-30)
			previous = e
			return nil
		}
		_, err = solver.Sequential(t.Context(), points, settings)
		require.NoError(t, err)
		assert.Equal(t, 60, previous.Cycle)
	})
}

func TestTheLowerBoundDoesNotStallWithAFastFallingRate(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 12, Dim: 2, Shape: "ball", Seed: 358})
	for power, cycles := range map[learn.Power]int{1.5: 66, 1.2: 169} {
		result, err := solver.Sequential(t.Context(), points, solver.Settings{Rate: power, Start: []float64{-1, 1}})
		require.NoError(t, err)
		assert.Equal(t, []any{solver.GapClosed, cycles}, []any{result.Stop, result.Cycles})
	}
}

func TestTheStepRuleStopsAStalledRunAndReportsItsTrueGap(t *testing.T) {
	points := testkit.Points(t, []float64{0, 0}, []float64{6, 0}, []float64{3, 9})
	result, err := solver.Sequential(t.Context(), points, solver.Settings{Stop: solver.StopOnStep, Rate: learn.Geometric(0.1), StartAtFirst: true})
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

func TestARunRefusesPointsWhoseCentreIsTheSpheresOwn(t *testing.T) {
	opposite := testkit.Points(t, []float64{0, 90}, []float64{0, -90})
	for divergence, want := range map[geom.Divergence]error{geom.GreatCircle{}: geom.ErrNoHemisphere, geom.Cosine{}: geom.ErrNoCone} {
		_, err := solver.Sequential(t.Context(), opposite, solver.Settings{Divergence: divergence})
		assert.ErrorIs(t, err, want)
	}
}

func TestAfterItsSupportDiesARunReachesTheSurvivorsBall(t *testing.T) {
	for _, divergence := range append(geom.Divergences(), geom.GreatCircle{}) {
		spec := generate.Spec{N: 60, Dim: 2, Shape: "ball", Seed: 3, Divergence: divergence}
		points := testkit.Generate(t, spec)
		first, err := solver.Exact(t.Context(), points, solver.Options{Divergence: divergence})
		require.NoError(t, err)
		var survivors []int
		for i := range points.Len() {
			if !slices.Contains(first.Support, i) {
				survivors = append(survivors, i)
			}
		}
		want, err := solver.ExactSubset(t.Context(), points, survivors, solver.Options{Divergence: first.Measure.Divergence()})
		require.NoError(t, err)
		for rule, tolerance := range map[learn.Rule]float64{learn.Paper{}: 1e-3, solver.Corrective: 1e-9} {
			settings := solver.Settings{Divergence: divergence, Rule: rule, Tolerance: tolerance, Kills: []solver.Kill{{Cycle: 50, Support: true}}}
			result, err := solver.Sequential(t.Context(), points, settings)
			require.NoError(t, err, divergence)
			assert.Equal(t, first.Support, result.Dead, divergence)
			assert.Greater(t, result.Cycles, 50, divergence)
			assert.InEpsilon(t, want.Radius, result.Radius, 1.01*tolerance, divergence)
			assert.LessOrEqual(t, result.LowerBound, want.Radius*(1+1e-9), divergence)
		}
	}
}

func TestABinThatOnlyADeadHistogramLackedIsUsedAgain(t *testing.T) {
	points := testkit.Points(t, []float64{0, 3}, []float64{2, 1}, []float64{1, 2})
	result, err := solver.Sequential(t.Context(), points, solver.Settings{Divergence: geom.KL{}, Kills: []solver.Kill{{Cycle: 5, Points: []int{0}}}})
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{1.414, 1.414}, result.Center, 0.01)
}

func TestOnlyARateAboveTheDriftFollowsThePoints(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 100, Dim: 2, Shape: "ball", Seed: 1})
	exact, err := solver.Exact(t.Context(), points, solver.Options{})
	require.NoError(t, err)
	result, err := solver.Sequential(t.Context(), points, solver.Settings{Drift: 0.005})
	require.ErrorIs(t, err, solver.ErrNotConverged)
	assert.Equal(t, solver.LostPoints, result.Stop)
	assert.InDelta(t, 450, result.LostAt, 120, "2/(t+3) falls to the drift at t = 397")
	assert.InEpsilon(t, 0.005*exact.Radius*float64(result.Cycles), result.Drifted, 1e-9)

	result, err = solver.Sequential(t.Context(), points, solver.Settings{Drift: 0.005, Rate: learn.Constant(0.02), Cycles: 3000})
	require.NoError(t, err)
	assert.Zero(t, result.LostAt)
	assert.InEpsilon(t, exact.Radius, result.Radius, 0.05)
	assert.InDelta(t, exact.Center[0]+result.Drifted, result.Center[0], 0.05)
}

func TestADelayedNeuronHearsAnOldW(t *testing.T) {
	var ws, heard []float64
	settings := solver.Settings{Delay: 3, Cycles: 20, Start: []float64{4}}
	settings.Observer.OnDistance = func(e solver.DistanceEvent) error {
		ws, heard = append(ws, e.W[0]), append(heard, e.Distances[0])
		return nil
	}
	_, err := solver.Sequential(t.Context(), testkit.Points(t, []float64{0}, []float64{10}), settings)
	require.NoError(t, err)
	assert.InDeltaSlice(t, slices.Concat([]float64{4, 4, 4}, ws[:17]), heard, 1e-12)
}

func TestAsManyCentresAsPointsReachRadiusZero(t *testing.T) {
	for _, divergence := range append(geom.Divergences(), geom.GreatCircle{}) {
		points := testkit.Generate(t, generate.Spec{N: 6, Dim: 2, Shape: "gaussian", Divergence: divergence})
		result, err := solver.Sequential(t.Context(), points, solver.Settings{Divergence: divergence, Centers: 8})
		require.NoError(t, err, divergence)
		assert.InDelta(t, 0, result.Radius, 1e-30, divergence)
	}
}

func TestSeveralCentresComeWithinAFifthOfTheOptimum(t *testing.T) {
	folder := os.Getenv("NETSIM_DATA")
	if folder == "" {
		t.Skip("NETSIM_DATA is not set")
	}
	for _, row := range testkit.ReadTable(t, filepath.Join(folder, "centers.tsv"), '\t')[1:] {
		k, err := strconv.Atoi(row[1])
		require.NoError(t, err)
		var sites [][]float64
		for _, cells := range testkit.ReadTable(t, filepath.Join(folder, row[0]), ',')[1:] {
			sites = append(sites, testkit.Numbers(t, cells[len(cells)-2:]...))
		}
		best := testkit.Numbers(t, row[2])[0]
		var excesses []float64
		for seed := range uint64(15) {
			result, err := solver.Sequential(t.Context(), testkit.Points(t, sites...), solver.Settings{Centers: k, Seed: seed + 1})
			require.NoError(t, err)
			assert.Equal(t, solver.Rested, result.Stop)
			assert.LessOrEqual(t, result.LowerBound, best*(1+1e-7))
			excesses = append(excesses, result.Radius/best-1)
		}
		slices.Sort(excesses)
		t.Logf("%s, %d centres: the median is %.1f%% above", row[0], k, 100*excesses[7])
		assert.True(t, excesses[0] > -1e-7 && (k > 10 || excesses[7] <= 0.2), "%v: %v", row, excesses)
	}
}

func TestKillsAreReadByRowRangeAndLabel(t *testing.T) {
	rows, labels := []int{1, 2, 4, 5, 5}, []string{"a@b", "", "Oslo", "", ""} // row 3 was skipped, and row 5 has two vertices
	parse := func(text string) (solver.Kill, error) {
		return solver.ParseKill(text, len(rows), func(i int) int { return rows[i] }, func(i int) string { return labels[i] })
	}
	for text, want := range map[string]solver.Kill{
		"2-4@7": {Cycle: 7, Points: []int{1, 2}}, "5, Oslo,a@b@1": {Cycle: 1, Points: []int{0, 2, 3, 4}}, "support@50": {Cycle: 50, Support: true},
	} {
		kill, err := parse(text)
		require.NoError(t, err)
		assert.Equal(t, want, kill)
	}
	for _, text := range []string{"", "3", "@3", "1@0", "1@x", "3@1", "0@1", "6@1", "1-999999999@1", "4-2@1", "Bergen@1", "1,@1"} {
		_, err := parse(text)
		assert.Error(t, err, text)
	}
}

func TestOneWinnerGivesNoBoundFromRounding(t *testing.T) {
	disk := testkit.Generate(t, generate.Spec{N: 12, Dim: 2, Shape: "ball", Seed: 358})
	result, err := solver.Sequential(t.Context(), disk, solver.Settings{Start: []float64{-0.8, 0.8}, Drift: 0.01, Rate: learn.Constant(0.002), Cycles: 300})
	require.NoError(t, err)
	assert.Zero(t, result.LowerBound)

	shares := testkit.Points(t, []float64{0.7, 0.2, 0.1}, []float64{0, 0.5, 0.5}, []float64{0, 0.1, 0.9})
	settings := solver.Settings{Divergence: geom.KLSimplex{}, Side: geom.Second, Cycles: 1}
	for _, settings.Rule = range []learn.Rule{solver.Corrective, nil} {
		result, err = solver.Sequential(t.Context(), shares, settings)
		require.NoError(t, err)
		assert.Zero(t, result.LowerBound)
	}

	// On the first side the centre's first bin is empty, so the first row alone gives a real bound.
	settings.Side = geom.First
	result, err = solver.Sequential(t.Context(), shares, settings)
	require.NoError(t, err)
	assert.InDelta(t, -math.Log(0.3), result.LowerBound, 1e-12)
}

func TestADriftDoesNotWeakenTheBound(t *testing.T) {
	points := testkit.Points(t, []float64{0, 0}, []float64{0.1, 0.1}, []float64{0, 2})
	settings := solver.Settings{Drift: 0.01, Rate: learn.Constant(0.3), Cycles: 500, Kills: []solver.Kill{{Cycle: 9, Points: []int{1}}}}
	result, err := solver.Sequential(t.Context(), points, settings)
	require.NoError(t, err)
	assert.InDelta(t, 1-5e-5, result.LowerBound, 5e-5)
}
