package solver_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// randomProblem returns points in the domain of a random divergence.
func randomProblem(t trial, random *rand.Rand, dim, count int) (geom.Points, solver.Options) {
	divergences := geom.Divergences()
	options := solver.Options{Divergence: divergences[random.IntN(len(divergences))], Side: geom.Side(random.IntN(2))}
	shape := generate.Shapes()[random.IntN(len(generate.Shapes()))]
	switch options.Divergence.(type) {
	case geom.Gaussian:
		dim = 2
	case geom.Mahalanobis:
		shape, count = "gaussian", count+dim+1 // so that the covariance has an inverse
	}
	return testkit.Generate(t, generate.Spec{N: count, Dim: dim, Shape: shape, Seed: random.Uint64(), Divergence: options.Divergence}), options
}

func TestAllSolversAgreeForEveryDivergenceAndSide(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(200, 100_000), func(t trial, random *rand.Rand) {
		points, options := randomProblem(t, random, 1+random.IntN(2), 1+random.IntN(25))
		ball, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		testkit.RequireEncloses(t, ball, points)
		slack := 1e-9*ball.Radius + 1e-30

		oracle, err := solver.Welzl(t.Context(), points, options)
		require.NoError(t, err)
		require.InDelta(t, oracle.Radius, ball.Radius, slack, "%v", options)

		settings := solver.Settings{Divergence: options.Divergence, Side: options.Side, Rule: solver.Corrective}
		result, err := solver.Sequential(t.Context(), points, settings)
		require.NoError(t, err)
		require.InDelta(t, ball.Radius, result.Radius, slack, "%v", options)

		settings.Rule, settings.Tolerance = nil, 1e-2
		result, err = solver.Sequential(t.Context(), points, settings)
		if ball.Radius > 1e-20 { // points that differ by one rounding have no centre between them
			require.NoError(t, err)
			require.LessOrEqual(t, result.LowerBound, ball.Radius+slack)
			require.InDelta(t, ball.Radius, result.Radius, 1e-2*ball.Radius+slack)
		}
	})
}

// textbook is a separable generator as a textbook gives it.
type textbook struct{ f, gradient, inverse func(float64) float64 }

func textbooks() map[geom.Divergence]textbook {
	negativeInverse := func(x float64) float64 { return -1 / x }
	return map[geom.Divergence]textbook{
		geom.KL{}:           {func(x float64) float64 { return x*math.Log(x) - x }, math.Log, math.Exp},
		geom.ItakuraSaito{}: {func(x float64) float64 { return -math.Log(x) }, negativeInverse, negativeInverse},
		geom.Exponential{}:  {math.Exp, math.Exp, math.Log},
		geom.Logistic{}: {
			func(x float64) float64 { return x*math.Log(x) + (1-x)*math.Log(1-x) },
			func(x float64) float64 { return math.Log(x / (1 - x)) },
			func(y float64) float64 { return 1 / (1 + math.Exp(-y)) },
		},
	}
}

func mapped(values []float64, f func(float64) float64) []float64 {
	result := make([]float64, len(values))
	for j, x := range values {
		result[j] = f(x)
	}
	return result
}

func (b textbook) generator() geom.Generator {
	return geom.Generator{
		F:               func(x []float64) float64 { return floats.Sum(mapped(x, b.f)) },
		Gradient:        func(dst, x []float64) { copy(dst, mapped(x, b.gradient)) },
		InverseGradient: func(dst, y []float64) { copy(dst, mapped(y, b.inverse)) },
	}
}

// dual returns the Legendre dual, F*(y) = x·y - F(x) where y = ∇F(x).
func (b textbook) dual() textbook {
	return textbook{func(y float64) float64 { return b.inverse(y)*y - b.f(b.inverse(y)) }, b.inverse, b.gradient}
}

func (b textbook) divergence(p, q []float64) (sum float64) {
	for j := range p {
		sum += b.f(p[j]) - b.f(q[j]) - (p[j]-q[j])*b.gradient(q[j])
	}
	return sum
}

