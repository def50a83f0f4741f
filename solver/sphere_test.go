package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestPlacesOnTheRimOfAHemisphere(t *testing.T) {
	for name, places := range map[string][][]float64{
		"two poles":             {{0, 90}, {45, 90}, {0, -90}},
		"two antipodes":         {{10, 20}, {-170, -20}},
		"poles and two more":    {{0, 90}, {0, -90}, {100, 10}, {-100, -30}},
		"a meridian and a side": {{0, 90}, {0, -90}, {0, 0}, {180, 0}, {-70, 5}},
		"the equator and south": {{0, 0}, {120, 0}, {-120, 0}, {7, -1}},
	} {
		points := testkit.Points(t, places...)
		ball, err := solver.Exact(t.Context(), points, solver.Options{Divergence: geom.GreatCircle{}})
		require.NoError(t, err, name)
		assert.InDelta(t, 10007557.221, ball.Radius, 1e-3, name)
		assert.Less(t, ball.Gap(), 1e-7, name)
		testkit.RequireEncloses(t, ball, points)
	}
}

func TestACapAroundCaps(t *testing.T) {
	options := solver.Options{Divergence: geom.GreatCircle{}, Radii: []float64{100, 300}}
	ball, err := solver.Exact(t.Context(), testkit.Points(t, []float64{10, 0}, []float64{10.01, 0}), options)
	require.NoError(t, err)
	assert.InDelta(t, 755.975, ball.Radius, 1e-3)

	options.Radii = []float64{9e6, 9e6}
	_, err = solver.Exact(t.Context(), testkit.Points(t, []float64{0, 0}, []float64{90, 0}), options)
	assert.ErrorIs(t, err, geom.ErrNoHemisphere)

	trials(t, testkit.Soak(500, 100_000), func(t trial, random *rand.Rand) {
		degrees := math.Pow(10, 1.3-6*random.Float64())
		lon, lat, reach := 360*random.Float64()-180, 180*random.Float64()-90, degrees*111e3*[]float64{1e-3, 1, 2}[random.IntN(3)]
		places := make([][]float64, 1+random.IntN(12))
		options.Radii = nil
		for i := range places {
			places[i] = []float64{lon + degrees*random.Float64(), min(lat+degrees*random.Float64(), 90)}
			options.Radii = append(options.Radii, reach*random.Float64())
		}
		ball, err := solver.Exact(t.Context(), testkit.Points(t, places...), options)
		require.NoError(t, err)
		radiusFrom := func(center []float64) (radius float64) {
			for i, place := range places {
				radius = max(radius, haversine(center, place)+options.Radii[i])
			}
			return radius
		}
		slack := 1e-9*ball.Radius + 1e-7
		require.InDelta(t, radiusFrom(ball.Center), ball.Radius, slack)
		require.InDelta(t, ball.Radius, ball.LowerBound, slack)
		for range 20 {
			nearby := []float64{ball.Center[0] + degrees*1e-3*random.NormFloat64(), min(ball.Center[1]+degrees*1e-3*random.NormFloat64(), 90)}
			require.GreaterOrEqual(t, radiusFrom(nearby), ball.Radius-slack)
		}
	})
}

func TestTheNarrowestCone(t *testing.T) {
	options := solver.Options{Divergence: geom.Cosine{}}
	for _, dim := range []int{1, 2, 3, 50} {
		// The axes, at any lengths, are all at cos = 1/√dim from the diagonal.
		axes := make([][]float64, dim)
		for j := range axes {
			axes[j] = make([]float64, dim)
			axes[j][j] = []float64{3, 1e-300, 1e300}[j%3]
		}
		points, cos := testkit.Points(t, axes...), 1/math.Sqrt(float64(dim))
		ball, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		assert.InDelta(t, 1-cos, ball.Radius, 1e-14)
		assert.InDelta(t, 1-cos, ball.LowerBound, 1e-14)
		assert.InDeltaSlice(t, slices.Repeat([]float64{cos}, dim), ball.Center, 1e-14)
		testkit.RequireEncloses(t, ball, points)
		result, err := solver.Sequential(t.Context(), points, solver.Settings{Divergence: options.Divergence, Tolerance: 1e-2})
		require.NoError(t, err)
		assert.InDelta(t, 1-cos, result.Radius, 1e-2)
	}
	ball, err := solver.Exact(t.Context(), testkit.Points(t, []float64{1, 0}, []float64{1, 2e-12}), options)
	require.NoError(t, err)
	assert.InEpsilon(t, 0.5e-24, ball.Radius, 1e-9)

	_, err = solver.Exact(t.Context(), testkit.Points(t, []float64{1, 0}, []float64{-1, 1}, []float64{-1, -1}), options)
	assert.ErrorIs(t, err, geom.ErrNoCone)
	_, err = solver.Exact(t.Context(), testkit.Points(t, []float64{1, 0}, []float64{0, 0}), options)
	assert.ErrorContains(t, err, "row 2: a vector of zeros has no direction")
}
