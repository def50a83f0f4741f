package scene

import (
	"cmp"
	"math"
	"slices"
)

// polygon is convex, and is never changed in place.
type polygon []corner

type corner struct {
	at       Point
	neighbor int // the site beyond the edge that starts here, or -1
}

func newPolygon(path Path) polygon {
	shape := make(polygon, len(path))
	for k, p := range path {
		shape[k] = corner{p, -1}
	}
	return shape
}

// reaches reports whether lead is above a margin anywhere in the polygon.
func (shape polygon) reaches(lead site, margin float64) bool {
	for k := range shape {
		if lead.at(&shape[k].at) > margin {
			return true
		}
	}
	return false
}

// clip returns the part of the polygon where lead is not negative. It is never nil.
func (shape polygon) clip(lead site, neighbor int) polygon {
	kept := make(polygon, 0, len(shape)+1)
	for k, c := range shape {
		next := shape[(k+1)%len(shape)]
		here, there := lead.at(&c.at), lead.at(&next.at)
		if here >= 0 {
			kept = append(kept, c)
		}
		if (here >= 0) == (there >= 0) {
			continue
		}
		// Measuring from the nearer end keeps the digits when the other is very far.
		crossing := corner{between(c.at, next.at, here/(here-there)), c.neighbor}
		if math.Abs(there) < math.Abs(here) {
			crossing.at = between(next.at, c.at, there/(there-here))
		}
		if here >= 0 {
			crossing.neighbor = neighbor
		}
		kept = append(kept, crossing)
	}
	return kept
}

// convexHull is Andrew's monotone chain. The result is anticlockwise, and not closed.
func convexHull(points Path) (hull Path) {
	slices.SortFunc(points, func(a, b Point) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	size := Bounds(points).Grow(0).Half()
	turnsLeft := func(a, b, c Point) bool {
		return (b[0]-a[0])/size[0]*((c[1]-a[1])/size[1]) > (b[1]-a[1])/size[1]*((c[0]-a[0])/size[0])
	}
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && !turnsLeft(hull[len(hull)-2], hull[len(hull)-1], p) {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:max(len(hull)-1, 0)]
		slices.Reverse(points)
	}
	return hull
}
