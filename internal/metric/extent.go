package metric

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

// blockRows is how many distances a pass holds at a time: few enough for the stack.
const blockRows = 512

// FarthestRow returns the first of the rows that are farthest from a point, with its
// squared distance. That is NaN if any is not finite.
func FarthestRow(rows, from []float64) Far {
	if len(from) == 2 && len(rows) <= 2*kernel.FewRows {
		index, square := kernel.FarthestInPlane(rows, from[0], from[1])
		return Far{index, square}
	}
	return farthestOfMany(rows, from)
}

func farthestOfMany(rows, from []float64) Far {
	dim := len(from)
	count := len(rows) / dim
	workers := parallel.Workers(count, dim)
	if workers == 1 {
		return farthestIn(rows, from, 0, count, Far{})
	}
	best := make([]Far, workers)
	_ = parallel.Rows(context.Background(), workers, count, dim, func(worker, lo, hi int) { // cannot panic or be cancelled
		best[worker] = farthestIn(rows, from, lo, hi, best[worker])
	})
	for _, far := range best[1:] {
		if best[0].behind(far) || math.IsNaN(far.Distance) {
			best[0] = far
		}
	}
	return best[0]
}

func farthestIn(rows, from []float64, lo, hi int, best Far) Far {
	var buffer [blockRows]float64
	for ; lo < hi; lo += blockRows {
		block := buffer[:min(blockRows, hi-lo)]
		switch largest := kernel.Sums(kernel.Squares, block, rows[lo*len(from):], from); {
		case math.IsNaN(largest):
			return Far{0, largest}
		case largest > best.Distance:
			best = Far{lo + kernel.FirstAbove(block, justBelow(largest)), largest}
		}
	}
	return best
}

// Bounds returns the least and the greatest value in each column.
func (p Points) Bounds() (low, high []float64) {
	dim, count := p.dim, p.Len()
	type share struct{ low, high []float64 }
	shares := make([]share, parallel.Workers(count, 2*dim))
	for worker := range shares {
		shares[worker] = share{slices.Clone(p.At(0)), slices.Clone(p.At(0))}
	}
	_ = parallel.Rows(context.Background(), len(shares), count, 2*dim, func(worker, from, to int) { // cannot panic or be cancelled
		for j := range dim {
			low, high := &shares[worker].low[j], &shares[worker].high[j]
			*low, *high = widened(*low, *high, p.coords[from*dim+j:to*dim], dim)
		}
	})
	low, high = shares[0].low, shares[0].high
	for _, other := range shares {
		for j := range dim { // adding 0 turns -0 into 0, whichever came first
			low[j], high[j] = min(low[j], other.low[j])+0, max(high[j], other.high[j])+0
		}
	}
	return low, high
}

func widened(low, high float64, values []float64, stride int) (float64, float64) {
	for at := 0; at < len(values); at += stride {
		if x := values[at]; x < low {
			low = x
		} else if x > high {
			high = x
		}
	}
	return low, high
}
