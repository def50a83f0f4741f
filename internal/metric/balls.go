package metric

import (
	"fmt"
	"math"
	"slices"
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

// radius returns the working radius of ball i.
func (s *Space) radius(i int) float64 { return max(s.radii[i]-s.margin, 0) * s.frame.scale }

// reachAround adds the radius of ball i to a working distance from its centre.
func (s *Space) reachAround(i int, distance float64) float64 {
	reach := math.Sqrt(distance) + s.radius(i)
	return reach * reach
}

// Contact sets dst to the working coordinates of point i or, in a space of balls,
// of the point of ball i that is farthest from w.
func (s *Space) Contact(dst []float64, i int, w []float64) {
	s.Point(dst, i)
	if s.radii == nil {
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
