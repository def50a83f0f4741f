package gis

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
)

const degree = math.Pi / 180

// wrap returns a longitude between -180 and 180.
func wrap(lon float64) float64 { return math.Remainder(lon, 360) }

// capOutline returns longitudes and latitudes that go anticlockwise round a cap, just
// outside it. The longitudes never jump, so they may pass ±180. The path is closed,
// unless it goes round a pole: then it ends 360 degrees from its start.
func capOutline(center []float64, radiusMetres float64) orb.Ring {
	local := scene.NewAzimuthal([]float64{wrap(center[0]), center[1]}, 1)
	// The outline must not pass through a pole, where longitude means nothing.
	extra := max(margin*radiusMetres, 1e-3)
	reach := radiusMetres + extra
	for _, toPole := range []float64{90 - math.Abs(center[1]), 90 + math.Abs(center[1])} {
		if toPole *= degree * geom.EarthRadius; math.Abs(toPole-reach) < extra/2 {
			reach = toPole + extra/2
		}
	}
	at := func(turn float64, last orb.Point) orb.Point {
		sin, cos := math.Sincos(2 * math.Pi * turn)
		p := local.Place(orb.Point{reach * cos, reach * sin})
		p[0] += 360 * math.Round((last[0]-p[0])/360)
		return p
	}
	path := orb.Ring{at(0, orb.Point{wrap(center[0])})}
	var extend func(from, to float64)
	extend = func(from, to float64) {
		last := path[len(path)-1]
		next := at(to, last)
		middle := orb.Point{(last[0] + next[0]) / 2, (last[1] + next[1]) / 2}
		mapped := local.Project(middle[:])
		strays := math.Abs(math.Hypot(mapped[0], mapped[1])-reach) > extra/2 || math.Abs(next[0]-last[0]) > 10
		if strays && to-from > 1e-9 {
			extend(from, (from+to)/2)
			extend((from+to)/2, to)
			return
		}
		path = append(path, next)
	}
	for i := range steps {
		extend(float64(i)/steps, float64(i+1)/steps)
	}
	first, last := path[0], &path[len(path)-1]
	*last = orb.Point{first[0] + 360*math.Round((last[0]-first[0])/360), first[1]}
	return path
}

// capPolygons cuts a cap's outline at the antimeridian, and closes it over a pole.
func capPolygons(center []float64, radius float64) orb.MultiPolygon {
	whole := world().ToRing()[:4]
	if radius*(1+2*margin) >= math.Pi*geom.EarthRadius {
		return orb.MultiPolygon{{closed(whole)}}
	}
	outline := capOutline(center, radius)
	turn := 360 * math.Round((outline[len(outline)-1][0]-outline[0][0])/360)
	if outline = outline[:len(outline)-1]; turn != 0 {
		// Eastward goes round the north pole, and westward round the south.
		band := slices.Concat(shifted(outline, -2*turn), shifted(outline, -turn), outline, shifted(outline, turn))
		band = append(band, orb.Point{band[len(band)-1][0], turn / 4}, orb.Point{band[0][0], turn / 4})
		return orb.MultiPolygon{{closed(onMap(band))}}
	}
	var parts []orb.Ring
	for _, shift := range []float64{-360, 0, 360} {
		if part := onMap(shifted(outline, shift)); len(part) > 2 && part.Bound().Left() < part.Bound().Right() {
			parts = append(parts, part)
		}
	}
	hasBothPoles := closed(outline).Orientation() == orb.CW
	switch {
	case hasBothPoles && len(parts) == 1:
		return orb.MultiPolygon{{closed(whole), closed(parts[0])}}
	case hasBothPoles:
		return orb.MultiPolygon{{closed(slices.Concat(whole[:2], notch(parts[1]), whole[2:], notch(parts[0])))}}
	case len(parts) == 1:
		return orb.MultiPolygon{{closed(parts[0])}}
	}
	return orb.MultiPolygon{{closed(parts[0])}, {closed(parts[1])}}
}

// notch returns a ring that has an edge on the antimeridian, less that edge.
func notch(part orb.Ring) orb.Ring {
	for k, p := range part {
		if math.Abs(p[0]) == 180 && part[(k+len(part)-1)%len(part)][0] == p[0] {
			return slices.Concat(part[k:], part[:k])
		}
	}
	return part
}

func shifted(path orb.Ring, degrees float64) orb.Ring {
	path = slices.Clone(path)
	for i := range path {
		path[i][0] += degrees
	}
	return path
}

// onMap returns the part of a ring between longitudes -180 and 180. Neither is closed.
func onMap(ring orb.Ring) orb.Ring {
	part := slices.Compact(clip.Ring(world(), closed(ring)))
	return part[:max(len(part)-1, 0)]
}

func world() orb.Bound { return orb.Bound{Min: orb.Point{-180, -90}, Max: orb.Point{180, 90}} }

func closed(ring orb.Ring) orb.Ring { return slices.Concat(ring, ring[:1]) }
