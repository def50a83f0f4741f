package geom_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// stored is a caller's struct, which must keep its own fields too.
type stored struct {
	geom.Ball
	Name string
}

func roundTrips() map[string]func(in, out any) error {
	return map[string]func(in, out any) error{
		"json": func(in, out any) error {
			data, err := json.Marshal(in)
			if err != nil {
				return err
			}
			return json.Unmarshal(data, out)
		},
		"gob": func(in, out any) error {
			var data bytes.Buffer
			if err := gob.NewEncoder(&data).Encode(in); err != nil {
				return err
			}
			return gob.NewDecoder(&data).Decode(out)
		},
	}
}

func TestABallComesBackWhole(t *testing.T) {
	for _, divergence := range append(geom.Divergences(), geom.GreatCircle{}, geom.Mahalanobis{Matrix: []float64{2, 1, 1, 3}}) {
		for _, side := range []geom.Side{geom.First, geom.Second} {
			points := testkit.Generate(t, generate.Spec{N: 30, Dim: 2, Shape: "gaussian", Seed: 1, Divergence: divergence})
			ball, err := solver.Exact(t.Context(), points, solver.Options{Divergence: divergence, Side: side})
			require.NoError(t, err)
			rebuilt, err := geom.NewBall(ball.Center, ball.Radius, ball.Measure.Divergence(), side)
			require.NoError(t, err)
			copies := []geom.Ball{rebuilt}
			for name, roundTrip := range roundTrips() {
				var back stored
				require.NoError(t, roundTrip(stored{ball, "kept"}, &back), name)
				assert.Equal(t, "kept", back.Name)
				assert.Equal(t, fmt.Sprint(ball), fmt.Sprint(back.Ball))
				copies = append(copies, back.Ball)
			}
			for _, back := range copies {
				testkit.RequireEncloses(t, back, points)
				for i := range points.Len() {
					require.Equal(t, ball.Distance(points.At(i)), back.Distance(points.At(i)), "%v", ball.Measure)
				}
			}
		}
	}
}

func TestWhatCannotComeBackIsRefused(t *testing.T) {
	same := func(dst, x []float64) { copy(dst, x) }
	halfSquare := geom.Generator{F: func(x []float64) float64 { return x[0] * x[0] / 2 }, Gradient: same, InverseGradient: same}
	ball, err := geom.NewBall([]float64{1}, 2, halfSquare, geom.First)
	require.NoError(t, err)
	assert.Equal(t, 2.0, ball.Distance([]float64{3}))
	for name, roundTrip := range roundTrips() {
		assert.ErrorContains(t, roundTrip(ball, new(geom.Ball)), "cannot be encoded", name)
	}
	for want, text := range map[string]string{
		"unknown divergence":    `{"Measure": {"divergence": "custom", "side": "first"}}`,
		"not positive definite": `{"Measure": {"divergence": "mahalanobis", "side": "first", "matrix": [-1]}}`,
		"has 3 entries":         `{"Measure": {"divergence": "mahalanobis", "side": "first", "root": [1, 2, 3]}}`,
	} {
		assert.ErrorContains(t, json.Unmarshal([]byte(text), new(geom.Ball)), want)
	}
	_, err = geom.NewBall([]float64{1}, 2, geom.Mahalanobis{}, geom.First)
	assert.ErrorContains(t, err, "needs its matrix")
	_, err = geom.NewBall([]float64{0, 91}, 2, geom.GreatCircle{}, geom.First)
	assert.ErrorContains(t, err, "91 is not a latitude")
}

func TestABallMeasuresAtAnyScale(t *testing.T) {
	ball := geom.Ball{Center: []float64{0, 0}, Radius: 1e-200}
	assert.InEpsilon(t, 5e200, ball.Distance([]float64{3e200, 4e200}), 1e-15)
	assert.InEpsilon(t, 5e-300, ball.Distance([]float64{3e-300, 4e-300}), 1e-15)
	assert.False(t, ball.Contains([]float64{math.NaN(), 0}))
}
