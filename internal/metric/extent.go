package metric

import (
	"context"
	"math"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

// blockRows is how many distances a pass holds at a time: few enough for the stack.
const blockRows = 512

// mostRemote returns the first of the rows that are farthest from a point, with its
// squared distance. That is NaN if any is not finite.
func mostRemote(rows, from []float64) Far {
	dim := len(from)
	if dim == 2 && len(rows) <= 2*kernel.FewRows {
		index, square := kernel.FarthestInPlane(rows, from[0], from[1])
		return Far{index, square}
	}
	count := len(rows) / dim
	workers := parallel.Workers(count, dim)
	if workers == 1 {
		return mostRemoteIn(rows, from, 0, count, Far{})
	}
	best := make([]Far, workers)
	_ = parallel.Rows(context.Background(), workers, count, dim, func(worker, lo, hi int) { // cannot panic or be cancelled
		best[worker] = mostRemoteIn(rows, from, lo, hi, best[worker])
	})
	for _, far := range best[1:] {
		if best[0].behind(far) || math.IsNaN(far.Distance) {
			best[0] = far
		}
	}
	return best[0]
}

func mostRemoteIn(rows, from []float64, lo, hi int, best Far) Far {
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
