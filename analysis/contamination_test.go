package analysis_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
)

func readRows(t *testing.T, name string) (rows [][]float64) {
	for _, cells := range testkit.ReadTable(t, "testdata/"+name, ',')[1:] {
		rows = append(rows, testkit.Numbers(t, cells...))
	}
	return rows
}

func span(from, to int) (indices []int) {
	for i := from; i < to; i++ {
		indices = append(indices, i)
	}
	return indices
}

func TestPlantedRowsAreNamedHoweverManyPeels(t *testing.T) {
	file, err := os.ReadFile("testdata/outliers-off-topic.npy")
	require.NoError(t, err)
	var embeddings []float64
	for word := range slices.Chunk(file[128:], 4) {
		embeddings = append(embeddings, float64(math.Float32frombits(binary.LittleEndian.Uint32(word))))
	}
	for name, c := range map[string]struct {
		rows [][]float64
		want []int
	}{
		"many gross":  {readRows(t, "outliers-many-gross.csv"), span(0, 1000)},
		"mostly zero": {readRows(t, "outliers-mostly-zero.csv"), []int{10, 20, 30}},
		"on and off":  {readRows(t, "outliers-on-off.csv"), []int{10}},
		"off topic":   {slices.Collect(slices.Chunk(embeddings, 384)), span(0, 5)},
	} {
		want := peelRows(t, c.rows, analysis.OutlierOptions{})
		assert.Equal(t, c.want, named(want), name)
		for _, peels := range []int{1, 200} {
			assert.Equal(t, want.Outliers, peelRows(t, c.rows, analysis.OutlierOptions{MaxPeels: peels}).Outliers, name)
		}
	}
}

// tally counts the named rows of sets whose bad rows come last.
type tally struct{ planted, found, wrong float64 }

func (c *tally) add(peeling analysis.Peeling, good int) {
	c.planted += float64(peeling.Points.Len() - good)
	for _, outlier := range peeling.Outliers {
		c.found += count(outlier.Index >= good)
		c.wrong += count(outlier.Index < good)
	}
}

func (c *tally) check(t *testing.T) {
	precision, recall := c.found/(c.found+c.wrong), c.found/c.planted
	t.Logf("precision %.4f, recall %.4f", precision, recall)
	assert.GreaterOrEqual(t, precision, 0.98)
	assert.GreaterOrEqual(t, recall, 0.98)
}

func TestContamination(t *testing.T) {
	onePeel := analysis.OutlierOptions{MaxPeels: 1}
	for _, c := range []struct{ n, dim, quick, full, clean int }{
		{1000, 2, 4, 200, 2000}, {1000, 10, 1, 100, 1000}, {1000, 153, 0, 10, 300}, {10_000, 2, 1, 20, 1000}, {10_000, 10, 0, 10, 300},
		{100_000, 2, 0, 4, 300}, {100_000, 10, 0, 2, 100}, {1_000_000, 2, 0, 1, 100},
	} {
		sets := testkit.Soak(c.quick, c.full)
		if sets == 0 {
			continue
		}
		for _, percent := range []int{1, 10, 20} {
			for _, clustered := range []bool{false, true} {
				t.Run(fmt.Sprintf("n=%d,d=%d,bad=%d%%,clustered=%t", c.n, c.dim, percent, clustered), func(t *testing.T) {
					bad := c.n / 100 * percent
					s, counts := setting{n: c.n - bad, dim: c.dim, units: 1e4, clustered: clustered}, new(tally)
					for seed := range sets {
						counts.add(peelRows(t, s.draw(seeded(seed), bad), onePeel), s.n)
					}
					counts.check(t)
				})
			}
		}
		t.Run(fmt.Sprintf("n=%d,d=%d,clean", c.n, c.dim), func(t *testing.T) {
			sets := testkit.Soak(c.quick, c.clean)
			assert.LessOrEqual(t, falseReports(t, sets, onePeel, setting{n: c.n, dim: c.dim}.clean), 0.02*float64(sets))
		})
	}
}

func TestAFarClusterIsNamed(t *testing.T) {
	for _, c := range []struct {
		good, bad int
		away      float64
	}{{450, 50, 10}, {800, 200, 20}, {800, 200, 1e6}} {
		random := seeded(1)
		cluster := mapped(gaussianRows(random, c.bad, 2), func(j int, x float64) float64 { return x/2 + c.away*float64(j) })
		rows := append(gaussianRows(random, c.good, 2), cluster...)
		for _, options := range append(bothScales(), analysis.OutlierOptions{Divergence: geom.Mahalanobis{}}) {
			assert.Equal(t, span(c.good, len(rows)), named(peelRows(t, rows, options)), "%v %v", c, options.Divergence)
		}
	}
}

func TestAFifthOfBadPlaces(t *testing.T) {
	for _, stray := range [][2]float64{{170, -17}, {0, 17}, {90, 60}} {
		rows := append(capRows(seeded(1), 800, 180, -17, 1e5), capRows(seeded(2), 200, stray[0], stray[1], 1e4)...)
		assert.Equal(t, span(800, 1000), named(peelRows(t, rows, analysis.OutlierOptions{Divergence: geom.GreatCircle{}})), stray)
	}
}

