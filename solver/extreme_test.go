package solver_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// extreme returns a small input that spans much of a float64's range, or sits at the
// edge of its divergence's domain. Its radius is finite.
func extreme(random *rand.Rand) (geom.Points, solver.Options) {
	divergences := []geom.Divergence{geom.KL{}, geom.KLSimplex{}, geom.ItakuraSaito{}, geom.Logistic{}, geom.Exponential{}, geom.Gaussian{}}
	options := solver.Options{Divergence: divergences[random.IntN(len(divergences))], Side: geom.Side(random.IntN(2))}
	domain := geom.TraitsOf(options.Divergence).Domain
	count, dim := 2+random.IntN([]int{3, 10, 60}[random.IntN(3)]), 1+random.IntN(6)
	reach := []float64{20, 40, 100, 350, 690}[random.IntN(5)]
	tiny := []float64{1e-15, 1e-17, 1e-30, 1e-100, 1e-300, math.SmallestNonzeroFloat64}[random.IntN(6)]
	clipped := random.IntN(2) == 0 // ordinary values, and zeros that were raised to tiny
	if domain == geom.Positive || domain == geom.Normals {
		tiny = max(tiny, 1e-300) // a centre among the subnormal floats has few digits
	}
	if domain == geom.Normals {
		dim = 2
	}
	coords := make([]float64, count*dim)
	for at := range coords {
		exponent := reach * (2*random.Float64() - 1)
		x := math.Exp(exponent)
		if clipped {
			if x = random.Float64(); random.IntN(5) == 0 {
				x = tiny
			}
			exponent = max(math.Log(x), -700)
		}
		switch domain {
		case geom.Exponents:
			x = exponent
		case geom.Probabilities:
			x = min(x/(1+x), 1-0x1p-53)
		case geom.Simplex:
			x = min(x, 1/x)
		case geom.Normals:
			if at%2 == 0 {
				x = float64(random.IntN(120)) / 10
			} else if x < 1e-140 && at > 1 { // two such rows would be infinitely far apart
				x = 1e-140
			}
		}
		coords[at] = x
	}
	for row := range slices.Chunk(coords, dim) {
		if sum := floats.Sum(row); domain == geom.Simplex {
			for j := range row {
				row[j] /= sum
			}
		}
	}
	points, _ := geom.NewPoints(dim, coords)
	return points, options
}

func TestBallsAtTheEdgeOfAFloat(t *testing.T) {
	for file, c := range map[string]struct {
		options           solver.Options
		radius, tolerance float64
	}{
		"gaussian-tiny-sd.csv":        {solver.Options{Divergence: geom.Gaussian{}}, 37.7276618174, 1e-10},
		"gaussian-constant-group.csv": {solver.Options{Divergence: geom.Gaussian{}}, 34.3097932445, 1e-10},
		"exponential-wide.csv":        {solver.Options{Divergence: geom.Exponential{}}, 8.16054198e155, 1e-8},
		"logistic-subnormal.csv":      {solver.Options{Divergence: geom.Logistic{}, Side: geom.Second}, 0.9437, 1e-4},
	} {
		var rows [][]float64
		for _, cells := range testkit.ReadTable(t, "testdata/"+file, ',')[1:] {
			rows = append(rows, testkit.Numbers(t, cells...))
		}
		points := testkit.Points(t, rows...)
		ball, err := solver.Exact(t.Context(), points, c.options)
		require.NoError(t, err, file)
		assert.InEpsilon(t, c.radius, ball.Radius, c.tolerance, file)
		assert.InEpsilon(t, c.radius, ball.LowerBound, c.tolerance, file)
		testkit.RequireEncloses(t, ball, points)

		settings := solver.Settings{Divergence: c.options.Divergence, Side: c.options.Side, Rule: solver.Corrective}
		result, err := solver.Sequential(t.Context(), points, settings)
		require.NoError(t, err, file)
		assert.InEpsilon(t, ball.Radius, result.Radius, 1e-9, file)
		assert.InEpsilon(t, ball.Radius, result.LowerBound, 1e-9, file)
	}
}

func TestBoundsMeetOnExtremeInputs(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(1000, 10_000), func(t trial, random *rand.Rand) {
		points, options := extreme(random)
		ball, err := solver.Exact(t.Context(), points, options)
		if errors.Is(err, geom.ErrNoCommonBin) {
			return
		}
		require.NoError(t, err, "%v", options)
		testkit.RequireEncloses(t, ball, points)
		if geom.TraitsOf(options.Divergence).Domain == geom.Normals && options.Side == geom.First {
			// The mean's last bit can matter: rounding it toward the sharpest costs this share of the radius.
			require.Less(t, ball.Gap(), 1e-7, "%v", options)
		} else {
			require.InDelta(t, ball.Radius, ball.LowerBound, 1e-9*ball.Radius+1e-15, "%v", options)
		}
		options.Objective = solver.MinAvg
		mean, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err, "%v", options)
		require.GreaterOrEqual(t, mean.Radius, ball.LowerBound*(1-1e-9), "%v", options)
	})
}

// The bounds are worked out again to 80 digits, by the textbook's formulas, which need no care there.
func TestCertificatesHoldInWideArithmetic(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(40, 3000), func(t trial, random *rand.Rand) {
		points, options := extreme(random)
		ball, err := solver.Exact(t.Context(), points, options)
		if err != nil || ball.Radius == 0 || len(ball.Support) > 3 || slices.Contains(points.Coords(), 0) {
			return
		}
		radius, bound := testkit.WideCertificate(ball, points)
		require.InEpsilon(t, radius, ball.Radius, 1e-12, "%v", options)
		require.LessOrEqual(t, ball.LowerBound, bound*(1+1e-11)+1e-30, "%v", options)
	})
}
