package metric

import (
	"slices"

	"github.com/netsim/netsim/internal/kernel"
)

// Certificate works out, by the safe forms alone, the lower bound that weights on some
// points prove: their weighted mean distance from their weighted mean. It trusts nothing
// that a solver believes. The zero value is ready, and keeps its memory between uses.
type Certificate struct {
	vectors []float64
}

// Contacts gives the working coordinates of numbered points, as [Space.Contact] does.
type Contacts interface {
	Contact(dst []float64, i int, center []float64)
}

// LowerBound returns the bound, and the weighted mean, which is valid until the next call.
func (c *Certificate) LowerBound(s *Space, points Contacts, ids []int, weights []float64) (bound float64, mean []float64) {
	dim := s.Dim()
	c.vectors = slices.Grow(c.vectors[:0], 4*dim)[:4*dim]
	mean, point, offset, step := c.vectors[:dim], c.vectors[dim:2*dim], c.vectors[2*dim:3*dim], c.vectors[3*dim:]
	points.Contact(mean, ids[0], nil)
	s.Constrain(mean)
	total := weights[0]
	for k := 1; k < len(ids); k++ {
		points.Contact(point, ids[k], nil)
		if weight := weights[k]; weight <= total {
			s.Toward(mean, mean, point, weight/(total+weight))
		} else { // a share of nearly 1 would lose the lighter side
			s.Toward(mean, point, mean, total/(total+weight))
		}
		total += weights[k]
	}
	for round := 0; ; round++ {
		bound = 0
		clear(step)
		for k, id := range ids {
			points.Contact(point, id, nil)
			s.Offset(offset, mean, point)
			kernel.AddScaled(step, weights[k]/total, offset)
			bound += weights[k] / total * s.Distance(mean, point)
		}
		// The mean of the offsets mends what was rounded on the way.
		s.Shift(point, mean, step)
		if round == 2 || s.Flat() || s.curved.form.check(point) != nil || !(s.Distance(mean, point) > 1e-15*bound) {
			break
		}
		copy(mean, point)
	}
	// The mean is rounded, which makes the sum too large by its distance from the true one.
	if !s.Flat() {
		metric, err := s.Metric(mean)
		if err != nil {
			return 0, mean
		}
		metric(step)
	}
	if bound -= kernel.Dot(step, step); !(bound > 0) {
		return 0, mean
	}
	return bound, mean
}
