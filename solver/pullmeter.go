package solver

import (
	"context"
	"slices"

	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/parallel"
)

// pullMeter measures the pulls of every stride-th point, on all cores. It cuts them into
// the same parts at any number of cores, and adds up the parts in order.
type pullMeter struct {
	space  *metric.Space
	stride int
	count  int
	parts  []pulls
	blocks []pullBlock // one for each worker

	place []float64 // of the last pass
	total pulls
	err   error // once a pass is cancelled, the totals mean nothing
}

const (
	pullBlockRows = 256
	// pullCost is the time of a coordinate, in the units of package parallel.
	pullCost = 8
)

func newPullMeter(space *metric.Space, stride int) *pullMeter {
	count, dim := (space.Len()+stride-1)/stride, space.Dim()
	s := &pullMeter{space: space, stride: stride, count: count, total: pulls{force: make([]float64, dim)}}
	// A part is long enough that adding up the parts costs little, and short enough to share and cancel.
	s.parts = make([]pulls, max(1, count/max(64, 1<<15/dim)))
	for i := range s.parts {
		s.parts[i].force = make([]float64, dim)
	}
	rows := min(count, pullBlockRows, max(1, longPoint*pullBlockRows/dim))
	for range parallel.Workers(count, pullCost*dim) {
		s.blocks = append(s.blocks, pullBlock{
			offsets: make([]float64, rows*dim), squares: make([]float64, rows), springs: make([]float64, rows),
			ones: slices.Repeat([]float64{1}, rows), point: make([]float64, dim, dim+8), // clear of other workers' cache lines
		})
	}
	return s
}

func (s *pullMeter) moveOrigin(i int) { s.space, s.place = s.space.WithOrigin(i), s.place[:0] }

func (s *pullMeter) mean() []float64 {
	sum, point := make([]float64, s.space.Dim()), make([]float64, s.space.Dim())
	for i := range s.count {
		s.space.Point(point, i*s.stride)
		addScaled(sum, 1, point)
	}
	for j := range sum {
		sum[j] /= float64(s.count)
	}
	return sum
}

// measure returns the pulls on a place, which are valid until the next call.
func (s *pullMeter) measure(ctx context.Context, place []float64) *pulls {
	total := &s.total
	if s.err != nil || slices.Equal(place, s.place) {
		return total
	}
	s.place = append(s.place[:0], place...)
	size := (s.count + len(s.parts) - 1) / len(s.parts)
	s.err = parallel.Rows(ctx, len(s.blocks), len(s.parts), size*pullCost*len(place), func(worker, from, to int) {
		block := &s.blocks[worker]
		for i := from; i < to; i++ {
			part, end := s.parts[i].emptied(), min((i+1)*size, s.count)
			for first := i * size; first < end; first += len(block.ones) {
				s.addBlock(&part, block, place, first, min(len(block.ones), end-first))
			}
			s.parts[i] = part
		}
	})
	*total = total.emptied()
	for _, part := range s.parts {
		addScaled(total.force, 1, part.force)
		total.stiffness, total.distance = total.stiffness+part.stiffness, total.distance+part.distance
		total.atOrigin, total.atPlace = total.atOrigin+part.atOrigin, total.atPlace+part.atPlace
		if part.stiffest > total.stiffest {
			total.nearest, total.stiffest = part.nearest, part.stiffest
		}
	}
	return total
}
