package solver

import (
	"slices"

	"github.com/netsim/netsim/internal/metric"
)

// infoPlane makes the Bregman disks of MiniInfoBall: those through one, two or three points.
type infoPlane struct {
	space  *metric.Space
	points metric.Points
}

func (p infoPlane) through(boundary []int) (circumball, bool) {
	first := p.points.At(boundary[0])
	center := slices.Clone(first)
	p.space.Constrain(center)
	switch len(boundary) {
	case 2:
		p.searchGeodesic(center, first, p.points.At(boundary[1]))
	case 3:
		p.searchGeodesic(center, first, p.points.At(boundary[1]))
		if !p.trisect(center, boundary) {
			return circumball{}, false
		}
	}
	radius := 0.0
	for _, i := range boundary {
		radius = max(radius, p.space.Distance(center, p.points.At(i)))
	}
	return circumball{center, radius, func(i int) bool {
		return p.space.Distance(center, p.points.At(i)) > radius*(1+1e-12)
	}}, true
}

// searchGeodesic bisects the geodesic from a to b for the centre that is equally far from both.
func (p infoPlane) searchGeodesic(center, a, b []float64) {
	low, high := slices.Clone(a), slices.Clone(b)
	for range 2200 { // enough to cross the whole range of a float64
		p.space.Toward(center, low, high, 0.5)
		if slices.Equal(center, low) || slices.Equal(center, high) {
			return
		}
		if p.space.Distance(center, a) < p.space.Distance(center, b) {
			copy(low, center)
		} else {
			copy(high, center)
		}
	}
}

// trisect moves the centre to where the bisectors of three points meet. In conjugate
// coordinates they are lines, so one step would do; the later ones mend its rounding.
func (p infoPlane) trisect(center []float64, boundary []int) bool {
	for range 3 {
		var normals [3][2]float64
		var levels [3]float64
		for k, i := range boundary {
			p.space.Offset(normals[k][:], center, p.points.At(i))
			levels[k] = p.space.Distance(center, p.points.At(i))
		}
		a, b, u := normals[1][0]-normals[0][0], normals[1][1]-normals[0][1], levels[1]-levels[0]
		c, d, v := normals[2][0]-normals[0][0], normals[2][1]-normals[0][1], levels[2]-levels[0]
		step := []float64{(u*d - b*v) / (a*d - b*c), (a*v - u*c) / (a*d - b*c)}
		if !p.space.ConjugateShift(step, center, step) {
			return false
		}
		copy(center, step)
	}
	return true
}
