package solver_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/solver"
)

func TestSeveralConesHaveTheirTrueRadiusInEveryCycle(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 60, Dim: 3, Shape: "sphere", Seed: 2})
	farthest := 0.0
	observer := solver.Observer{
		OnDistance: func(e solver.DistanceEvent) error {
			farthest = 0
			for i := range points.Len() {
				nearest := math.Inf(1)
				for center := range slices.Chunk(e.Centers, 3) {
					nearest = min(nearest, 1-floats.Dot(center, points.At(i)))
				}
				farthest = max(farthest, nearest)
			}
			return nil
		},
		OnUpdate: func(e solver.UpdateEvent) error {
			require.InDelta(t, farthest, e.Farthest, 1e-12, "cycle %d", e.Cycle)
			return nil
		},
	}
	_, err := solver.Sequential(t.Context(), points, solver.Settings{Divergence: geom.Cosine{}, Centers: 5, Cycles: 200, Observer: observer})
	require.NoError(t, err)
}

// shrinking is a rule that takes W off the simplex.
type shrinking struct{}

func (shrinking) Begin(space learn.Space) learn.Update {
	return func(next []float64, lesson learn.Lesson) error {
		space.Toward(next, lesson.W, lesson.Winner, lesson.Rate)
		floats.Scale(0.7, next)
		return nil
	}
}

func TestARuleCannotTakeWOutOfTheDomain(t *testing.T) {
	points := testkit.Points(t, []float64{0.9, 0.1}, []float64{0.1, 0.9})
	settings := solver.Settings{Divergence: geom.KLSimplex{}, Rule: shrinking{}, Cycles: 50}
	result, err := solver.Sequential(t.Context(), points, settings)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, result.Radius, math.Log(0.5/0.3)-1e-12)

	settings.Side = geom.Second
	_, err = solver.Sequential(t.Context(), points, settings)
	assert.ErrorContains(t, err, "cycle 1: the rule gave a W that cannot be a centre")
}

func TestAKillFollowsItsPointThroughARemoval(t *testing.T) {
	kills := []solver.Kill{{Cycle: 2, Points: []int{0, 3}}}
	loop, err := solver.NewLoop(t.Context(), testkit.Points(t, []float64{0}, []float64{1}, []float64{2}, []float64{9}), solver.Settings{Kills: kills, Cycles: 5})
	require.NoError(t, err)
	require.NoError(t, loop.Remove(t.Context(), 0))
	result, err := loop.Train(t.Context(), loop.Step)
	require.NoError(t, err)
	assert.Equal(t, []int{2}, result.Dead)
	assert.Equal(t, []int{0, 3}, kills[0].Points)
}

func TestAKillsCycleMayHaveAnExponent(t *testing.T) {
	kill, err := solver.ParseKill("2@1e3", 5, nil, nil)
	require.NoError(t, err)
	assert.Equal(t, solver.Kill{Cycle: 1000, Points: []int{1}}, kill)
	for _, text := range []string{"2@1.5", "2@1e99", "2@nan", "2@"} {
		_, err = solver.ParseKill(text, 5, nil, nil)
		assert.Error(t, err, text)
	}
}

func TestADriftThatOverflowsIsNamed(t *testing.T) {
	_, err := solver.Sequential(t.Context(), testkit.Points(t, []float64{-1e308}, []float64{1e308}), solver.Settings{Drift: 0.1, Cycles: 100})
	assert.ErrorContains(t, err, "cycle 18: the points have drifted")
}

func TestWStaysOnTheSimplexOnItsWayToOnePoint(t *testing.T) {
	settings := solver.Settings{Divergence: geom.KLSimplex{}, Start: []float64{0.1, 0.9}, Cycles: 2}
	result, err := solver.Sequential(t.Context(), testkit.Points(t, []float64{0.9, 0.1}), settings)
	require.NoError(t, err)
	assert.InDelta(t, 1, floats.Sum(result.Center), 1e-15)
}