func forEachTextbook(t *testing.T, count int, check func(trial, textbook, geom.Points, solver.Options)) {
	for divergence, book := range textbooks() {
		t.Run(divergence.String(), func(t *testing.T) {
			t.Parallel()
			trials(t, count, func(t trial, random *rand.Rand) {
				spec := generate.Spec{N: 2 + random.IntN(700), Dim: 1 + random.IntN(30), Shape: "gaussian", Seed: random.Uint64(), Divergence: divergence}
				check(t, book, testkit.Generate(t, spec), solver.Options{Divergence: divergence, Side: geom.Side(t.seed % 2)})
			})
		})
	}
}

func TestBregmanBallsMeetTheOptimalityConditions(t *testing.T) {
	forEachTextbook(t, testkit.Soak(12, 1000), func(t trial, book textbook, points geom.Points, options solver.Options) {
		ball, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		distance := func(i int) float64 { return book.divergence(points.At(i), ball.Center) }
		straight := slices.Clone[[]float64]
		if options.Side == geom.First {
			distance = func(i int) float64 { return book.divergence(ball.Center, points.At(i)) }
			straight = func(x []float64) []float64 { return mapped(x, book.gradient) }
		}
		for i := range points.Len() {
			require.LessOrEqual(t, distance(i), ball.Radius*(1+1e-10))
		}
		mean := make([]float64, points.Dim())
		for k, i := range ball.Support {
			require.InEpsilon(t, ball.Radius, distance(i), 1e-10)
			floats.AddScaled(mean, ball.Weights[k], straight(points.At(i)))
		}
		require.True(t, floats.EqualApprox(mean, straight(ball.Center), 1e-10))
	})
}

func TestACallersGeneratorGivesTheSameBall(t *testing.T) {
	forEachTextbook(t, testkit.Soak(6, 300), func(t trial, book textbook, points geom.Points, options solver.Options) {
		want, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		options.Divergence = book.generator()
		got, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		require.InEpsilon(t, want.Radius, got.Radius, 1e-9)
		testkit.RequireEncloses(t, got, points)
	})
}

func TestEachSideIsTheOtherSideOfTheLegendreDual(t *testing.T) {
	forEachTextbook(t, testkit.Soak(6, 300), func(t trial, book textbook, points geom.Points, options solver.Options) {
		ball, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		gradients, err := geom.NewPoints(points.Dim(), mapped(points.Coords(), book.gradient))
		require.NoError(t, err)
		dual, err := solver.Exact(t.Context(), gradients, solver.Options{Divergence: book.dual().generator(), Side: 1 - options.Side})
		require.NoError(t, err)
		require.InEpsilon(t, ball.Radius, dual.Radius, 1e-9)
		require.True(t, floats.EqualApprox(ball.Center, mapped(dual.Center, book.inverse), 1e-7))
	})
}

func TestGaussiansAreTheDualOfTheirNaturalParameters(t *testing.T) {
	logPartition := geom.Generator{
		F: func(p []float64) float64 { return -p[1]*p[1]/(4*p[0]) - math.Log(-2*p[0])/2 },
		Gradient: func(dst, p []float64) {
			variance := -1 / (2 * p[0])
			dst[0], dst[1] = variance+p[1]*p[1]*variance*variance, p[1]*variance
		},
		InverseGradient: func(dst, m []float64) {
			variance := m[0] - m[1]*m[1]
			dst[0], dst[1] = -1/(2*variance), m[1]/variance
		},
	}
	trials(t, 40, func(t trial, random *rand.Rand) {
		points := testkit.Generate(t, generate.Spec{N: 20, Dim: 2, Shape: "gaussian", Seed: random.Uint64(), Divergence: geom.Gaussian{}})
		var natural [][]float64
		for p := range slices.Chunk(points.Coords(), 2) {
			natural = append(natural, []float64{-1 / (2 * p[1] * p[1]), p[0] / (p[1] * p[1])})
		}
		side := geom.Side(t.seed % 2)
		ball, err := solver.Exact(t.Context(), points, solver.Options{Divergence: geom.Gaussian{}, Side: side})
		require.NoError(t, err)
		for _, solve := range exactSolvers() {
			dual, err := solve(t.Context(), testkit.Points(t, natural...), solver.Options{Divergence: logPartition, Side: 1 - side})
			require.NoError(t, err)
			require.InEpsilon(t, ball.Radius, dual.Radius, 1e-9)
		}
	})
}

