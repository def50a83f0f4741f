package scene

import (
	"math"
	"slices"
)

// MaxDelaunayPoints is the most points that [View.Delaunay] takes.
const MaxDelaunayPoints = 1000

// Delaunay is the nearest-point Voronoi diagram of a divergence, and its dual.
type Delaunay struct {
	Cells     []Cell
	Edges     []Path // the geodesic between each two points whose cells meet
	Triangles []DelaunayTriangle
}

// DelaunayTriangle is three points whose cells meet, and the ball about that place.
// They lie on the ball's edge, and no point lies inside it.
type DelaunayTriangle struct {
	Sites  [3]int
	Center []float64
	Radius float64
}

// Delaunay returns the cells that [View.Voronoi] would if the nearest point won, and
// their dual. Three points that no ball of the domain passes through make no triangle.
func (v *View) Delaunay(box Box) (d Delaunay) {
	if !v.hasCells() || v.Kind == Line || len(v.Points) > MaxDelaunayPoints {
		return d
	}
	sites := v.sites()
	for i, s := range sites {
		// Turned over, the nearest is the highest. The nudge splits four points on one
		// ball into two triangles, the same two from whichever cell they are seen.
		sites[i] = site{-s.height * (1 + 1e-9*math.Sin(float64(i*i))), -s.slopeX, -s.slopeY}
	}
	joined := map[[2]int]bool{}
	join := func(i, j int) {
		if pair := [2]int{min(i, j), max(i, j)}; pair[0] >= 0 && !joined[pair] {
			joined[pair] = true
			d.Edges = append(d.Edges, v.Geodesic(v.subject.Points.At(i), v.subject.Points.At(j)))
		}
	}
	region := v.conjugateRegion(box)
	for _, part := range divide(newPolygon(region), sites, len(sites)) {
		d.Cells = append(d.Cells, v.cell(part, box))
		for _, c := range part.shape {
			join(part.owner, c.neighbor)
		}
	}
	// The centre of a thin triangle lies far outside the box.
	for _, part := range divide(newPolygon(Bounds(region).Grow(1e3).Corners()[:4]), sites, len(sites)) {
		for k, c := range part.shape {
			three := [3]int{part.owner, part.shape[(k+len(part.shape)-1)%len(part.shape)].neighbor, c.neighbor}
			if slices.Min(three[:]) != part.owner || three[1] == three[2] {
				continue
			}
			if t, ok := v.triangle(three, c.at); ok {
				d.Triangles = append(d.Triangles, t)
				for m, i := range three {
					join(i, three[(m+1)%3])
				}
			}
		}
	}
	return d
}

// triangle returns the ball through three points, if its centre is in the domain.
func (v *View) triangle(sites [3]int, conjugateCenter Point) (DelaunayTriangle, bool) {
	ball := v.ball
	ball.Center = v.Lift(v.fromConjugate(conjugateCenter))
	var radii [3]float64
	for m, i := range sites {
		radii[m] = ball.Distance(v.subject.Points.At(i))
	}
	least := slices.Min(radii[:])
	return DelaunayTriangle{sites, ball.Center, least}, slices.Max(radii[:])-least <= 1e-4*least
}