// The good rows are a tight cloud about one point of the domain, and the bad ones about another.
func TestAFifthOfBadRowsUnderEveryDivergence(t *testing.T) {
	for _, divergence := range geom.Divergences() {
		anchors := testkit.Generate(t, generate.Spec{N: 8, Dim: 2, Shape: "sphere", Seed: 1, Divergence: divergence})
		random := seeded(1)
		var rows [][]float64
		for i := range 500 {
			row := slices.Clone(anchors.At(int(count(i >= 400))))
			row[0] += 1e-4 * random.NormFloat64()
			if row[1] += 1e-4 * random.NormFloat64(); divergence.String() == "kl-simplex" {
				row[1] = 1 - row[0]
			}
			rows = append(rows, row)
		}
		for _, side := range []geom.Side{geom.First, geom.Second} {
			t.Run(divergence.String()+" "+side.String(), func(t *testing.T) {
				counts := new(tally)
				counts.add(peelRows(t, rows, analysis.OutlierOptions{Divergence: divergence, Side: side, MaxPeels: 1}), 400)
				counts.check(t)
			})
		}
	}
}

func TestAMostlyZeroColumnIsOrdinaryAtAnyShare(t *testing.T) {
	for wet := 0.1; wet < 0.5; wet += 0.02 {
		random := seeded(1)
		rows := gaussianRows(random, 1000, 2)
		for _, row := range rows {
			row[1] = count(random.Float64() < wet) * 10 * random.Float64()
		}
		rows[5][1], rows[6][1] = 99999, 900
		outliers := named(peelRows(t, rows, analysis.OutlierOptions{MaxPeels: 1}))
		assert.Subset(t, outliers, []int{5, 6}, wet)
		assert.LessOrEqual(t, len(outliers), 4, wet)
	}
}

func TestNoisyRowsInALargeSet(t *testing.T) {
	n, random := testkit.Soak(20_000, 100_000), rand.New(rand.NewPCG(1, 1))
	rows := append(gaussianRows(random, n-n/100, 2), mapped(gaussianRows(random, n/100, 2), func(_ int, x float64) float64 { return 20 * x })...)
	counts := new(tally)
	counts.add(peelRows(t, rows, analysis.OutlierOptions{MaxPeels: 1}), n-n/100)
	t.Log(*counts)
	assert.Greater(t, counts.found, 0.93*counts.planted, "4% fall among the good rows")
	assert.Zero(t, counts.wrong)
}

func TestTopAndThreshold(t *testing.T) {
	rows := gaussianRows(seeded(1), 100, 2)
	rows[3], rows[60], rows[61] = []float64{9, 9}, []float64{0, 30}, []float64{0, 30}
	want := peelRows(t, rows, analysis.OutlierOptions{})
	all := peelRows(t, rows, analysis.OutlierOptions{Top: 1000}).Outliers
	require.Len(t, all, 100)
	assert.Equal(t, []int{60, 61, 3}, []int{all[0].Index, all[1].Index, all[2].Index})
	for size := 1; size <= 100; size++ {
		assert.Equal(t, all[:size], peelRows(t, rows, analysis.OutlierOptions{Top: size, MaxPeels: 1}).Outliers)
		assert.Equal(t, all[:size], peelRows(t, rows, analysis.OutlierOptions{TopShare: float64(size) / 100, MaxPeels: 1}).Outliers)
	}
	assert.Len(t, peelRows(t, rows, analysis.OutlierOptions{TopShare: 1e-9}).Outliers, 1)
	got := peelRows(t, rows, analysis.OutlierOptions{Threshold: all[10].Score})
	assert.Equal(t, all[:10], got.Outliers)
	assert.Equal(t, want.Scores, got.Scores)
	for _, options := range []analysis.OutlierOptions{
		{Top: -1}, {TopShare: 1.5}, {Threshold: math.NaN()}, {Top: 1, Threshold: 3}, {Top: 1, Method: analysis.MethodPaper},
	} {
		assert.Error(t, options.Validate())
	}
}

func TestAFifthOfRowsBreakACorrelation(t *testing.T) {
	for _, s := range []setting{{n: 800, dim: 5}, {n: 800, dim: 2, clustered: true}, {n: 800, dim: 10, clustered: true}, {n: 800, dim: 30, clustered: true}} {
		s.correlation = 0.9
		t.Run(fmt.Sprintf("d=%d,clustered=%t", s.dim, s.clustered), func(t *testing.T) {
			counts := new(tally)
			for seed := range testkit.Soak(1, 100) {
				counts.add(peelRows(t, s.draw(seeded(seed), 200), byCovariance), s.n)
			}
			counts.check(t)
			sets := testkit.Soak(1, 200)
			assert.LessOrEqual(t, falseReports(t, sets, byCovariance, s.clean), 0.02*float64(sets))
		})
	}
}

var byCovariance = analysis.OutlierOptions{Divergence: geom.Mahalanobis{}, MaxPeels: 1}

// Columns that should be equal are not, in one row that a faulty logger repeats.
func TestARepeatedRowCannotHideInTheCovariance(t *testing.T) {
	for _, repeats := range []int{50, 200} {
		rows := setting{n: 1000 - repeats, dim: 20, correlation: 0.99}.clean(seeded(repeats))
		stuck := make([]float64, 20)
		stuck[0], stuck[1] = 1, -1
		rows = append(rows, slices.Repeat([][]float64{stuck}, repeats)...)
		assert.ElementsMatch(t, span(1000-repeats, 1000), named(peelRows(t, rows, byCovariance)))
	}
}
