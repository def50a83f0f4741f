package metric

import (
	"context"
	"slices"

	"github.com/netsim/netsim/internal/parallel"
)

// embedding maps points to a Euclidean space, and back.
type embedding interface {
	// check returns the fault of a point that has no image, with no row set.
	check(point []float64) *PointError
	// dim returns the dimension of the images, given that of the points.
	dim(given int) int
	// embed maps whole rows of the given dimension.
	embed(dst, rows []float64, dim int)
	restore(dst, embedded []float64)
	// squaredDistance is that between the images of two points.
	squaredDistance(a, b []float64) float64
}

// embed makes s the Euclidean space of the points' images.
func (s *Space) embed(ctx context.Context) error {
	count, in, out := s.Len(), s.input.dim, s.embedding.dim(s.input.dim)
	cost := scalarCost + 4*in
	if w, ok := s.embedding.(*whitening); ok {
		s.embedding, cost = &whitening{slices.Clone(s.input.At(0)), w.root}, scalarCost+in*out
	}
	images := make([]float64, count*out)
	e, coords := s.embedding, s.input.coords
	err := parallel.Rows(ctx, parallel.Workers(count, cost), count, cost, func(_, from, to int) {
		e.embed(images[from*out:to*out], coords[from*in:to*in], in)
	})
	if err != nil {
		return err
	}
	source, err := NewPoints(out, images)
	if err != nil {
		return ErrOverflow
	}
	return s.flatten(source)
}

// embedded returns a point of the caller's as a pass sees it.
func (s *Space) embedded(point []float64) []float64 {
	if s.onSimplex() {
		return onSimplex(point, len(point))
	}
	if s.embedding == nil {
		return point
	}
	embedded := make([]float64, s.Dim())
	s.embedding.embed(embedded, point, len(point))
	return embedded
}
