package stats

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/netsim/netsim/internal/kernel"
)

// blockRows is how many rows Covariance turns at a time: few enough to stay in the cache.
const blockRows = 512

// Covariance returns the sample covariance of (x - origin) / unit, for at least two
// rows x. An origin among the rows, and units near their spread, keep an offset or an
// extreme scale from costing digits. Each entry is a dot product of two columns.
func Covariance(ctx context.Context, rows, origin, unit []float64) (*mat.SymDense, error) {
	count, dim := len(rows)/len(origin), len(origin)
	mean := make([]float64, dim)
	for i := range count {
		for j, x := range rows[i*dim:][:dim] {
			mean[j] += (x - origin[j]) / unit[j]
		}
	}
	floats.Scale(1/float64(count), mean)
	sums, columns, products := make([]float64, dim*dim), make([]float64, dim*blockRows), make([]float64, dim)
	for from := 0; from < count; from += blockRows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		size := min(blockRows, count-from)
		for i := range size {
			for j, x := range rows[(from+i)*dim:][:dim] {
				columns[j*size+i] = (x-origin[j])/unit[j] - mean[j]
			}
		}
		for j := range dim {
			kernel.Dots(products[j:], columns[j*size:], columns[j*size:][:size])
			floats.AddScaled(sums[j*dim+j:(j+1)*dim], 1/float64(count-1), products[j:])
		}
	}
	return mat.NewSymDense(dim, sums), nil
}
