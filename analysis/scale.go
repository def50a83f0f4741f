package analysis

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/geom"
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
	switch d := divergence.(type) {
	case nil, geom.Euclidean, geom.SquaredEuclidean:
		return true
	case geom.Mahalanobis:
		return d.Matrix == nil
	}
	return false
}

// Spread names the measure that a column was divided by.
type Spread string

// The measures, each used where the one before is zero.
const (
	SpreadMAD      Spread = "mad"      // 1.4826 times the median absolute deviation
	SpreadSD       Spread = "sd"       // the standard deviation
	SpreadConstant Spread = "constant" // none: the column becomes 0, and plays no part
)

// ColumnScale is how one column was scaled: to (x - Median) / Divisor.
type ColumnScale struct {
	Median, Divisor float64
	Spread          Spread
}

// largestScaled caps a scaled value, so that a marker such as 1e308 stays a far
// point whose squared distance a float64 can hold.
const largestScaled = 1e100

func scaleColumns(ctx context.Context, points geom.Points) (geom.Points, []ColumnScale, error) {
	n, dim, coords := points.Len(), points.Dim(), points.Coords()
	columns := make([]ColumnScale, dim)
	err := forEach(ctx, dim, func(j int) error {
		values := make([]float64, n)
		for i := range values {
			values[i] = coords[i*dim+j]
		}
		columns[j] = measureColumn(values)
		return nil
	})
	if err != nil {
		return geom.Points{}, nil, err
	}
	scaled := make([]float64, len(coords))
	err = forRows(ctx, n, func(i int) {
		for j, x := range points.At(i) {
			scaled[i*dim+j] = clamp(clamp(x-columns[j].Median, math.MaxFloat64)/columns[j].Divisor, largestScaled)
		}
	})
	if err != nil {
		return geom.Points{}, nil, err
	}
	points, err = geom.NewPoints(dim, scaled)
	return points, columns, err
}

// measureColumn overwrites the values.
func measureColumn(values []float64) ColumnScale {
	center, mad := medianAndMAD(values)
	if mad > 0 {
		return ColumnScale{center, min(madToSigma*mad, math.MaxFloat64), SpreadMAD}
	}
	largest := floats.Norm(values, math.Inf(1))
	if largest == 0 {
		return ColumnScale{center, 1, SpreadConstant}
	}
	for i := range values {
		values[i] /= largest // so that no square overflows or vanishes
	}
	return ColumnScale{center, max(largest*stat.StdDev(values, nil), math.SmallestNonzeroFloat64), SpreadSD}
}
