package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/parallel"
	"github.com/netsim/netsim/internal/stats"
)

// Scale says how columns are put on one footing.
type Scale int

const (
	// ScaleRobust subtracts each column's median and divides by its spread, so that
	// no column's unit hides another's outliers. It applies where [Scalable] says so.
	ScaleRobust Scale = iota
	// ScaleNone takes the points as they are.
	ScaleNone
)

// Scalable reports whether columns can be scaled under a divergence. Places stay on
// the sphere, and the information divergences have units of their own.
func Scalable(divergence geom.Divergence) bool {
	traits := geom.TraitsOf(divergence)
	return traits.Euclidean() || traits.NeedsFit
}

// Spread names the measure that a column was divided by.
type Spread string

// The measures. Each is taken from the sizes of a column's deviations from its median.
const (
	// SpreadQuartile is their third quartile over 1.1503: a Gaussian's standard deviation.
	SpreadQuartile Spread = "quartile"
	// SpreadNonzero is the median of those that are not 0, times the root of their share.
	// It is used where it is the larger, as in a column that mostly holds one value.
	SpreadNonzero Spread = "nonzero"
	// SpreadConstant is none: the column becomes 0, and plays no part.
	SpreadConstant Spread = "constant"
)

// ColumnScale is how one column was scaled: to (x - Median) / Divisor.
type ColumnScale struct {
	Median, Divisor float64
	Spread          Spread
}

// largestScaled caps a scaled value, so that a marker such as 1e308 stays a far
// point whose squared distance a float64 can hold.
const largestScaled = 1e100

// scale sets the points to the caller's, each column scaled as its chosen rows say.
// first is nil, or the scales that all the rows gave.
func (p *Peeling) scale(ctx context.Context, points geom.Points, chosen []int, first []ColumnScale) error {
	dim := points.Dim()
	p.Columns = make([]ColumnScale, dim)
	err := parallel.Each(ctx, dim, func(j int) error {
		p.Columns[j] = measureColumn(column(points, j, chosen))
		if first != nil && p.Columns[j].Spread != SpreadQuartile {
			p.Columns[j] = first[j] // without its rare values, such a column would shrink to nothing
		}
		return nil
	})
	if err != nil {
		return err
	}
	p.Points, err = mapRows(ctx, points, dim, func(scaled, point []float64) {
		for j, x := range point {
			scaled[j] = clamp(clamp(x-p.Columns[j].Median, math.MaxFloat64)/p.Columns[j].Divisor, largestScaled)
		}
	})
	return err
}

// measureColumn overwrites the values.
func measureColumn(values []float64) ColumnScale {
	center := stats.Median(values)
	sizes := sizesAbout(center, values)
	divisor := stats.Quantile(sizes, 0.75) / quartileOfSize
	if !slices.Contains(sizes, 0) {
		return ColumnScale{center, divisor, SpreadQuartile}
	}
	typical, share := nonzero(sizes)
	if share == 0 {
		return ColumnScale{center, 1, SpreadConstant}
	}
	// Just short of three quarters of ties, the quartile is the least of the other values.
	if sparse := max(typical*math.Sqrt(share), math.SmallestNonzeroFloat64); sparse > divisor {
		return ColumnScale{center, sparse, SpreadNonzero}
	}
	return ColumnScale{center, divisor, SpreadQuartile}
}

// sizesAbout turns the values into the sizes of their deviations from a centre.
func sizesAbout(center float64, values []float64) []float64 {
	for i, x := range values {
		values[i] = min(math.Abs(x-center), math.MaxFloat64)
	}
	return values
}

// nonzero returns the median and the share of the values that are not 0. It overwrites them.
func nonzero(values []float64) (median, share float64) {
	rest := slices.DeleteFunc(values, func(x float64) bool { return x == 0 })
	if len(rest) == 0 {
		return 0, 0
	}
	return stats.Median(rest), float64(len(rest)) / float64(len(values))
}

func clamp(x, limit float64) float64 { return max(-limit, min(x, limit)) }
