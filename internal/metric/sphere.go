package metric

import "math"

// Places and directions are unit vectors. The smallest cap around them is cut from the
// sphere by their smallest ball, whose centre lies under that of the cap.

func (s *Space) spherical() bool { return s.unit == metres || s.unit == versine }

// capRadius returns the radius, in the caller's unit, of the cap whose rim is a circle of the given radius.
func (s *Space) capRadius(rim float64) float64 {
	if rim = min(rim, 1); s.unit == metres {
		return EarthRadius * math.Asin(rim)
	}
	return rim * rim / (1 + math.Sqrt((1-rim)*(1+rim)))
}

// height returns how far w is from the centre of the sphere.
func (s *Space) height(w []float64) float64 {
	square := 0.0
	for j, origin := range s.frame.origin {
		x := origin + w[j]/s.frame.scale
		square += float64(x * x)
	}
	return math.Sqrt(square)
}

// reachOnSurface returns the distance, in the caller's unit, from the point above w to
// one at the given working distance from w. At height h, distance² = (1 - h)² + h·chord².
func (s *Space) reachOnSurface(w []float64, distance float64) float64 {
	height := s.height(w)
	if height == 0 {
		return s.unit.of(4, 1)
	}
	return s.unit.of(min(max(distance/s.frame.scale/s.frame.scale-(1-height)*(1-height), 0)/height, 4), 1)
}

// CheckCenter returns [ErrNoHemisphere] or [ErrNoCone] if w, the centre of the smallest
// ball, is the sphere's own (on the Earth, to 6 mm), and so lies under no point of it.
func (s *Space) CheckCenter(w []float64) error {
	switch {
	case !s.spherical() || s.height(w) >= 1e-9:
		return nil
	case s.unit == metres:
		return ErrNoHemisphere
	}
	return ErrNoCone
}

// Embedded returns the points after their embedding: on a sphere, as unit vectors.
func (s *Space) Embedded() Points { return s.source }

// Enter sets w to the working coordinates of an embedded point.
func (s *Space) Enter(w, embedded []float64) { s.enter(w, embedded) }
