package metric

import (
	"context"
	"math"

	"github.com/netsim/netsim/internal/parallel"
)

// screen turns a Bregman pass into one dot product a point. For a reference centre
// r, the row of point p is Offset(r, p) and then Distance(r, p). Its product with
// -Conjugate(r, c) and then 1 is Distance(c, p) - Distance(c, r).
//
// That sum can cancel, so it only screens: the safe form decides among the points
// that are within its rounding error of the farthest.
type screen struct {
	reference []float64
	largest   []float64 // magnitude in each column of the rows
}

// makeScreen replaces the scanner's rows with those of a screen.
func (s *Scanner) makeScreen(ctx context.Context) error {
	space := s.space
	reference, err := space.roughMean(ctx)
	if err != nil {
		return err
	}
	dim, width := space.Dim(), space.Dim()+1
	rows := make([]float64, s.count*width)
	largest := make([][]float64, parallel.Workers(s.count, dim*scalarCost))
	for worker := range largest {
		largest[worker] = make([]float64, width, width+8) // a cache line apart
	}
	err = parallel.Rows(ctx, len(largest), s.count, dim*scalarCost, func(worker, from, to int) {
		for i := from; i < to; i++ {
			row, point := rows[i*width:][:width], space.source.At(s.index(i))
			space.Offset(row[:dim], reference, point)
			row[dim] = space.Distance(reference, point)
			raise(largest[worker], row)
		}
	})
	if err != nil {
		return err
	}
	for _, other := range largest[1:] {
		raise(largest[0], other)
	}
	s.screen, s.grid, s.rows, s.width = &screen{reference, largest[0]}, nil, rows, width
	return nil
}

// raise lifts each of largest to the magnitude of the matching value. NaN counts as +Inf.
func raise(largest, values []float64) {
	for j, x := range values {
		if !(math.Abs(x) <= largest[j]) {
			if largest[j] = math.Abs(x); math.IsNaN(x) {
				largest[j] = math.Inf(1)
			}
		}
	}
}

// query returns the vector to multiply the rows by, what to add to a product to
// make it a distance, and a bound on the error of that.
func (c *screen) query(s *Space, center []float64) (vector []float64, base, bound float64) {
	dim := len(center)
	vector = make([]float64, dim+1)
	s.Conjugate(vector[:dim], c.reference, center)
	vector[dim] = -1
	base = s.Distance(center, c.reference)
	magnitude := base
	for j := range vector {
		vector[j] = -vector[j]
		magnitude += math.Abs(vector[j]) * c.largest[j]
	}
	// Each addition rounds once, and each safe form is within 2e-14, or 90 roundings.
	return vector, base, magnitude * float64(2*dim+400) * 0x1p-52
}

// drift bounds how much any point's distance grows when the centre moves.
func (c *screen) drift(s *Space, from, to []float64) float64 {
	before, baseBefore, errorBefore := c.query(s, from)
	after, baseAfter, errorAfter := c.query(s, to)
	drift := baseAfter - baseBefore + 2*(errorBefore+errorAfter)
	for j, largest := range c.largest {
		drift += math.Abs(after[j]-before[j]) * largest
	}
	return drift
}

func (s *Scanner) findScreened(ctx context.Context, count int, floor float64) error {
	vector, base, bound := s.screen.query(s.space, s.center)
	if !(bound < 1e280) {
		return s.run(ctx, pass{method: oneByOne}, count, floor)
	}
	if err := s.run(ctx, pass{method: products, vector: vector}, count, floor-base-bound); err != nil {
		return err
	}
	shortlist := math.Inf(-1)
	for _, far := range s.found {
		shortlist = max(shortlist, far.Distance-2*bound)
	}
	if len(s.found) == count && s.rest >= shortlist { // a contender may have been left out
		err := s.run(ctx, pass{method: shortlisted, vector: vector, shortlist: shortlist}, count, floor)
		s.rest = math.Inf(1)
		return err
	}
	for i, far := range s.found {
		if s.found[i].Distance += base; far.Distance >= shortlist {
			s.found[i].Distance = s.distance(s.index(far.Index))
		}
	}
	s.rest += base
	return nil
}
