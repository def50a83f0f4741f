package scene

import (
	"errors"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"

	"github.com/netsim/netsim/geom"
)

// GeoJSON returns a cap as an RFC 7946 FeatureCollection. Each feature's "role" is
// "center", "site" (a limiting site, with its "row" and "label") or "outline". The
// outline holds the whole cap, whether its edges are read as great circles or as
// straight lines of longitude and latitude.
func GeoJSON(subject Subject, ball geom.Ball) ([]byte, error) {
	if subject.Kind() != Map || len(ball.Center) != 2 {
		return nil, errors.New("GeoJSON needs longitude and latitude")
	}
	collection := geojson.NewFeatureCollection()
	add := func(geometry orb.Geometry, properties geojson.Properties) {
		collection.Append(&geojson.Feature{Type: "Feature", Geometry: geometry, Properties: properties})
	}
	place := func(p []float64) orb.Point { return orb.Point{wrap(p[0]), p[1]} }
	// The outline comes first, so that viewers draw the points over it.
	add(capGeometry(ball.Center, ball.Radius), geojson.Properties{"role": "outline", "radius": ball.Radius})
	add(place(ball.Center), geojson.Properties{"role": "center", "radius": ball.Radius})
	for _, i := range ball.Support {
		add(place(subject.Points.At(i)), geojson.Properties{"role": "site", "row": subject.RowOf(i), "label": subject.LabelOf(i)})
	}
	return collection.MarshalJSON()
}

// capMargin is how far a cap's outline lies outside it, as a share of the radius.
// A great circle between two of capSteps corners cuts in by 0.38 of that.
const capMargin, capSteps = 2e-4, 256

// capOutline returns longitudes and latitudes that go anticlockwise round a cap, just
// outside it. The longitudes never jump, so they may pass ±180. The path is closed,
// unless it goes round a pole: then it ends 360 degrees from its start.
func capOutline(center []float64, radiusMetres float64) [][2]float64 {
	local := NewAzimuthal([]float64{wrap(center[0]), center[1]}, 1)
	// The outline must not pass through a pole, where longitude means nothing.
	margin := max(capMargin*radiusMetres, 1e-3)
	reach := radiusMetres + margin
	for _, toPole := range []float64{90 - math.Abs(center[1]), 90 + math.Abs(center[1])} {
		if toPole *= degree * geom.EarthRadius; math.Abs(toPole-reach) < margin/2 {
			reach = toPole + margin/2
		}
	}
	at := func(turn float64, last Point) Point {
		sin, cos := math.Sincos(2 * math.Pi * turn)
		p := local.Place(Point{reach * cos, reach * sin})
		p[0] += 360 * math.Round((last[0]-p[0])/360)
		return p
	}
	path := Path{at(0, Point{local.lon})}
	var extend func(from, to float64)
	extend = func(from, to float64) {
		last := path[len(path)-1]
		next := at(to, last)
		middle := between(last, next, 0.5)
		mapped := local.Project(middle[:])
		strays := math.Abs(math.Hypot(mapped[0], mapped[1])-reach) > margin/2 || math.Abs(next[0]-last[0]) > 10
		if strays && to-from > 1e-9 {
			extend(from, (from+to)/2)
			extend((from+to)/2, to)
			return
		}
		path = append(path, next)
	}
	for i := range capSteps {
		extend(float64(i)/capSteps, float64(i+1)/capSteps)
	}
	first, last := path[0], &path[len(path)-1]
	*last = Point{first[0] + 360*math.Round((last[0]-first[0])/360), first[1]}
	return path
}

// capGeometry cuts a cap's outline at the antimeridian, and closes it over a pole.
func capGeometry(center []float64, radius float64) orb.Geometry {
	world := Box{Point{-180, -90}, Point{180, 90}}.Corners()
	if radius*(1+2*capMargin) >= math.Pi*geom.EarthRadius {
		return orb.Polygon{toRing(world)}
	}
	outline := capOutline(center, radius)
	turn := 360 * math.Round((outline[len(outline)-1][0]-outline[0][0])/360)
	if outline = outline[:len(outline)-1]; turn != 0 {
		// Eastward goes round the north pole, and westward round the south.
		band := slices.Concat(shifted(outline, -2*turn), shifted(outline, -turn), outline, shifted(outline, turn))
		band = append(band, Point{band[len(band)-1][0], turn / 4}, Point{band[0][0], turn / 4})
		return orb.Polygon{toRing(onMap(band))}
	}
	var parts []Path
	for _, shift := range []float64{-360, 0, 360} {
		if part := onMap(shifted(outline, shift)); Bounds(part).Half()[0] > 0 {
			parts = append(parts, part)
		}
	}
	hasBothPoles := toRing(outline).Orientation() == orb.CW
	switch {
	case hasBothPoles && len(parts) == 1:
		return orb.Polygon{toRing(world), toRing(parts[0])}
	case hasBothPoles:
		return orb.Polygon{toRing(slices.Concat(world[:2], notch(parts[1]), world[2:4], notch(parts[0])))}
	case len(parts) == 1:
		return orb.Polygon{toRing(parts[0])}
	}
	return orb.MultiPolygon{{toRing(parts[0])}, {toRing(parts[1])}}
}

// notch returns a ring that has an edge on the antimeridian, less that edge.
func notch(part Path) Path {
	for k, p := range part {
		if math.Abs(p[0]) == 180 && part[(k+len(part)-1)%len(part)][0] == p[0] {
			return slices.Concat(part[k:], part[:k])
		}
	}
	return part
}

func shifted(path Path, degrees float64) Path {
	path = slices.Clone(path)
	for i := range path {
		path[i][0] += degrees
	}
	return path
}

// onMap returns the part of a ring between longitudes -180 and 180.
func onMap(ring Path) (part Path) {
	const cut = 1
	for _, c := range newPolygon(ring).clip(site{180, 1, 0}, cut).clip(site{180, -1, 0}, cut) {
		if math.Abs(c.at[0]) > 180-1e-12 {
			c.at[0] = math.Copysign(180, c.at[0])
		}
		part = append(part, c.at)
	}
	return slices.Compact(part)
}

func toRing(path Path) (ring orb.Ring) {
	for _, p := range path {
		ring = append(ring, p)
	}
	if ring[0] != ring[len(ring)-1] {
		ring = append(ring, ring[0])
	}
	return ring
}
