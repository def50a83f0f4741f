package metric

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/netsim/netsim/internal/kernel"
)

// WithRadii returns the space of balls about the points. The distance to a ball is
// that to its farthest point.
func (s *Space) WithRadii(radii []float64) (*Space, error) {
	s, centers := new(*s), s.source
	if len(radii) != centers.Len() {
		return nil, fmt.Errorf("there are %d radii for %d centres", len(radii), centers.Len())
	}
	for i, radius := range radii {
		if radius < 0 || !isFinite(radius) {
			return nil, &PointError{i, -1, fmt.Sprintf("the radius %v is not a finite number of at least 0", radius)}
		}
	}
	s.radii = radii
	if s.unit == metres {
		if slices.Max(radii) >= EarthRadius*math.Pi/2 {
			return nil, &PointError{floats.MaxIdx(radii), -1, fmt.Sprintf("the radius %v m reaches over half the Earth", slices.Max(radii))}
		}
		centers.halfExtent = max(centers.halfExtent, slices.Max(radii)/EarthRadius/2)
		return s, s.flatten(centers)
	}
	// Taking one length from every radius moves no centre, so long as the largest ball
	// still has all the centres well inside. It keeps huge balls from looking like one.
	largest, enough := slices.Max(radii), 5*centers.halfExtent
	if !isOrdinary(centers.halfExtent) {
		enough *= math.Sqrt(float64(centers.dim))
	}
	if enough > 0 { // concentric balls would all become one point, and lose which is the largest
		s.margin = max(largest-enough, 0)
	}
	centers.halfExtent = max(centers.halfExtent, (largest-s.margin)/2)
	return s, s.flatten(centers)
}

// HasRadii reports whether it is a space of balls.
func (s *Space) HasRadii() bool { return s.radii != nil }

// radius returns the working radius of ball i.
func (s *Space) radius(i int) float64 { return max(s.radii[i]-s.margin, 0) * s.frame.scale }

// distanceToBall returns the working distance of ball i from an embedded centre.
func (s *Space) distanceToBall(center []float64, i int) float64 {
	if s.unit == metres {
		var w, contact [3]float64
		s.frame.enter(w[:], center)
		s.Point(contact[:], i)
		s.moveToRim(contact[:], i, w[:])
		return kernel.Sum(kernel.Squares, contact[:], w[:])
	}
	reach := math.Sqrt(s.between(center, s.source.At(i))) + s.radius(i)
	return reach * reach
}

// moveToRim moves the working point of place i to the point of its cap's rim that is farthest from w.
func (s *Space) moveToRim(point []float64, i int, w []float64) {
	place := s.source.At(i)
	up, away := r3.Vec{X: place[0], Y: place[1], Z: place[2]}, r3.Vec{X: point[0] - w[0], Y: point[1] - w[1], Z: point[2] - w[2]}
	across := r3.Cross(up, away)
	if !(r3.Norm2(across) > 1e-24*r3.Norm2(away)+1e-200) { // w is under the place, so every bearing is as far
		if across = r3.Cross(up, r3.Vec{Z: 1}); r3.Norm2(across) < 0.5 {
			across = r3.Cross(up, r3.Vec{X: 1})
		}
	}
	sin, cos := math.Sincos(s.radii[i] / EarthRadius / 2)
	step := r3.Scale(2*sin*s.frame.scale, r3.Sub(r3.Scale(cos, r3.Unit(r3.Cross(across, up))), r3.Scale(sin, up)))
	point[0], point[1], point[2] = point[0]+step.X, point[1]+step.Y, point[2]+step.Z
}

// Contact sets dst to the working coordinates of point i or, in a space of balls,
// of the point of ball i that is farthest from w.
func (s *Space) Contact(dst []float64, i int, w []float64) {
	s.Point(dst, i)
	if s.radii == nil {
		return
	}
	if s.unit == metres {
		s.moveToRim(dst, i, w)
		return
	}
	radius, apart := s.radius(i), math.Sqrt(s.Distance(w, dst))
	if !isOrdinary(apart) {
		dst[0] += radius
		return
	}
	for j := range dst {
		dst[j] += (dst[j] - w[j]) * (radius / apart)
	}
}
