package geom

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/geom/internal/kernel"
	"github.com/netsim/netsim/geom/internal/parallel"
)

// blockRows is how many distances a pass holds at a time: few enough for the stack.
const blockRows = 256

// largestSquare returns the largest squared distance from a point to the rows, or
// NaN if one is not finite.
func largestSquare(rows, from []float64) float64 {
	dim := len(from)
	count := len(rows) / dim
	workers := parallel.Workers(count, dim)
	if workers == 1 {
		return largestSquareOnOneCore(rows, from)
	}
	largest := make([]float64, workers)
	err := parallel.Rows(context.Background(), workers, count, dim, func(worker, lo, hi int) {
		largest[worker] = max(largest[worker], largestSquareOnOneCore(rows[lo*dim:hi*dim], from))
	})
	if err != nil {
		return math.NaN()
	}
	return slices.Max(largest)
}

func largestSquareOnOneCore(rows, from []float64) (largest float64) {
	var block [blockRows]float64
	for count := len(rows) / len(from); count > 0; count -= blockRows {
		size := min(count, blockRows)
		largest = max(largest, kernel.Sums(kernel.Squares, block[:size], rows, from))
		rows = rows[size*len(from):]
	}
	return largest
}
