package analysis

import (
	"math"

	"github.com/golang/geo/r3"

	"github.com/netsim/netsim/geom"
)

// A projection maps a fitted ball onto the unit ball, so that a uniform sample stays uniform.
type projection interface {
	place(dst, point []float64)
	// radius and shift convert a radius about the origin, and a small move of the origin,
	// back to the caller's unit.
	radius(length float64) float64
	shift(length float64) float64
}

func project(center []float64, radius float64, onEarth bool) projection {
	if !onEarth {
		return flatProjection{center, radius}
	}
	up := unitVector(center)
	east := unitVector([]float64{center[0] + 90, 0})
	return capProjection{up, east, up.Cross(east), min(radius/geom.EarthRadius, math.Pi)}
}

type flatProjection struct {
	center []float64
	unit   float64
}

func (f flatProjection) place(dst, point []float64) {
	for j, x := range point {
		dst[j] = (x - f.center[j]) / f.unit
	}
}

func (f flatProjection) radius(length float64) float64 { return length * f.unit }
func (f flatProjection) shift(length float64) float64  { return length * f.unit }

// capProjection is Lambert's equal-area projection about a cap's centre: a place keeps its
// bearing, and lies as far out as its chord is long.
type capProjection struct {
	center, east, north r3.Vector
	angle               float64 // the cap's radius, in radians
}

func (c capProjection) place(dst, place []float64) {
	chord := unitVector(place).Sub(c.center)
	length := chord.Norm() / (2 * math.Sin(c.angle/2))
	sin, cos := math.Sincos(math.Atan2(chord.Dot(c.north), chord.Dot(c.east)))
	dst[0], dst[1] = length*cos, length*sin
}

func (c capProjection) radius(length float64) float64 {
	return 2 * geom.EarthRadius * math.Asin(min(length*math.Sin(c.angle/2), 1))
}

// shift allows for the rim's being drawn too thin: it is the rim that fixes the centre.
func (c capProjection) shift(length float64) float64 {
	return geom.EarthRadius * min(length*2*math.Tan(c.angle/2), math.Pi)
}
