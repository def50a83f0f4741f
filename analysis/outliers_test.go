package analysis_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
)

func bothScales() []analysis.OutlierOptions {
	return []analysis.OutlierOptions{{Scale: analysis.ScaleRobust}, {Scale: analysis.ScaleNone}}
}

func TestColumnsAreScaledByTheirSpread(t *testing.T) {
	rows := [][]float64{{1, 0, 7}, {2, 0, 7}, {4, 0, 7}, {8, 0, 7}, {10, 5, 7}}
	peeling := peelRows(t, rows, analysis.OutlierOptions{})
	for j, want := range []analysis.ColumnScale{
		{Median: 4, Divisor: 4 / 1.1503, Spread: analysis.SpreadQuartile},
		{Median: 0, Divisor: math.Sqrt(5), Spread: analysis.SpreadNonzero},
		{Median: 7, Divisor: 1, Spread: analysis.SpreadConstant},
	} {
		assert.InEpsilon(t, want.Divisor, peeling.Columns[j].Divisor, 1e-15)
		want.Divisor = peeling.Columns[j].Divisor
		assert.Equal(t, want, peeling.Columns[j])
	}
	assert.InDeltaSlice(t, []float64{1.5 * 1.1503, math.Sqrt(5), 0}, peeling.Points.At(4), 1e-12)
}

func TestUnitsOffsetsAndOrderChangeNothing(t *testing.T) {
	rows := setting{n: 300, dim: 3}.draw(seeded(1), 5)
	for _, options := range bothScales() {
		want := peelRows(t, rows, options)
		require.Equal(t, []int{300, 301, 302, 303, 304}, named(want))
		for name, change := range map[string]func(int, float64) float64{
			"tiny":   func(_ int, x float64) float64 { return x * 1e-300 },
			"huge":   func(_ int, x float64) float64 { return x * 1e306 },
			"offset": func(_ int, x float64) float64 { return x + 1e9 },
		} {
			assert.InDeltaSlice(t, want.Scores, peelRows(t, mapped(rows, change), options).Scores, 1e-4, name)
		}
		backward := slices.Clone(rows)
		slices.Reverse(backward)
		scores := peelRows(t, backward, options).Scores
		slices.Reverse(scores)
		assert.InDeltaSlice(t, want.Scores, scores, 1e-9)
	}
	mixed := mapped(rows, func(j int, x float64) float64 { return x * []float64{1e-200, -1, 1e200}[j] })
	assert.InDeltaSlice(t, peelRows(t, rows, analysis.OutlierOptions{}).Scores, peelRows(t, mixed, analysis.OutlierOptions{}).Scores, 1e-9)
}

func TestAGrossOutlierHidesNoOther(t *testing.T) {
	for _, marker := range []float64{1e3, 1e9, 1e12, 1e13, 1e16, 3.4e38, 1e200, -math.MaxFloat64} {
		rows := append(gaussianRows(seeded(1), 300, 2), []float64{8, 0}, []float64{0, marker})
		for _, options := range bothScales() {
			assert.Equal(t, []int{300, 301}, named(peelRows(t, rows, options)), marker)
		}
		slices.Reverse(rows)
		assert.Equal(t, []int{0, 1}, named(peelRows(t, rows, analysis.OutlierOptions{Divergence: geom.Mahalanobis{}})), marker)
	}
}

func TestMoreOutliersThanThePeelsRemove(t *testing.T) {
	random := seeded(1)
	far := mapped(gaussianRows(random, 200, 2), func(_ int, x float64) float64 { return 1e6 + x })
	rows := slices.Concat(gaussianRows(random, 2000, 2), [][]float64{{9, 9}}, far)
	outliers := named(peelRows(t, rows, analysis.OutlierOptions{}))
	assert.Len(t, outliers, 201)
	assert.Equal(t, 2000, outliers[0])
}

func TestALargeSet(t *testing.T) {
	rows := append(gaussianRows(seeded(1), 60_000, 1), []float64{9})
	assert.Equal(t, []int{60_000}, named(peelRows(t, rows, analysis.OutlierOptions{MaxPeels: 2})))
}

func TestTinySets(t *testing.T) {
	for _, dim := range []int{1, 2, 3, 10, 200} {
		for n := 1; n <= 12; n++ {
			rows := gaussianRows(seeded(n), n, dim)
			for _, options := range bothScales() {
				assert.Empty(t, peelRows(t, slices.Repeat(rows[:1], n), options).Outliers, "identical points")
				gross := append(slices.Clone(rows[1:]), onSphere(seeded(0), dim, 1e6))
				if got := named(peelRows(t, gross, options)); n >= 5 {
					assert.Equal(t, []int{n - 1}, got, "n = %d, dim = %d", n, dim)
				} else if n <= 2 {
					assert.Empty(t, got)
				}
			}
		}
	}
}

