package metric

import (
	"context"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

// Mean returns the centre with the least mean distance to the points.
func (s *Space) Mean(ctx context.Context) ([]float64, error) {
	mean, err := s.roughMean(ctx)
	// The second round starts close, so it mends what the first lost to rounding.
	for round := 0; round < 2 && err == nil; round++ {
		var step []float64
		if step, err = s.meanOffset(ctx, mean); err != nil {
			break
		}
		if s.Shift(step, mean, step); s.Flat() || s.curved.check(step) == nil {
			mean = step
		} else { // the offsets overflow
			return s.runningMean(ctx, 1)
		}
	}
	return mean, err
}

// roughMean returns a centre amid the points. Offsets from there are small, and so are their errors.
func (s *Space) roughMean(ctx context.Context) ([]float64, error) {
	return s.runningMean(ctx, (s.Len()+31)/32)
}

// runningMean returns the mean of every stride-th point, by a step toward each in turn.
func (s *Space) runningMean(ctx context.Context, stride int) ([]float64, error) {
	mean, point := make([]float64, s.Dim()), make([]float64, s.Dim())
	s.Point(mean, 0)
	s.Constrain(mean)
	for k := 1; k*stride < s.Len() && ctx.Err() == nil; k++ {
		s.Point(point, k*stride)
		s.Toward(mean, mean, point, 1/float64(k+1))
	}
	return mean, ctx.Err()
}

func (s *Space) meanOffset(ctx context.Context, from []float64) ([]float64, error) {
	dim, count := s.Dim(), s.Len()
	mean, point, offset := make([]float64, dim), make([]float64, dim), make([]float64, dim)
	// One worker, so that the sum has one order.
	return mean, parallel.Rows(ctx, 1, count, dim, func(_, first, end int) {
		for i := first; i < end; i++ {
			s.Point(point, i)
			s.Offset(offset, from, point)
			kernel.AddScaled(mean, 1/float64(count), offset)
		}
	})
}
