package analysis_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
)

// setting is a way to make Gaussian inliers and outliers at 1.5 to 4 times the distance
// of the farthest of them. docs/outliers.md has what these tests log with NETSIM_SOAK=1.
type setting struct {
	n, dim      int
	clustered   bool
	units       float64 // the ratio of the last column's scale to the first's
	correlation float64 // of each pair of columns
	options     analysis.OutlierOptions
}

func (s setting) draw(random *rand.Rand, outliers int) [][]float64 {
	rows, radius := gaussianRows(random, s.n, s.dim), 0.0
	for _, row := range rows {
		radius = max(radius, floats.Norm(row, 2))
	}
	heading := onSphere(random, s.dim, 1)
	for range outliers {
		point := onSphere(random, s.dim, 1)
		if s.clustered {
			floats.AddScaled(point, 20, heading)
		}
		floats.Scale(radius*(1.5+2.5*random.Float64())/floats.Norm(point, 2), point)
		rows = append(rows, point)
	}
	along, across := math.Sqrt(1+float64(s.dim-1)*s.correlation), math.Sqrt(1-s.correlation)
	for _, row := range rows {
		mean := floats.Sum(row) / float64(s.dim)
		for j, x := range row {
			row[j] = (along*mean + across*(x-mean)) * math.Pow(cmp.Or(s.units, 1), float64(j)/float64(s.dim-1))
		}
	}
	return rows
}

// measure returns the precision, the recall, and the good rows named in a set.
func (s setting) measure(t *testing.T, sets int) (precision, recall, wrong float64) {
	var planted, found float64
	for seed := range sets {
		random := seeded(seed)
		outliers := 5 + random.IntN(16)
		planted += float64(outliers)
		for _, i := range named(peelRows(t, s.draw(random, outliers), s.options)) {
			if i >= s.n {
				found++
			} else {
				wrong++
			}
		}
	}
	precision, recall, wrong = found/(found+wrong), found/planted, wrong/float64(sets)
	t.Logf("%d sets: precision %.4f, recall %.4f, %.2f good rows named in a set", sets, precision, recall, wrong)
	return precision, recall, wrong
}

// falseReports returns how many sets with no outliers get any report.
func falseReports(t *testing.T, sets int, options analysis.OutlierOptions, draw func(*rand.Rand) [][]float64) float64 {
	reports, rows := 0, 0
	for seed := range sets {
		outliers := len(peelRows(t, draw(seeded(-1-seed)), options).Outliers)
		reports, rows = reports+min(outliers, 1), rows+outliers
	}
	t.Logf("%d of %d clean sets get a report; %.2f rows a set", reports, sets, float64(rows)/float64(sets))
	return float64(reports)
}

func (s setting) clean(random *rand.Rand) [][]float64 { return s.draw(random, 0) }

func TestPrecisionAndRecall(t *testing.T) {
	whiten := analysis.OutlierOptions{Divergence: geom.Mahalanobis{}}
	for _, c := range []struct {
		setting
		sets int
	}{
		{setting{n: 1000, dim: 2}, testkit.Soak(8, 1000)},
		{setting{n: 1000, dim: 2, units: 1e4}, testkit.Soak(8, 1000)},
		{setting{n: 1000, dim: 153}, testkit.Soak(1, 200)},
		{setting{n: 1000, dim: 153, units: 1e4}, testkit.Soak(1, 200)},
		{setting{n: 1000, dim: 10, correlation: 0.9, options: whiten}, testkit.Soak(1, 200)},
	} {
		for _, c.clustered = range []bool{false, true} {
			t.Run(fmt.Sprintf("d=%d,units=%g,correlation=%g,clustered=%t", c.dim, c.units, c.correlation, c.clustered), func(t *testing.T) {
				precision, recall, _ := c.measure(t, c.sets)
				assert.GreaterOrEqual(t, precision, 0.98)
				assert.GreaterOrEqual(t, recall, 0.98)
			})
		}
	}
}

func TestCleanSetsGetFewReports(t *testing.T) {
	whiten := analysis.OutlierOptions{Divergence: geom.Mahalanobis{}}
	for _, c := range []struct {
		setting
		sets int
	}{
		{setting{n: 1000, dim: 2, units: 1e4}, testkit.Soak(20, 2000)},
		{setting{n: 1000, dim: 153, units: 1e4}, testkit.Soak(1, 500)},
		{setting{n: 1000, dim: 10, correlation: 0.9, options: whiten}, testkit.Soak(1, 500)},
		{setting{n: 300, dim: 30, correlation: 0.9, options: whiten}, testkit.Soak(1, 500)},
		{setting{n: 1000, dim: 10, correlation: 0.5}, testkit.Soak(4, 1000)},
		{setting{n: 1000, dim: 50, correlation: 0.2}, testkit.Soak(2, 300)},
		{setting{n: 20_000, dim: 4, correlation: 0.7}, testkit.Soak(1, 300)},
	} {
		t.Run(fmt.Sprintf("n=%d,d=%d,correlation=%g", c.n, c.dim, c.correlation), func(t *testing.T) {
			c.options.MaxPeels = 1
			assert.LessOrEqual(t, falseReports(t, c.sets, c.options, c.clean), 0.02*float64(c.sets))
		})
	}
}

