package solver

import (
	"math"

	"github.com/netsim/netsim/internal/kernel"
)

// From this dimension on, a point fills the vectors by itself. Shorter ones go by columns.
const longPoint = 16

// pulls is what one pass tells of the sum of the distances from a place. Each point
// pulls with a force of 1, as if by a spring whose stiffness is 1 over its distance.
// Points at the origin, or at the place itself, are counted and do not pull.
type pulls struct {
	force     []float64
	stiffness float64
	distance  float64 // summed over the points that pull
	atOrigin  float64
	atPlace   float64
	// The nearest point, if it is nearer than the origin, and its spring's stiffness.
	nearest  int
	stiffest float64
}

func (p *pulls) emptied() pulls {
	clear(p.force)
	return pulls{force: p.force}
}

// pullBlock is room for a few points.
type pullBlock struct{ offsets, squares, springs, ones, point []float64 }

// addBlock adds the pulls of count points of the sample, from the first.
func (s *pullMeter) addBlock(p *pulls, b *pullBlock, place []float64, first, count int) {
	dim := len(place)
	offsets, squares, springs := b.offsets[:count*dim], b.squares[:count], b.springs[:count]
	if dim < longPoint {
		s.space.Columns(offsets, squares, place, first*s.stride, s.stride)
	} else {
		for i := range count {
			offset := offsets[i*dim:][:dim]
			s.space.Point(offset, (first+i)*s.stride)
			addScaled(offset, -1, place)
			squares[i] = dot(offset, offset)
		}
	}
	kernel.InverseRoots(springs, squares)
	s.sortOutNear(p, b, springs, place, first)
	p.stiffness += kernel.Dot(springs, b.ones)
	p.distance += kernel.Dot(springs, squares)
	if dim < longPoint {
		for j := range dim {
			p.force[j] += kernel.Dot(springs, offsets[j*count:][:count])
		}
		return
	}
	for i, spring := range springs {
		addScaled(p.force, spring, offsets[i*dim:][:dim])
	}
}

// sortOutNear looks at the few points that are as near as the origin, and cuts the springs
// of those that are only counted.
func (s *pullMeter) sortOutNear(p *pulls, b *pullBlock, springs, place []float64, first int) {
	origin := min(1/math.Sqrt(dot(place, place)), math.MaxFloat64)
	floor := justInside(origin)
	for i := kernel.FirstAbove(springs, floor); i < len(springs); i += 1 + kernel.FirstAbove(springs[i+1:], floor) {
		id, spring := (first+i)*s.stride, springs[i]
		if justInside(min(spring, math.MaxFloat64)) <= origin { // no nearer, but for rounding
			if s.space.Point(b.point, id); dot(b.point, b.point) == 0 || math.IsInf(spring, 1) {
				p.atOrigin, springs[i] = p.atOrigin+1, 0
			}
			continue
		}
		if spring > p.stiffest {
			p.nearest, p.stiffest = id, spring
		}
		if math.IsInf(spring, 1) {
			p.atPlace, springs[i] = p.atPlace+1, 0
		}
	}
}
