package metric

import (
	"fmt"
	"math"

	"github.com/netsim/netsim/internal/kernel"
)

// EarthRadius is the Earth's mean radius in metres (IUGG).
const EarthRadius = 6_371_008.8

// GreatCircle returns the ruler of places on the Earth.
func GreatCircle() Ruler { return Ruler{embedding: globe{}, unit: metres, dim: 2} }

// globe embeds places as unit vectors.
type globe struct{}

func (globe) check(place []float64) *PointError {
	switch {
	case math.Abs(place[0]) > 360:
		return &PointError{Column: 0, Reason: fmt.Sprintf("%v is not a longitude (-360 to 360 degrees)", place[0])}
	case math.Abs(place[1]) > 90:
		return &PointError{Column: 1, Reason: fmt.Sprintf("%v is not a latitude (-90 to 90 degrees)", place[1])}
	}
	return nil
}

const degree = math.Pi / 180

func (globe) dim(int) int { return 3 }

func (g globe) squaredDistance(a, b []float64) float64 {
	var u, v [3]float64
	g.embed(u[:], a, 2)
	g.embed(v[:], b, 2)
	return kernel.Sum(kernel.Squares, u[:], v[:])
}

func (globe) embed(dst, places []float64, _ int) {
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
