package scene

import (
	"cmp"
	"math"
	"slices"
)

// Cell is the centres from which one point is the farthest, or the nearest.
type Cell struct {
	Site    int    // the point, from 0
	Outline Path   // closed
	Edges   []Path // the parts of the outline that it shares with cells of later sites
}

// Voronoi returns the farthest-point Voronoi diagram in its true shape, in order of
// site. It covers the part of a box that is in the domain, and may spill over the box.
// It is nil in a Map or a Radial view, and if it has more than maxCells cells.
func (v *View) Voronoi(box Box, maxCells int) (cells []Cell) {
	if !v.hasCells() {
		return nil
	}
	for _, owned := range divide(newPolygon(v.conjugateRegion(box)), v.sites(), maxCells) {
		cells = append(cells, v.cell(owned, box))
	}
	return cells
}

// territory is the part of the conjugate plane where one site is the highest.
type territory struct {
	owner int
	shape polygon
}

// divide shares a region out among sites, in their order. It is nil if more than most get a part.
func divide(region polygon, sites []site, most int) []territory {
	order := make([]int, len(sites))
	for i := range order {
		order[i] = i
	}
	// The highest sites own most of the plane, so that later ones seldom change it.
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(sites[j].height, sites[i].height), i-j) })
	parts := []territory{{order[0], region}}
	for _, i := range order[1:] {
		var won polygon
		for k, part := range parts {
			owner := sites[part.owner]
			if lead := sites[i].minus(owner); part.shape.reaches(lead, 1e-12*math.Abs(owner.height)) {
				if won == nil {
					won = region
				}
				won, parts[k].shape = won.clip(lead, part.owner), part.shape.clip(owner.minus(sites[i]), i)
			}
		}
		if won != nil {
			parts = append(parts, territory{i, won})
		}
		if len(parts) > 4*most {
			return nil
		}
	}
	if parts = slices.DeleteFunc(parts, func(part territory) bool { return len(part.shape) < 3 }); len(parts) > most {
		return nil
	}
	slices.SortFunc(parts, func(a, b territory) int { return a.owner - b.owner })
	return parts
}

func (v *View) cell(part territory, box Box) Cell {
	cell, shape := Cell{Site: part.owner}, part.shape
	for k, corner := range shape {
		edge := v.unbend(corner.at, shape[(k+1)%len(shape)].at, box)
		cell.Outline = append(cell.Outline, edge[:len(edge)-1]...)
		if corner.neighbor > part.owner {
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
