package scene

import (
	"cmp"
	"math"
	"slices"
)

// Cell is the centres from which one point is the farthest.
type Cell struct {
	Site    int    // the point, from 0
	Outline Path   // closed
	Edges   []Path // the parts of the outline that it shares with cells of later sites
}

// Voronoi returns the farthest-point Voronoi diagram in its true shape, in order of
// site. It covers the part of a box that is in the domain, and may spill over the box.
// It is nil in a Map or a Radial view, and if it has more than maxCells cells.
func (v *View) Voronoi(box Box, maxCells int) []Cell {
	if !v.hasCells() {
		return nil
	}
	sites, order := make([]site, v.space.Len()), make([]int, v.space.Len())
	for i := range sites {
		sites[i], order[i] = v.site(i), i
	}
	// The farthest points own most of the plane, so that later ones seldom change it.
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(sites[j].height, sites[i].height), i-j) })
	region := newPolygon(v.conjugateRegion(box))
	owners, polygons := []int{order[0]}, []polygon{region}
	for _, i := range order[1:] {
		var won polygon
		for k, owner := range owners {
			if lead := sites[i].minus(sites[owner]); polygons[k].reaches(lead, 1e-12*sites[owner].height) {
				if won == nil {
					won = region
				}
				won = won.clip(lead, owner)
				polygons[k] = polygons[k].clip(sites[owner].minus(sites[i]), i)
			}
		}
		if won != nil {
			owners, polygons = append(owners, i), append(polygons, won)
		}
		if len(owners) > 4*maxCells {
			return nil
		}
	}
	var cells []Cell
	for k, owner := range owners {
		if len(polygons[k]) >= 3 {
			cells = append(cells, v.cell(owner, polygons[k], box))
		}
	}
	if len(cells) > maxCells {
		return nil
	}
	slices.SortFunc(cells, func(a, b Cell) int { return a.Site - b.Site })
	return cells
}

func (v *View) cell(owner int, shape polygon, box Box) Cell {
	cell := Cell{Site: owner}
	for k, corner := range shape {
		edge := v.unbend(corner.at, shape[(k+1)%len(shape)].at, box)
		cell.Outline = append(cell.Outline, edge[:len(edge)-1]...)
		if corner.neighbor > owner {
			cell.Edges = append(cell.Edges, edge)
		}
	}
	cell.Outline = append(cell.Outline, cell.Outline[0])
	return cell
}

// Bisector returns the centres in a box that are equally far from points i and j. It is
// nil if there are none, and where [View.Voronoi] has no diagram.
func (v *View) Bisector(i, j int, box Box) Path {
	if !v.hasCells() {
		return nil
	}
	half := newPolygon(v.conjugateRegion(box)).clip(v.site(i).minus(v.site(j)), j)
	for k, corner := range half {
		if corner.neighbor == j {
			return v.unbend(corner.at, half[(k+1)%len(half)].at, box)
		}
	}
	return nil
}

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
