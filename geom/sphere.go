package geom

import (
	"context"
	"fmt"
	"math"

	"github.com/netsim/netsim/geom/internal/parallel"
)

// EarthRadius is the Earth's mean radius in metres (IUGG).
const EarthRadius = 6_371_008.8

// GreatCircle is the distance in metres over a spherical Earth, between places
// given as longitude and latitude in degrees. Its balls are caps. The places must
// fit inside a hemisphere.
//
// The smallest cap is cut from the sphere by the smallest ball around the places'
// unit vectors, so it is found in Euclidean space, and measured by chords.
type GreatCircle struct{}

func (GreatCircle) String() string { return "great-circle" }

func (GreatCircle) bind(ctx context.Context, s *Space) error {
	if s.input.dim != 2 {
		return fmt.Errorf("places need 2 columns, longitude and latitude, and the points have %d", s.input.dim)
	}
	if err := s.checkEvery(checkPlace); err != nil {
		return err
	}
	return s.embed(ctx, globe{}, metres)
}

func checkPlace(place []float64) *PointError {
	switch {
	case math.Abs(place[0]) > 360:
		return &PointError{Column: 0, Reason: fmt.Sprintf("%v is not a longitude (-360 to 360 degrees)", place[0])}
	case math.Abs(place[1]) > 90:
		return &PointError{Column: 1, Reason: fmt.Sprintf("%v is not a latitude (-90 to 90 degrees)", place[1])}
	}
	return nil
}

// embed makes s the Euclidean space of the points' images.
func (s *Space) embed(ctx context.Context, e embedding, unit unit) error {
	count, in, out := s.Len(), s.input.dim, e.dim()
	images := make([]float64, count*out)
	cost := scalarCost + in*out
	err := parallel.Rows(ctx, parallel.Workers(count, cost), count, cost, func(_, from, to int) {
		e.embed(images[from*out:to*out], s.input.coords[from*in:to*in])
	})
	if err != nil {
		return err
	}
	source, err := NewPoints(out, images)
	if err != nil {
		return ErrOverflow
	}
	s.embedding = e
	return s.flatten(source, unit)
}

// globe embeds places as unit vectors.
type globe struct{}

const degree = math.Pi / 180

func (globe) dim() int { return 3 }

func (globe) embed(dst, places []float64) {
	for ; len(places) > 0; dst, places = dst[3:], places[2:] {
		sinLon, cosLon := sinCosDegrees(places[0])
		sinLat, cosLat := sinCosDegrees(places[1])
		dst[0], dst[1], dst[2] = cosLat*cosLon, cosLat*sinLon, sinLat
	}
}

// sinCosDegrees is exact at right angles, so that a pole, or a place on the
// antimeridian, is one point however it is written.
func sinCosDegrees(angle float64) (sin, cos float64) {
	quarters := math.RoundToEven(angle / 90)
	sin, cos = math.Sincos((angle - 90*quarters) * degree)
	for range int(quarters) & 3 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// restore returns the place above a point inside the Earth.
func (globe) restore(dst, v []float64) {
	dst[0] = math.Atan2(v[1], v[0]) / degree
	dst[1] = math.Atan2(v[2], math.Hypot(v[0], v[1])) / degree
}

// arc returns the metres over the surface that a chord of the unit sphere spans.
func arc(chord float64) float64 { return 2 * EarthRadius * math.Asin(min(chord/2, 1)) }

// capRadius returns the radius in metres of the cap whose rim has the given radius
// on the unit sphere.
func capRadius(rim float64) float64 { return EarthRadius * math.Asin(min(rim, 1)) }

// height returns how far w is from the centre of the unit sphere.
func (s *Space) height(w []float64) float64 {
	var v [3]float64
	s.frame.leave(v[:], w)
	return math.Sqrt(v[0]*v[0] + v[1]*v[1] + v[2]*v[2])
}

// reachOnSurface returns the metres from the place above w to a place at the given
// working distance from w. At height h, distance² = (1 - h)² + h·chord².
func (s *Space) reachOnSurface(w []float64, distance float64) float64 {
	height := s.height(w)
	if height == 0 {
		return arc(2)
	}
	return arc(math.Sqrt(max(distance/s.frame.scale/s.frame.scale-(1-height)*(1-height), 0) / height))
}

// CheckCenter returns [ErrNoHemisphere] if w, the centre of the smallest ball, is
// the Earth's own (to 6 mm), and so lies under no place. In other spaces it returns nil.
func (s *Space) CheckCenter(w []float64) error {
	if s.unit == metres && s.height(w) < 1e-9 {
		return ErrNoHemisphere
	}
	return nil
}
