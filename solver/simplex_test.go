package solver_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/x448/float16"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestTheSecondSideOfTheSimplexIsAChannelsCapacity(t *testing.T) {
	entropy := func(p float64) float64 { return -p*math.Log(p) - (1-p)*math.Log(1-p) }
	for name, c := range map[string]struct {
		channel  [][]float64
		capacity float64
		input    []float64
	}{
		"binary symmetric": {[][]float64{{0.9, 0.1}, {0.1, 0.9}}, math.Ln2 - entropy(0.1), []float64{0.5, 0.5}},
		"erasure":          {[][]float64{{0.7, 0.3, 0}, {0, 0.3, 0.7}}, 0.7 * math.Ln2, []float64{0.5, 0.5}},
		"Z":                {[][]float64{{1, 0}, {0.5, 0.5}}, math.Log(1.25), []float64{0.6, 0.4}},
	} {
		ball, err := solver.Exact(t.Context(), testkit.Points(t, c.channel...), solver.Options{Divergence: geom.KLSimplex{}, Side: geom.Second})
		require.NoError(t, err)
		assert.InDelta(t, c.capacity, ball.Radius, 1e-12, name)
		assert.InDeltaSlice(t, c.input, ball.Weights, 1e-10, name)
	}
}

func TestRowsMayBeOffByTheirOwnRounding(t *testing.T) {
	printed := func(format byte, precision int) func(float64) float64 {
		return func(x float64) float64 { return testkit.Numbers(t, strconv.FormatFloat(x, format, precision, 64))[0] }
	}
	roundings := []func(float64) float64{
		printed('f', 4), printed('f', 3), printed('g', 3),
		func(x float64) float64 { return float64(float32(printed('f', 4)(x))) },
		func(x float64) float64 { return float64(float16.Fromfloat32(float32(x)).Float32()) },
	}
	trials(t, 200, func(t trial, random *rand.Rand) {
		dim, round := 2+random.IntN(60), roundings[random.IntN(len(roundings))]
		exact := testkit.Generate(t, generate.Spec{N: 1 + random.IntN(12), Dim: dim, Shape: "box", Seed: random.Uint64(), Divergence: geom.KLSimplex{}})
		rounded, err := geom.NewPoints(dim, mapped(exact.Coords(), round))
		require.NoError(t, err)
		var divided [][]float64
		for row := range slices.Chunk(rounded.Coords(), dim) {
			divided = append(divided, floats.ScaleTo(make([]float64, dim), 1/floats.Sum(row), row))
		}
		options := solver.Options{Divergence: geom.KLSimplex{}, Side: geom.Side(random.IntN(2))}
		ball, err := solver.Exact(t.Context(), rounded, options)
		require.NoError(t, err)
		want, err := solver.Exact(t.Context(), testkit.Points(t, divided...), options)
		require.NoError(t, err)
		require.InDelta(t, want.Radius, ball.Radius, 1e-5*want.Radius+1e-15)
		require.InDelta(t, 1, floats.Sum(ball.Center), 1e-5)
		testkit.RequireEncloses(t, ball, rounded)
	})
	for _, row := range [][]float64{{0.5, 0.6}, {1, 1}, {0.5, 0.52}, {0.1234, 0.8777}, {1 / math.Pi, 1.0001 - 1/math.Pi}} {
		_, err := solver.Exact(t.Context(), testkit.Points(t, row), solver.Options{Divergence: geom.KLSimplex{}})
		assert.ErrorContains(t, err, "outside the domain of kl-simplex", "%v", row)
	}
}
