package scene

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
)

// Circle returns a closed path.
func Circle(center Point, radius float64) Path {
	return ring(circleSteps, func(cos, sin float64) Point {
		return Point{center[0] + radius*cos, center[1] + radius*sin}
	})
}

// Outline returns the edge of a ball in its true shape, as a closed path. It stops at
// the edge of the domain, and an endless ball is cut off far outside any [View.Frame].
// In a Line view it is the two ends of the interval. It is nil for a ball that the
// view cannot show: in a Radial view, a Bregman ball about another centre.
func (v *View) Outline(center []float64, radius float64) Path {
	working, err := v.space.Import(center)
	if err != nil || !(radius >= 0 && radius <= math.MaxFloat64) {
		return nil
	}
	switch {
	case v.Kind == Radial:
		return v.radialOutline(center, radius)
	case v.Kind == Map:
		return v.earth.outline(center, radius)
	case v.bent():
		return v.traceOutline(center, radius)
	case v.Kind == Line:
		return Path{v.Project(v.flatRim(working, radius, -1)), v.Project(v.flatRim(working, radius, 1))}
	}
	return ring(circleSteps, func(cos, sin float64) Point { return v.Project(v.flatRim(working, radius, cos, sin)) })
}

// Edge is [View.Outline], but it gives an interval of a line some height, so that it can be seen.
func (v *View) Edge(center []float64, radius float64) Path {
	return v.raised(v.Outline(center, radius), 0.55)
}

// Edges returns each ball's Edge. In a Radial view several would all seem to hold
// every point, so it returns none.
func (v *View) Edges(balls []geom.Ball) (edges []Path) {
	if v.Kind == Radial && len(balls) > 1 {
		return nil
	}
	for _, ball := range balls {
		edges = append(edges, v.Edge(ball.Center, ball.Radius))
	}
	return edges
}

// Body returns the edge of point i, if the subject's points are balls.
func (v *View) Body(i int) Path {
	if v.Kind == Radial {
		return Circle(v.Points[i], v.subject.Options.Radii[i])
	}
	return v.raised(v.Outline(v.subject.Points.At(i), v.subject.Options.Radii[i]), 0.2)
}

func (v *View) raised(ends Path, height float64) Path {
	if v.Kind != Line || ends == nil {
		return ends
	}
	return Box{Point{ends[0][0], -height}, Point{ends[1][0], height}}.Corners()
}

// flatRim returns the point of a ball's edge in a unit direction, in a space whose
// balls are round in working coordinates.
func (v *View) flatRim(working []float64, radius float64, direction ...float64) []float64 {
	reach := v.length(radius) / v.length(v.space.ReportedRadius(1))
	return v.space.Export(nil, floats.AddScaledTo(make([]float64, len(working)), working, reach, direction))
}

// holds returns the test for being in a ball and in the domain.
func (v *View) holds(center []float64, radius float64) func(point []float64) bool {
	ball := v.ball
	ball.Center = center
	return func(point []float64) bool { return ball.Distance(point) <= radius }
}

// lastInside returns the greatest t in [0, limit] for which inside(t) holds, to six
// digits. It is quickest when that is near 1.
func lastInside(limit float64, inside func(t float64) bool) float64 {
	low, high := 0.0, min(1, limit)
	for inside(high) {
		if high == limit {
			return limit
		}
		low, high = high, min(2*high, limit)
	}
	for step := 0; step < 80 && high-low > 1e-6*high; step++ {
		if middle := (low + high) / 2; inside(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// farOut is where an endless ball is cut off, in extents of the points.
const farOut = 40

// rays returns where the ray from a Bregman ball's centre through a point leaves the
// ball, or a box. The ball need not be convex, but the divergence grows along each ray.
func (v *View) rays(center []float64, radius float64, far Box) func(through Point) Point {
	holds, origin := v.holds(center, radius), v.Project(center)
	var point []float64
	return func(through Point) Point {
		along := func(t float64) Point {
			return Point{origin[0] + t*(through[0]-origin[0]), origin[1] + t*(through[1]-origin[1])}
		}
		return along(lastInside(1e9, func(t float64) bool {
			point = v.lift(point, along(t))
			return far.Contains(along(t)) && holds(point)
		}))
	}
}

// compass returns where the four rays along the axes end.
func (v *View) compass(origin Point, rim func(Point) Point) (east, north, west, south Point) {
	x, y, size := origin[0], origin[1], v.extent.Half()
	return rim(Point{x + size[0], y}), rim(Point{x, y + size[1]}), rim(Point{x - size[0], y}), rim(Point{x, y - size[1]})
}

// core returns a box about the view's centre that reaches, along each axis, to the
// nearer edge of its ball. It gives a scale to an axis along which the points barely differ.
func (v *View) core() Box {
	origin := v.Project(v.ball.Center)
	east, north, west, south := v.compass(origin, v.rays(v.ball.Center, v.ball.Radius, v.extent.Grow(1e9)))
	half := Point{min(east[0]-origin[0], origin[0]-west[0]), min(north[1]-origin[1], origin[1]-south[1])}
	if v.Kind == Line {
		half[1] = 0
	}
	return Box{Point{origin[0] - half[0], origin[1] - half[1]}, Point{origin[0] + half[0], origin[1] + half[1]}}
}

func (v *View) traceOutline(center []float64, radius float64) Path {
	origin, size := v.Project(center), v.extent.Half()
	rim := v.rays(center, radius, Bounds(v.extent.Grow(farOut).Corners(), Path{origin}))
	east, north, west, south := v.compass(origin, rim)
	if v.Kind == Line {
		return Path{west, east}
	}
	path := Path{east}
	for _, next := range []Point{north, west, south, east} {
		last := path[len(path)-1]
		path = refine(path, last, next, last, next, size, 0, rim)
	}
	return path
}

// refine appends a curve to a path that ends at from, halving it until each chord lies
// within 1/4000 of size from it. The curve's parameter runs from a to b, where at
// gives from and to.
func refine(path Path, a, b, from, to, size Point, depth int, at func(Point) Point) Path {
	const leastDepth, greatestDepth, tolerance = 2, 24, 1.0 / 4000
	parameter := between(a, b, 0.5)
	middle := at(parameter)
	chord := Point{(to[0] - from[0]) / size[0], (to[1] - from[1]) / size[1]}
	bulge := Point{(middle[0] - from[0]) / size[0], (middle[1] - from[1]) / size[1]}
	length := math.Hypot(chord[0], chord[1])
	share := (bulge[0]*chord[0] + bulge[1]*chord[1]) / (length * length)
	// A middle that is close to one end says nothing about the rest of the chord.
	uneven := length > 40*tolerance && (share < 0.2 || share > 0.8)
	bent := math.Abs(bulge[0]*chord[1]-bulge[1]*chord[0]) > tolerance*length
	if depth >= greatestDepth || len(path) > 4000 || depth >= leastDepth && !bent && !uneven {
		return append(path, to)
	}
	path = refine(path, a, parameter, from, middle, size, depth+1, at)
	return refine(path, parameter, b, middle, to, size, depth+1, at)
}