func TestBregmanCheckValues(t *testing.T) {
	pair, normals := [][]float64{{1}, {4}}, [][]float64{{0, 1}, {2, 1}, {1, 3}}
	for _, c := range []struct {
		rows    [][]float64
		options solver.Options
		want    []float64 // the centre, then the radius
	}{
		{pair, solver.Options{Divergence: geom.KL{}}, []float64{2.1640425613, 0.5065507492}},
		{pair, solver.Options{Divergence: geom.KL{}, Side: geom.Second}, []float64{2.3358888477, 0.4874963662}},
		{pair, solver.Options{Divergence: geom.ItakuraSaito{}}, []float64{1.8483924815, 0.2340761491}},
		{pair, solver.Options{Divergence: geom.ItakuraSaito{}, Side: geom.Second}, []float64{2.1640425613, 0.2340761491}},
		{normals, solver.Options{Divergence: geom.Gaussian{}}, []float64{1, 1.1605505803, 0.5245442940}},
		{normals, solver.Options{Divergence: geom.Gaussian{}, Side: geom.Second}, []float64{1, 1.7848913953, 0.3932467958}},
	} {
		for _, solve := range exactSolvers() {
			ball, err := solve(t.Context(), testkit.Points(t, c.rows...), c.options)
			require.NoError(t, err)
			assert.InDeltaSlice(t, c.want, append(ball.Center, ball.Radius), 1e-10)
		}
	}
}

// A ball whose bounds meet is the smallest, so these inputs need no other oracle.
func TestBoundsMeetOnWideAndSparseInputs(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(500, 100_000), func(t trial, random *rand.Rand) {
		points, options := randomProblem(t, random, 1+random.IntN(12), 2+random.IntN(40))
		coords, power := slices.Clone(points.Coords()), []float64{0.001, 1, 3, 10}[random.IntN(4)]
		for at, x := range coords {
			switch options.Divergence.(type) {
			case geom.KL, geom.KLSimplex:
				if coords[at] = math.Pow(x, power); at%points.Dim() > 0 && random.IntN(3) == 0 {
					coords[at] = 0
				}
			case geom.ItakuraSaito, geom.Gaussian:
				coords[at] = math.Copysign(math.Pow(math.Abs(x), power/2), x)
			case geom.Logistic:
				coords[at] = min(math.Pow(x, power), 0.999)
			default:
				coords[at] = x * power
			}
		}
		for row := range slices.Chunk(coords, points.Dim()) {
			if options.Divergence.String() == "kl-simplex" {
				floats.Scale(1/floats.Sum(row), row)
			}
		}
		points, err := geom.NewPoints(points.Dim(), coords)
		require.NoError(t, err)
		ball, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err, "%v", options)
		testkit.RequireEncloses(t, ball, points)
		slack := 1e-9*ball.Radius + 1e-14*math.Sqrt(ball.Radius) // the second is the centre's rounding
		require.InDelta(t, ball.Radius, ball.LowerBound, slack, "%v, power %v", options, power)
		result, err := solver.Sequential(t.Context(), points, solver.Settings{Divergence: options.Divergence, Side: options.Side, Rule: solver.Corrective})
		require.NoError(t, err, "%v", options)
		require.InDelta(t, ball.Radius, result.Radius, slack, "%v, power %v", options, power)
	})
}

