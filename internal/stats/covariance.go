package stats

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

// blockRows is how many rows Covariance turns at a time: few enough to stay in the cache.
const blockRows = 512

// Covariance returns the sample covariance of (x - origin) / unit, for at least two
// rows x. An origin among the rows, and units near their spread, keep an offset or an
// extreme scale from costing digits. Each entry is a dot product of two columns.
func Covariance(ctx context.Context, rows, origin, unit []float64) (*mat.SymDense, error) {
	count, dim := len(rows)/len(origin), len(origin)
	shares := slices.Repeat([]float64{1 / float64(count)}, min(count, blockRows))
	mean, err := sumOverBlocks(ctx, count, dim, dim, func(sums, columns []float64, from, size int) {
		turn(columns, rows[from*dim:][:size*dim], origin, unit, nil)
		for j := range sums {
			sums[j] += kernel.Dot(columns[j*size:][:size], shares[:size])
		}
	})
	if err != nil {
		return nil, err
	}
	sums, err := sumOverBlocks(ctx, count, dim, dim*dim, func(sums, columns []float64, from, size int) {
		turn(columns, rows[from*dim:][:size*dim], origin, unit, mean)
		products := columns[len(columns)-dim:]
		for j := range dim {
			kernel.Dots(products[j:], columns[j*size:], columns[j*size:][:size])
			kernel.AddScaled(sums[j*dim+j:], 1/float64(count-1), products[j:])
		}
	})
	if err != nil {
		return nil, err
	}
	return mat.NewSymDense(dim, sums), nil
}

// turn sets columns to those of (rows - origin) / unit - mean. A nil mean is 0.
func turn(columns, rows, origin, unit, mean []float64) {
	dim := len(origin)
	size := len(rows) / dim
	for j, from := range origin {
		column, per, less := columns[j*size:][:size], unit[j], 0.0
		if mean != nil {
			less = mean[j]
		}
		for i := range column {
			column[i] = (rows[i*dim+j]-from)/per - less
		}
	}
}

// sumOverBlocks has add gather each block of rows into a vector of sums, with scratch for
// the block and a row more. The blocks are dealt into parts that do not depend on the
// number of cores, so neither does the result.
func sumOverBlocks(ctx context.Context, count, dim, length int, add func(sums, scratch []float64, from, size int)) ([]float64, error) {
	const mostParts, mostSums = 8, 1 << 23
	blocks := (count + blockRows - 1) / blockRows
	parts := make([][]float64, max(1, min(mostParts, blocks/4, mostSums/length)))
	err := parallel.Each(ctx, len(parts), func(part int) error {
		parts[part] = make([]float64, length, length+8) // a cache line apart
		scratch := make([]float64, dim*(min(count, blockRows)+1))
		for block := part * blocks / len(parts); block < (part+1)*blocks/len(parts) && ctx.Err() == nil; block++ {
			add(parts[part], scratch, block*blockRows, min(blockRows, count-block*blockRows))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		floats.Add(parts[0], part)
	}
	return parts[0], nil
}
