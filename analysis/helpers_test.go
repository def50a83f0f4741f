package analysis_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 2002)) }

func neurons() analysis.Engine {
	return analysis.Network(network.Config{Settings: solver.Settings{Rule: solver.Corrective}})
}

// drawRows returns n rows of independent values.
func drawRows(n, dim int, draw func() float64) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, dim)
		for j := range dim {
			rows[i][j] = draw()
		}
	}
	return rows
}

func gaussianRows(random *rand.Rand, n, dim int) [][]float64 {
	return drawRows(n, dim, random.NormFloat64)
}

// onSphere returns a point at the given distance from the origin.
func onSphere(random *rand.Rand, dim int, radius float64) []float64 {
	point := gaussianRows(random, 1, dim)[0]
	floats.Scale(radius/floats.Norm(point, 2), point)
	return point
}

// ballRows is a plain sample of the unit ball, which shares nothing with the package's own.
func ballRows(random *rand.Rand, n, dim int) (rows [][]float64) {
	for range n {
		rows = append(rows, onSphere(random, dim, math.Pow(random.Float64(), 1/float64(dim))))
	}
	return rows
}

// capRows is a sample of a cap on the Earth, uniform by area, by the navigator's formulas.
func capRows(random *rand.Rand, n int, lon, lat, metres float64) (rows [][]float64) {
	const degree = math.Pi / 180
	sinLat, cosLat := math.Sincos(lat * degree)
	for range n {
		sinArc, cosArc := math.Sincos(2 * math.Asin(math.Sqrt(random.Float64())*math.Sin(metres/geom.EarthRadius/2)))
		sinBearing, cosBearing := math.Sincos(2 * math.Pi * random.Float64())
		x, y, z := cosLat*cosArc-sinLat*sinArc*cosBearing, sinArc*sinBearing, sinLat*cosArc+cosLat*sinArc*cosBearing
		rows = append(rows, []float64{math.Remainder(lon+math.Atan2(y, x)/degree, 360), math.Atan2(z, math.Hypot(x, y)) / degree})
	}
	return rows
}

// mapped returns the rows with each value of column j changed.
func mapped(rows [][]float64, change func(j int, x float64) float64) (changed [][]float64) {
	for _, row := range rows {
		row = slices.Clone(row)
		for j, x := range row {
			row[j] = change(j, x)
		}
		changed = append(changed, row)
	}
	return changed
}

func peelRows(t testing.TB, rows [][]float64, options analysis.OutlierOptions) analysis.Peeling {
	t.Helper()
	peeling, err := analysis.Outliers(t.Context(), testkit.Points(t, rows...), options)
	require.NoError(t, err)
	require.Len(t, peeling.Scores, len(rows))
	for _, score := range append(slices.Clone(peeling.Scores), peeling.Threshold) {
		require.LessOrEqual(t, math.Abs(score), math.MaxFloat64)
	}
	return peeling
}

// named returns the outliers' indices in rising order.
func named(peeling analysis.Peeling) (indices []int) {
	for _, outlier := range peeling.Outliers {
		indices = append(indices, outlier.Index)
	}
	slices.Sort(indices)
	return indices
}

// allowed returns the most events that trials at a given rate will show, short of a
// fluke of over three standard deviations.
func allowed(trials int, rate float64) float64 {
	mean := float64(trials) * rate
	return mean + 3.3*math.Sqrt(mean*(1-rate)) + 0.5
}
