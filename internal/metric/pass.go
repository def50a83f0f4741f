package metric

import (
	"context"
	"errors"
	"math"
	"math/bits"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

// scalarCost is about how many numbers go through a kernel in the time of one logarithm.
const scalarCost = 64

// pass says how one sweep of a scanner's rows gets its distances.
type pass struct {
	method method
	vector []float64
	// shortlist is the product, or the bound, above which a point is worth its safe form.
	shortlist float64
}

type method int

const (
	squares     method = iota // of each row less the vector
	products                  // of each row with the vector
	shortlisted               // the products, and then the safe form for the largest
	bounded                   // the grid's bounds, and then the safe form for those above the floor
	oneByOne                  // the safe form for all
)

// run makes a pass, and leaves the farthest rows in s.found, in no order.
func (s *Scanner) run(ctx context.Context, p pass, count int, floor float64) error {
	cost := s.width
	switch p.method {
	case oneByOne:
		cost *= scalarCost
	case bounded:
		cost *= 4
	}
	best := farthestHeap{heap: s.found[:0], size: count, floor: floor}
	var err error
	if parallel.Small(s.count, cost) {
		err = s.sweep(&p, &best, 0, s.count)
	} else {
		best, err = s.sweepInParallel(ctx, p, best, cost)
	}
	s.found, s.rest = best.heap, best.floor
	return err
}

func (s *Scanner) sweepInParallel(ctx context.Context, p pass, best farthestHeap, cost int) (farthestHeap, error) {
	type share struct {
		farthestHeap
		err error
		_   [64]byte // keeps the workers off each other's cache lines
	}
	shares := make([]share, parallel.Workers(s.count, cost))
	for i := range shares {
		shares[i].farthestHeap = farthestHeap{size: best.size, floor: best.floor}
	}
	err := parallel.Rows(ctx, len(shares), s.count, cost, func(worker, from, to int) {
		if own := &shares[worker]; own.err == nil {
			own.err = s.sweep(&p, &own.farthestHeap, from, to)
		}
	})
	for i := range shares {
		for _, far := range shares[i].heap {
			best.offer(far)
		}
		if err == nil || errors.Is(shares[i].err, ErrNotANumber) {
			err = shares[i].err
		}
	}
	return best, err
}

// sweep offers the farthestHeap those of a range of rows that are above its floor.
func (s *Scanner) sweep(p *pass, best *farthestHeap, from, to int) error {
	var buffer [blockRows]float64
	for ; from < to; from += blockRows {
		block := buffer[:min(blockRows, to-from)]
		largest := s.measure(p, block, from)
		switch {
		case math.IsNaN(largest):
			return ErrNotANumber
		case largest <= best.floor:
			continue
		case best.size == 1:
			best.offer(Far{from + kernel.FirstAbove(block, justBelow(largest)), largest})
			continue
		}
		var marks [blockRows / 64]uint64
		kernel.MarkAbove(marks[:], block, best.floor)
		for at, word := range marks {
			for ; word != 0; word &= word - 1 {
				i := 64*at + bits.TrailingZeros64(word)
				best.offer(Far{from + i, block[i]})
			}
		}
	}
	return nil
}

// measure fills a block with the distances of the rows that start at from, and
// returns the largest.
func (s *Scanner) measure(p *pass, block []float64, from int) float64 {
	switch p.method {
	case squares:
		return s.sums(kernel.Squares, block, from, p.vector)
	case products:
		return s.sums(kernel.Products, block, from, p.vector)
	case shortlisted:
		s.sums(kernel.Products, block, from, p.vector)
	case bounded:
		s.grid.bound(s.space, block, s.rows[from*s.width:], s.center)
		// The bounds that stay in the block are below the floor.
		largest := math.Inf(-1)
		for i := kernel.FirstAbove(block, p.shortlist); i < len(block); i += 1 + kernel.FirstAbove(block[i+1:], p.shortlist) {
			block[i] = s.distance(from + i)
			largest = max(largest, block[i])
		}
		return largest
	}
	largest := math.Inf(-1)
	for i := range block {
		if p.method == shortlisted && block[i] < p.shortlist {
			block[i] = math.Inf(-1)
			continue
		}
		block[i] = s.distance(s.index(from + i))
		largest = max(largest, block[i])
	}
	return largest
}

func (s *Scanner) sums(term kernel.Term, block []float64, from int, vector []float64) float64 {
	if !s.scattered {
		return kernel.Sums(term, block, s.rows[from*s.width:], vector)
	}
	largest := math.Inf(-1)
	for i := range block {
		block[i] = kernel.Sum(term, s.parent.row(s.members[from+i]), vector)
		largest = max(largest, block[i])
	}
	return largest
}
