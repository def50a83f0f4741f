package analysis

import (
	"slices"

	"github.com/netsim/netsim/geom"
)

// pile is a copy of the points from which rows can be taken without moving the rest.
type pile struct {
	dim    int
	coords []float64
	ids    []int // each row's index among the caller's points
}

func newPile(points geom.Points) *pile {
	ids := make([]int, points.Len())
	for i := range ids {
		ids[i] = i
	}
	return &pile{dim: points.Dim(), coords: slices.Clone(points.Coords()), ids: ids}
}

func (p *pile) len() int { return len(p.ids) }

// remove fills the given rows, which must rise, from the end, and returns their ids.
func (p *pile) remove(rows []int) (ids []int) {
	for _, row := range slices.Backward(rows) {
		ids = append(ids, p.ids[row])
		last := p.len() - 1
		p.ids[row] = p.ids[last]
		copy(p.coords[row*p.dim:], p.coords[last*p.dim:])
		p.ids, p.coords = p.ids[:last], p.coords[:last*p.dim]
	}
	slices.Sort(ids)
	return ids
}

// renumber returns a ball of the pile with its support given by ids.
func (p *pile) renumber(ball geom.Ball) geom.Ball {
	support, weights := make([]int, len(ball.Support)), make([]float64, len(ball.Weights))
	for k, row := range ball.Support {
		support[k] = p.ids[row]
	}
	slices.Sort(support)
	for k, weight := range ball.Weights {
		at, _ := slices.BinarySearch(support, p.ids[ball.Support[k]])
		weights[at] = weight
	}
	ball.Support, ball.Weights = support, weights
	return ball
}
