package pointio

import "github.com/netsim/netsim/pointio/internal/cell"

// decideGeo decides whether the points are places, and puts longitude first. Names
// outrank the order in --geo.
func (l *layout) decideGeo() error {
	forced := l.opts.forcesGeo()
	if l.opts.Geo == "off" {
		return nil
	}
	if l.packed != none && l.columns[l.coords[0]].part > 0 {
		c := &l.columns[l.packed]
		switch surface := cell.SurfaceOf(c.crs); {
		case c.crs == "":
			l.mayBeDegrees = !forced && len(l.coords) > 1 && (c.isShape || len(c.parts) == 2)
		case surface == cell.Unknown && !forced:
			return failf("netsim does not know the crs %s", cell.Quote(c.crs)).advise("give --geo off if it is projected, or --geo lonlat if it is in degrees")
		case surface == cell.Plane && forced:
			return failf("the crs %s is projected, so its coordinates are not degrees", c.crs).advise("leave out --geo")
		}
	}
	lon, lat := l.meaning(meansLongitude, l.coords), l.meaning(meansLatitude, l.coords)
	switch l.geo = forced || lon != nil && lat != nil; {
	case !l.geo:
		return nil
	case len(l.coords) != 2 && forced:
		return failf("a longitude and a latitude need 2 columns, not %d (%s)", len(l.coords), l.columns.titles(l.coords)).advise("choose them with --columns")
	case len(l.coords) != 2:
		return failf("longitude and latitude cannot be mixed with other coordinates (%s)", l.columns.titles(l.coords)).
			advise("choose those two with --columns, or pass --geo off")
	case len(lat) == 1 && lat[0] == l.coords[0], len(lon) == 1 && lon[0] == l.coords[1], len(lon) != 1 && len(lat) != 1 && l.opts.Geo == "latlon":
		l.coords = []int{l.coords[1], l.coords[0]}
	}
	l.axes = [2]axis{l.newAxis(l.coords[0], "longitude", "EW", 360), l.newAxis(l.coords[1], "latitude", "NS", 90)}
	return nil
}

// checkDegrees refuses to take for a plane what may well be places.
func (r *reader) checkDegrees() error {
	if !r.mayBeDegrees || r.beyondDegrees {
		return nil
	}
	orders := "--geo lonlat"
	if !r.columns[r.packed].isShape {
		orders = "--geo latlon or " + orders
	}
	return failf("the positions have no crs, and all their numbers could be degrees").advise("give %s if they are, or --geo off if they are not", orders)
}