func TestSmallSets(t *testing.T) {
	sets := testkit.Soak(15, 2000)
	for _, n := range []int{5, 10, 20, 30, 50, 100} {
		for _, dim := range []int{2, 10} {
			t.Run(fmt.Sprintf("n=%d,d=%d", n, dim), func(t *testing.T) {
				s := setting{n: n, dim: dim}
				assert.LessOrEqual(t, falseReports(t, sets, s.options, s.clean), allowed(sets, 0.03))
				found := 0
				for seed := range sets {
					if peelRows(t, s.draw(seeded(seed), 1), s.options).Flags()[n] {
						found++
					}
				}
				t.Logf("a single outlier is found in %d", found)
				assert.True(t, n < 20 || 2*found > sets)
			})
		}
	}
}

func TestThePapersMethodDiscardsGoodRows(t *testing.T) {
	paper := analysis.OutlierOptions{Method: analysis.MethodPaper, Scale: analysis.ScaleNone}
	_, _, wrong := setting{n: 1000, dim: 2, options: paper}.measure(t, testkit.Soak(8, 1000))
	assert.Greater(t, wrong, 10.0)
	_, _, wrong = setting{n: 1000, dim: 153, options: paper}.measure(t, testkit.Soak(1, 200))
	assert.Greater(t, wrong, 100.0)
	_, recall, _ := setting{n: 1000, dim: 2, clustered: true, options: paper}.measure(t, testkit.Soak(8, 1000))
	assert.Less(t, recall, 0.9)
}

// TestLimits measures what the manual says the default cannot do.
func TestLimits(t *testing.T) {
	sets := testkit.Soak(5, 200)
	t.Run("correlated", func(t *testing.T) {
		_, recall, _ := setting{n: 1000, dim: 10, correlation: 0.9}.measure(t, sets)
		assert.Less(t, recall, 0.8)
	})
	t.Run("unscaled", func(t *testing.T) {
		_, recall, _ := setting{n: 1000, dim: 10, units: 1e4, options: analysis.OutlierOptions{Scale: analysis.ScaleNone}}.measure(t, sets)
		assert.Less(t, recall, 0.8)
	})
	t.Run("log-normal", func(t *testing.T) {
		assert.Greater(t, falseReports(t, sets, analysis.OutlierOptions{}, func(random *rand.Rand) [][]float64 {
			return drawRows(1000, 2, func() float64 { return math.Exp(random.NormFloat64()) })
		}), float64(sets)/2)
	})
}

func TestArrhythmia(t *testing.T) {
	folder := os.Getenv("NETSIM_DATA")
	if folder == "" {
		t.Skip("NETSIM_DATA is not set")
	}
	var rows [][]float64
	var abnormal []bool
	for _, cells := range testkit.ReadTable(t, filepath.Join(folder, "arrhythmia.csv"), ',')[1:] {
		numbers := testkit.Numbers(t, cells...)
		rows, abnormal = append(rows, numbers[:274]), append(abnormal, numbers[274] == 1)
	}
	for name, scale := range map[string]analysis.Scale{"robust": analysis.ScaleRobust, "none": analysis.ScaleNone} {
		peeling := peelRows(t, rows, analysis.OutlierOptions{Scale: scale})
		var right, pairs, ordered float64
		for _, i := range named(peeling) {
			if abnormal[i] {
				right++
			}
		}
		for i, a := range peeling.Scores {
			for j, b := range peeling.Scores {
				if abnormal[i] && !abnormal[j] {
					pairs, ordered = pairs+1, ordered+float64(1+cmp.Compare(a, b))/2
				}
			}
		}
		t.Logf("scale %s: %d named, %v of them abnormal; AUC %.3f", name, len(peeling.Outliers), right, ordered/pairs)
		assert.GreaterOrEqual(t, right, max(4, 0.6*float64(len(peeling.Outliers))))
		assert.Greater(t, ordered/pairs, 0.77)
	}
}

func BenchmarkOutliers(b *testing.B) {
	for _, s := range []setting{
		{n: 10_000, dim: 153, units: 1e4}, {n: 1000, dim: 2}, {n: 1_000_000, dim: 2},
		{n: 10_000, dim: 153, options: analysis.OutlierOptions{Divergence: geom.Mahalanobis{}}},
		{n: 200_000, dim: 2, options: analysis.OutlierOptions{Divergence: geom.GreatCircle{}}},
		{n: 50_000, dim: 8, options: analysis.OutlierOptions{Divergence: geom.KL{}}},
	} {
		b.Run(fmt.Sprintf("n=%d,d=%d,%v", s.n, s.dim, cmp.Or[geom.Divergence](s.options.Divergence, geom.Euclidean{})), func(b *testing.B) {
			points := testkit.Points(b, mapped(s.draw(seeded(1), 20), func(_ int, x float64) float64 { return 50 + x })...)
			for b.Loop() {
				peeling, err := analysis.Outliers(b.Context(), points, s.options)
				if err != nil || len(peeling.Outliers) < 19 {
					b.Fatal(len(peeling.Outliers), err)
				}
			}
		})
	}
}
