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
	// One pass is enough about the mean of some rows, which is near enough to cost few digits.
	near, stride := make([]float64, dim), (count+blockRows-1)/blockRows
	for i := 0; i < count; i += stride {
		for j, x := range rows[i*dim:][:dim] {
			near[j] += (x - origin[j]) / unit[j]
		}
	}
	floats.Scale(1/float64((count+stride-1)/stride), near)
	ones := slices.Repeat([]float64{1}, min(count, blockRows))
	sums, err := sumOverBlocks(ctx, count, dim, dim*dim+dim, func(sums, scratch []float64, from, size int) {
		columns, products := scratch[:dim*size], scratch[len(scratch)-dim:]
		turn(columns, rows[from*dim:][:size*dim], origin, unit, near)
		for j := range dim {
			column := columns[j*size:][:size]
			kernel.Dots(products[j:], columns[j*size:], column)
			kernel.AddScaled(sums[j*dim+j:], 1/float64(count-1), products[j:])
			sums[dim*dim+j] += kernel.Dot(column, ones[:size])
		}
	})
	if err != nil {
		return nil, err
	}
	covariance := mat.NewSymDense(dim, sums[:dim*dim])
	covariance.SymRankOne(covariance, -1/float64(count)/float64(count-1), mat.NewVecDense(dim, sums[dim*dim:]))
	return covariance, nil
}

// turn sets columns to those of (rows - origin) / unit - less.
func turn(columns, rows, origin, unit, less []float64) {
	dim := len(origin)
	size := len(rows) / dim
	for j, from := range origin {
		column, scale, less := columns[j*size:][:size], 1/unit[j], less[j]
		for i := range column {
			column[i] = (rows[i*dim+j]-from)*scale - less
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
