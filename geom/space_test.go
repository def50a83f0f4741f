package geom_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/testkit"
)

func bind(t *testing.T, points geom.Points, divergence geom.Divergence, side geom.Side) *geom.Space {
	t.Helper()
	space, err := geom.NewSpace(t.Context(), points, divergence, side)
	require.NoError(t, err)
	return space
}

func TestNewPointsNamesWhatIsWrong(t *testing.T) {
	for want, c := range map[string]struct {
		dim    int
		coords []float64
	}{
		"there are no points":                         {2, nil},
		"the dimension is 0":                          {0, []float64{1}},
		"the dimension is 100001":                     {100_001, []float64{1}},
		"3 coordinates do not make whole points":      {2, []float64{1, 2, 3}},
		"row 1, column 1: +Inf is not a finite":       {1, []float64{math.Inf(1)}},
		"row 2, column 2: NaN is not a finite number": {2, []float64{1, 2, 3, math.NaN()}},
	} {
		_, err := geom.NewPoints(c.dim, c.coords)
		assert.ErrorContains(t, err, want)
	}
	coords := testkit.Generate(t, generate.Spec{N: 200_003, Dim: 2, Shape: "box"}).Coords()
	for _, at := range []int{0, 9, 200_000, len(coords) - 1} {
		spoilt := slices.Clone(coords)
		spoilt[at] = math.NaN()
		_, err := geom.NewPoints(2, spoilt)
		var fault *geom.PointError
		require.ErrorAs(t, err, &fault)
		assert.Equal(t, at, 2*fault.Row+fault.Column)
	}
}

func TestPointsOutsideADomainAreNamed(t *testing.T) {
	for want, c := range map[string]struct {
		divergence geom.Divergence
		bad        []float64
	}{
		"row 2, column 1: -1 is outside the domain of kl (x ≥ 0)":           {geom.KL{}, []float64{-1, 2}},
		"row 2: the sum is 1.1, outside the domain of kl-simplex":           {geom.KLSimplex{}, []float64{0.5, 0.6}},
		"row 2, column 2: 0 is outside the domain of itakura-saito (x > 0)": {geom.ItakuraSaito{}, []float64{1, 0}},
		"row 2, column 1: 1 is outside the domain of logistic (0 < x < 1)":  {geom.Logistic{}, []float64{1, 0.5}},
		"row 2, column 2: 800 is outside the domain of exponential":         {geom.Exponential{}, []float64{1, 800}},
		"row 2, column 2: 0 is outside the domain of gaussian":              {geom.Gaussian{}, []float64{-1, 0}},
		"row 2, column 2: 91 is not a latitude":                             {geom.GreatCircle{}, []float64{0, 91}},
	} {
		_, err := geom.NewSpace(t.Context(), testkit.Points(t, []float64{0.5, 0.5}, c.bad), c.divergence, geom.First)
		assert.ErrorContains(t, err, want)
	}
	_, err := geom.NewSpace(t.Context(), testkit.Points(t, []float64{1, 0}, []float64{0, 1}), geom.KL{}, geom.First)
	assert.ErrorIs(t, err, geom.ErrNoCommonBin)
}

func TestDivergencesKeepTheirDigitsForNearbyPoints(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, divergence := range []geom.Divergence{geom.KL{}, geom.ItakuraSaito{}, geom.Exponential{}, geom.Logistic{}, geom.Gaussian{}} {
		space := bind(t, testkit.Points(t, []float64{0.5, 0.5}), divergence, geom.First)
		for separation := 0.9; separation > 1e-15; separation *= 0.5 {
			b := 0.01 + 0.98*random.Float64()
			pair := []float64{b * (1 - separation), b}
			random.Shuffle(2, func(i, j int) { pair[i], pair[j] = pair[j], pair[i] })
			from, to := []float64{0.5, pair[0]}, []float64{0.5, pair[1]}
			require.InEpsilon(t, testkit.WideDivergence(divergence, from, to), space.Distance(from, to), 2e-14, "%v %v", divergence, pair)
		}
	}
}

func TestMahalanobisAgreesWithGonum(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 700, Dim: 5, Shape: "clusters"})
	var covariance, inverse mat.SymDense
	var cholesky mat.Cholesky
	stat.CovarianceMatrix(&covariance, mat.NewDense(700, 5, points.Coords()), nil)
	require.True(t, cholesky.Factorize(&covariance))
	require.NoError(t, cholesky.InverseTo(&inverse))
	want := math.Pow(stat.Mahalanobis(mat.NewVecDense(5, points.At(3)), mat.NewVecDense(5, points.At(9)), &cholesky), 2)
	for _, matrix := range [][]float64{nil, mat.DenseCopyOf(&inverse).RawMatrix().Data} {
		s := bind(t, points, geom.Mahalanobis{Matrix: matrix}, geom.First)
		working := s.Working()
		assert.InEpsilon(t, want, (*metric.Space)(s).ReportedRadius(s.Distance(working.At(3), working.At(9))), 1e-11)
		assert.InDeltaSlice(t, points.At(9), s.Export(nil, working.At(9)), 1e-13)
	}
	line := testkit.Points(t, []float64{0, 0}, []float64{1, 0.1}, []float64{3, 0.3})
	for want, matrix := range map[string][]float64{
		"has no inverse": nil, "has 3 entries": {1, 2, 3}, "symmetric": {1, 0.5, 0, 1}, "not positive definite": {1, 2, 2, 1},
	} {
		_, err := geom.NewSpace(t.Context(), line, geom.Mahalanobis{Matrix: matrix}, geom.First)
		assert.ErrorContains(t, err, want)
	}
}

func TestABallMadeByHandIsEuclidean(t *testing.T) {
	for _, scale := range []float64{1, 0x1p-700, 0x1p700} {
		ball := geom.Ball{Center: []float64{0, 0}, Radius: 5 * scale}
		assert.True(t, ball.Contains([]float64{3 * scale, 4 * scale}))
		assert.False(t, ball.Contains([]float64{3 * scale, 4.001 * scale}))
		assert.False(t, ball.Contains([]float64{0, math.NaN()}))
		assert.False(t, ball.Contains([]float64{0}))
	}
	assert.False(t, geom.Ball{Center: []float64{0}}.Contains([]float64{1e-200}))
}