// Where a divergence's slope levels off, or its curvature spans many orders of
// magnitude, Newton's model misleads.
func TestBoundsMeetWhereTheModelMisleads(t *testing.T) {
	check := func(t require.TestingT, points geom.Points, options solver.Options) {
		ball, err := solver.Exact(context.Background(), points, options)
		require.NoError(t, err, "%v", options)
		require.Less(t, ball.Gap(), 1e-9, "%v", options)
		result, err := solver.Sequential(context.Background(), points, solver.Settings{Divergence: options.Divergence, Side: options.Side, Rule: solver.Corrective})
		require.NoError(t, err, "%v", options)
		require.InEpsilon(t, ball.Radius, result.Radius, 1e-9, "%v", options)
	}
	check(t, testkit.Points(t, []float64{-76, -1}, []float64{-34, 73}, []float64{86, -14}), solver.Options{Divergence: geom.Exponential{}})
	trials(t, testkit.Soak(500, 100_000), func(t trial, random *rand.Rand) {
		divergence := []geom.Divergence{geom.KL{}, geom.KLSimplex{}, geom.ItakuraSaito{}, geom.Logistic{}, geom.Exponential{}}[random.IntN(5)]
		rows, dim, spread := make([][]float64, 3+random.IntN(12)), 2+random.IntN(9), 5+10*random.Float64()
		for i := range rows {
			row := make([]float64, dim)
			for j := range row {
				switch row[j] = math.Exp(spread * random.NormFloat64()); divergence.(type) {
				case geom.Logistic:
					row[j] = min(row[j]/(1+row[j]), 1-1e-6)
				case geom.Exponential:
					row[j] = math.Log(row[j])
				}
			}
			if rows[i] = row; divergence.String() == "kl-simplex" {
				floats.Scale(1/floats.Sum(row), row)
			}
		}
		check(t, testkit.Points(t, rows...), solver.Options{Divergence: divergence, Side: geom.Side(random.IntN(2))})
	})
}

func TestMahalanobisIsUnmovedByAShear(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var plain, sheared [][]float64
	for range 200 {
		x, y := float64(random.IntN(1000)), float64(random.IntN(1000))
		plain, sheared = append(plain, []float64{x, y}), append(sheared, []float64{x, y + 1e5*x})
	}
	want, err := solver.Exact(t.Context(), testkit.Points(t, plain...), solver.Options{Divergence: geom.Mahalanobis{}})
	require.NoError(t, err)
	got, err := solver.Exact(t.Context(), testkit.Points(t, sheared...), solver.Options{Divergence: geom.Mahalanobis{}})
	require.NoError(t, err)
	assert.InEpsilon(t, want.Radius, got.Radius, 1e-9)
}

func TestAGeneratorsRoundingIsMendedOrRefused(t *testing.T) {
	options := solver.Options{Divergence: textbooks()[geom.Exponential{}].generator(), Side: geom.Second}
	ball, err := solver.Exact(t.Context(), testkit.Points(t, []float64{1, 1e-13}, []float64{2, 2e-13}, []float64{3, 0}), options)
	require.NoError(t, err)
	assert.Less(t, ball.Gap(), 1e-9)
	_, err = solver.Exact(t.Context(), testkit.Points(t, []float64{1}, []float64{1 + 1e-9}), options)
	assert.ErrorContains(t, err, "to tell the points apart")
}

func TestLargeBregmanInputsAreCertified(t *testing.T) {
	t.Parallel()
	trials(t, testkit.Soak(10, 3000), func(t trial, random *rand.Rand) {
		points, options := randomProblem(t, random, 2+random.IntN(3), 33_000+random.IntN(5000))
		ball, err := solver.Exact(t.Context(), points, options)
		require.NoError(t, err)
		require.Less(t, ball.Gap(), 1e-9, "%v", options)
		testkit.RequireEncloses(t, ball, points)
	})
}
