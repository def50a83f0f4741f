package scene

import (
	"fmt"
	"math"
	"strconv"

	"github.com/netsim/netsim/geom"
)

const degree = math.Pi / 180

// Azimuthal is the azimuthal equidistant map about a place. It has no seam at the
// antimeridian or at a pole, and a cap about that place is a true circle on it.
type Azimuthal struct {
	lon, sinLat, cosLat float64
	radius              float64 // of the Earth, in the map's unit
}

// NewAzimuthal returns the map about a longitude and latitude.
func NewAzimuthal(place []float64, metresPerUnit float64) Azimuthal {
	sin, cos := math.Sincos(place[1] * degree)
	return Azimuthal{place[0], sin, cos, geom.EarthRadius / metresPerUnit}
}

func (v *View) chooseMap() {
	unit, metres := "km", 1000.0
	if v.ball.Radius < 2000 {
		unit, metres = "m", 1
	}
	v.Unit, v.UnitSize = unit, metres
	v.earth, v.EqualAspect = NewAzimuthal(v.ball.Center, metres), true
	v.XLabel, v.YLabel = unit+" east of the centre", unit+" north of the centre"
	if math.Abs(v.ball.Center[1])+v.ball.Radius/geom.EarthRadius/degree > 90 {
		v.XLabel, v.YLabel = unit, unit // east and north turn right round the pole
	}
	v.Caption = fmt.Sprintf("Azimuthal equidistant map about %s, %s",
		bearing(v.ball.Center[1], 5, "N", "S"), bearing(wrap(v.ball.Center[0]), 5, "E", "W"))
}

// wrap returns a longitude between -180 and 180.
func wrap(lon float64) float64 { return math.Remainder(lon, 360) }

// Project returns where a longitude and latitude are on the map.
func (a Azimuthal) Project(place []float64) Point {
	sinLon, cosLon := math.Sincos(wrap(place[0]-a.lon) * degree)
	sinLat, cosLat := math.Sincos(place[1] * degree)
	east, north := cosLat*sinLon, a.cosLat*sinLat-a.sinLat*cosLat*cosLon
	aside := math.Hypot(east, north)
	distance := a.radius * math.Atan2(aside, a.sinLat*sinLat+a.cosLat*cosLat*cosLon)
	if aside == 0 {
		return Point{0, distance}
	}
	return Point{east / aside * distance, north / aside * distance}
}

// Place returns the longitude and latitude of a point of the map. The longitude is
// within 180 degrees of the map's own.
func (a Azimuthal) Place(p Point) Point {
	aside, up := math.Sincos(math.Hypot(p[0], p[1]) / a.radius)
	east, north := math.Sincos(math.Atan2(p[0], p[1]))
	x, y, z := up*a.cosLat-aside*north*a.sinLat, aside*east, up*a.sinLat+aside*north*a.cosLat
	return Point{a.lon + math.Atan2(y, x)/degree, math.Atan2(z, math.Hypot(x, y)) / degree}
}

// outline returns the picture of the cap about any place. A NaN breaks it where it
// passes the far side of the Earth, and so leaps across the map.
func (a Azimuthal) outline(center []float64, metres float64) (path Path) {
	local := NewAzimuthal(center, 1)
	for i, p := range Circle(Point{}, metres) {
		place := local.Place(p)
		if p = a.Project(place[:]); i > 0 && math.Hypot(p[0]-path[len(path)-1][0], p[1]-path[len(path)-1][1]) > a.radius {
			path = append(path, Point{math.NaN()})
		}
		path = append(path, p)
	}
	return path
}

// bearing writes a latitude or a longitude, to at most the given decimals.
func bearing(degrees float64, decimals int, positive, negative string) string {
	scale := math.Pow10(decimals)
	size := math.Round(math.Abs(degrees)*scale) / scale
	switch {
	case size == 0 || size == 180:
		positive = ""
	case degrees < 0:
		positive = negative
	}
	return strconv.FormatFloat(size, 'f', -1, 64) + "°" + positive
}

// GridLine is a meridian or a parallel.
type GridLine struct {
	Label string
	Path  Path
}

// Graticule returns a few meridians and parallels that cross a box of a Map, and nil
// in another view.
func (v *View) Graticule(box Box) (lines []GridLine) {
	if v.Kind != Map {
		return nil
	}
	const samples = 64
	var border Path
	corners := box.Corners()
	for i := range 4 * samples {
		border = append(border, v.earth.Place(between(corners[i/samples], corners[i/samples+1], float64(i%samples)/samples)))
	}
	span := Bounds(border)
	for _, pole := range []float64{-90, 90} {
		if box.Contains(v.earth.Project([]float64{0, pole})) {
			span = Bounds(span.Corners(), Path{{v.earth.lon, pole}})
			span.Min[0], span.Max[0] = -179.9, 180.1
		}
	}
	names := [2][2]string{{"E", "W"}, {"N", "S"}}
	for j, name := range names {
		step := degreeStep(span.Max[j] - span.Min[j])
		for k := math.Ceil(span.Min[j] / step); k*step <= span.Max[j]; k++ {
			line := GridLine{Label: bearing(wrap(k*step), 9, name[0], name[1])}
			for i := range 2*samples + 1 {
				place := between(span.Min, span.Max, float64(i)/(2*samples))
				place[j] = k * step
				// The far side of the Earth is stretched round the map's rim.
				if p := v.earth.Project(place[:]); math.Hypot(p[0], p[1]) < 2.8*v.earth.radius {
					line.Path = append(line.Path, p)
				} else if line.Path != nil {
					lines, line.Path = append(lines, line), nil
				}
			}
			if line.Path != nil && (j == 0 || math.Abs(k*step) < 90) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func degreeStep(span float64) float64 {
	if span > 100 {
		return 30
	}
	return RoundStep(max(span/6, 1e-9))
}

// RoundStep returns the least of 1, 2, 5, 10, 20 and so on, or of their tenths and
// hundredths, that is at least the given size.
func RoundStep(size float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(size))))
	for _, digit := range []float64{1, 2, 5} {
		if digit*power >= size {
			return digit * power
		}
	}
	return 10 * power
}