func TestTiedValuesAreNotOutliers(t *testing.T) {
	random := seeded(1)
	rating := func(shares ...float64) func() float64 {
		floats.CumSum(shares, shares)
		return func() float64 { at, _ := slices.BinarySearch(shares, random.Float64()); return float64(at + 1) }
	}
	for name, rows := range map[string][][]float64{
		"ratings":           drawRows(1000, 1, rating(0.05, 0.3, 0.3, 0.3, 0.05)),
		"divided ratings":   drawRows(1000, 1, rating(0.1, 0.4, 0, 0.4, 0.1)),
		"mostly one rating": drawRows(1000, 1, rating(0, 0.1, 0.8, 0.1, 0)),
		"pairs of ratings":  drawRows(1000, 2, rating(0.1, 0.2, 0.4, 0.2, 0.1)),
		"yes and no":        drawRows(1000, 4, rating(0.7, 0.3)),
		"mostly duplicates": append(slices.Repeat([][]float64{{0, 0}}, 600), ballRows(random, 400, 2)...),
		"all but one equal": slices.Repeat([][]float64{{3, 3}}, 5),
		"ring":              ring(100, 1),
	} {
		wrong := slices.Repeat([]float64{55}, len(rows[0]))
		for _, options := range bothScales() {
			assert.Empty(t, named(peelRows(t, rows, options)), name)
			assert.Equal(t, []int{len(rows)}, named(peelRows(t, append(slices.Clone(rows), wrong), options)), name)
		}
	}
}

func TestPlacesStayOnTheSphere(t *testing.T) {
	options := analysis.OutlierOptions{Divergence: geom.GreatCircle{}}
	for name, c := range map[string]struct {
		lon, lat, metres float64
		stray            []float64
	}{
		"antimeridian": {180, -17, 1e5, []float64{175, -17}},
		"pole":         {0, 90, 1e5, []float64{33, 85}},
		"a few metres": {13.4, 52.5, 3, []float64{13.4, 52.5002}},
	} {
		peeling := peelRows(t, append(capRows(seeded(1), 500, c.lon, c.lat, c.metres), c.stray), options)
		assert.Equal(t, []int{500}, named(peeling), name)
		assert.InEpsilon(t, c.metres, peeling.Radii()[1], 0.02, name)
		assert.Nil(t, peeling.Columns, name)
	}

	peeling := peelRows(t, append(capRows(seeded(1), 500, 20, 40, 1e6), []float64{-160, -40}), options)
	assert.Equal(t, []int{500}, peeling.FarSide)
	assert.Equal(t, []int{500}, named(peeling))
	_, err := analysis.Outliers(t.Context(), testkit.Points(t, capRows(seeded(1), 500, 0, 0, 2e7)...), options)
	assert.ErrorIs(t, err, geom.ErrNoHemisphere)
}

func TestHistograms(t *testing.T) {
	random := seeded(1)
	rows := drawRows(300, 8, func() float64 { return math.Round(100 + 10*random.NormFloat64()) })
	rows[7][2], rows[9][5] = 300, 1
	for _, side := range []geom.Side{geom.First, geom.Second} {
		peeling := peelRows(t, rows, analysis.OutlierOptions{Divergence: geom.KL{}, Side: side})
		assert.Equal(t, []int{7, 9}, named(peeling), side)
		assert.Nil(t, peeling.Columns)
	}
	for _, rows[20][3] = range []float64{-1, 0} {
		_, err := analysis.Outliers(t.Context(), testkit.Points(t, rows...), analysis.OutlierOptions{Divergence: geom.KL{}})
		var fault *geom.PointError
		require.ErrorAs(t, err, &fault)
		assert.Equal(t, []int{20, 3}, []int{fault.Row, fault.Column})
	}
	for i, row := range rows {
		row[0] = 50 * count(i == 30) // a bin that only one row has is infinitely surprising
	}
	assert.Equal(t, []int{7, 9, 20, 30}, named(peelRows(t, rows, analysis.OutlierOptions{Divergence: geom.KL{}, Side: geom.Second})))
}

func TestMahalanobis(t *testing.T) {
	options := analysis.OutlierOptions{Divergence: geom.Mahalanobis{}}
	rows := gaussianRows(seeded(1), 300, 3)
	for _, row := range rows {
		row[1], row[2] = 1000*(row[0]+row[1]/100), 5
	}
	rows[42] = []float64{0.5, 0, 5} // ordinary in each column, but off the line
	assert.Empty(t, named(peelRows(t, rows, analysis.OutlierOptions{})))
	assert.Equal(t, []int{42}, named(peelRows(t, rows, options)))

	_, err := analysis.Outliers(t.Context(), testkit.Points(t, rows[:19]...), options)
	assert.ErrorContains(t, err, "20 rows, and there are 19")
	for _, row := range rows {
		row[1] = 2 * row[0]
	}
	_, err = analysis.Outliers(t.Context(), testkit.Points(t, rows...), options)
	assert.ErrorIs(t, err, geom.ErrSingular)
}

func TestAnyPointsGetAConsistentReport(t *testing.T) {
	value := rapid.OneOf(rapid.Float64Range(-1e300, 1e300), rapid.SampledFrom([]float64{0, 1, 2, 0.1, 5e-324}))
	rapid.Check(t, func(r *rapid.T) {
		dim := rapid.IntRange(1, 4).Draw(r, "dim")
		rows := rapid.SliceOfN(rapid.SliceOfN(value, dim, dim), 1, 40).Draw(r, "rows")
		points := testkit.Points(r, rows...)
		peeling, err := analysis.Outliers(t.Context(), points, analysis.OutlierOptions{})
		require.NoError(r, err)
		require.Equal(r, slices.Concat(rows...), points.Coords(), "the input is unchanged")
		require.LessOrEqual(r, 2*len(peeling.Outliers), len(rows))
		for i, flag := range peeling.Flags() {
			require.LessOrEqual(r, math.Abs(peeling.Scores[i]), math.MaxFloat64)
			require.Equal(r, peeling.Scores[i] > peeling.Threshold, flag)
		}
		low, high := points.Bounds()
		for j, column := range peeling.Columns {
			require.True(r, low[j] <= column.Median && column.Median <= high[j] && column.Divisor > 0, column)
		}
	})
}
