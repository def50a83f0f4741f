package analysis

import (
	"context"
	"math"

	"github.com/golang/geo/r3"
	"github.com/golang/geo/s2"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// farSide lists the places that are 89° or more from the mean of all, so that the
// rest fit in a hemisphere. A few wrong signs must not stop the search for them; but
// if over a quarter are there, the places have no middle to be far from.
func farSide(ctx context.Context, places geom.Points) ([]int, error) {
	const reach = geom.EarthRadius * 89 * math.Pi / 180
	mean, err := meanBall(ctx, places, solver.Options{Divergence: geom.GreatCircle{}})
	if err != nil {
		return nil, err
	}
	far := indicesWhere(places.Len(), func(i int) bool { return mean.Distance(places.At(i)) >= reach })
	if len(far) == 0 || 4*len(far) > places.Len() {
		return nil, geom.ErrNoHemisphere
	}
	return far, nil
}

// capChart is Lambert's equal-area projection about a cap's centre: a place keeps its
// bearing, and lies as far out as its chord is long.
type capChart struct {
	center, east, north r3.Vector
	angle               float64 // the cap's radius, in radians
}

func newCapChart(ball geom.Ball) capChart {
	center := unitVector(ball.Center)
	east := center.Ortho()
	return capChart{center, east, center.Cross(east), ball.Radius / geom.EarthRadius}
}

func unitVector(place []float64) r3.Vector {
	return s2.PointFromLatLng(s2.LatLngFromDegrees(place[1], place[0])).Vector
}

func (c capChart) place(dst, place []float64) {
	chord := unitVector(place).Sub(c.center)
	length := chord.Norm() / (2 * math.Sin(c.angle/2))
	sin, cos := math.Sincos(math.Atan2(chord.Dot(c.north), chord.Dot(c.east)))
	dst[0], dst[1] = length*cos, length*sin
}

func (c capChart) radius(length float64) float64 {
	return 2 * geom.EarthRadius * math.Asin(min(length*math.Sin(c.angle/2), 1))
}

// shift allows for the rim's being drawn too thin: it is the rim that fixes the centre.
func (c capChart) shift(length float64) float64 {
	return geom.EarthRadius * min(length*2*math.Tan(c.angle/2), math.Pi)
}
