package scene

import "math"

// Point is a position in a view's plane, in the units of its axes.
type Point = [2]float64

// Path is a line through points. A closed path ends on its first point.
type Path = []Point

// Box is an upright rectangle.
type Box struct{ Min, Max Point }

// Bounds returns the least box that holds the finite points of the paths.
func Bounds(paths ...Path) Box {
	box := Box{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
	for _, path := range paths {
		for _, p := range path {
			if Finite(p) {
				box.Min = Point{min(box.Min[0], p[0]), min(box.Min[1], p[1])}
				box.Max = Point{max(box.Max[0], p[0]), max(box.Max[1], p[1])}
			}
		}
	}
	if box.Min[0] > box.Max[0] {
		return Box{}
	}
	return box
}

// Finite reports whether a point can be drawn.
func Finite(p Point) bool {
	return math.Abs(p[0]) <= math.MaxFloat64 && math.Abs(p[1]) <= math.MaxFloat64
}

// Center returns the middle of the box.
func (b Box) Center() Point { return between(b.Min, b.Max, 0.5) }

// Half returns half the width and half the height, which cannot overflow.
func (b Box) Half() Point { return Point{b.Max[0]/2 - b.Min[0]/2, b.Max[1]/2 - b.Min[1]/2} }

// Contains reports whether a point is in the box, or on its edge.
func (b Box) Contains(p Point) bool {
	return p[0] >= b.Min[0] && p[0] <= b.Max[0] && p[1] >= b.Min[1] && p[1] <= b.Max[1]
}

// Grow returns the box with a margin on every side, as a share of its size. A box
// with no width, or no height, first gets one.
func (b Box) Grow(share float64) Box {
	center, half := b.Center(), b.Half()
	other := max(half[0], half[1])
	for j := range half {
		switch {
		case half[j] > 0:
		case other > 0:
			half[j] = other
		case center[j] != 0:
			half[j] = math.Abs(center[j]) / 4
		default:
			half[j] = 1
		}
		half[j] *= 1 + 2*share
	}
	return around(center, half)
}

// Fit returns the least box that holds b and is aspect times as wide as it is high.
func (b Box) Fit(aspect float64) Box {
	half := b.Half()
	return around(b.Center(), Point{max(half[0], half[1]*aspect), max(half[1], half[0]/aspect)})
}

// around returns a box that is finite, and wide enough for a float64 to tell its sides apart.
func around(center, half Point) (b Box) {
	for j, middle := range center {
		reach := max(half[j], math.Abs(middle)*0x1p-50, 0x1p-1040)
		b.Min[j], b.Max[j] = max(middle-reach, -math.MaxFloat64), min(middle+reach, math.MaxFloat64)
	}
	return b
}

// clamp returns the point of the box that is nearest to p.
func (b Box) clamp(p Point) Point {
	return Point{min(max(p[0], b.Min[0]), b.Max[0]), min(max(p[1], b.Min[1]), b.Max[1])}
}

// Corners returns the box as a closed path, anticlockwise.
func (b Box) Corners() Path {
	return Path{b.Min, {b.Max[0], b.Min[1]}, b.Max, {b.Min[0], b.Max[1]}, b.Min}
}

// between returns the point a share of the way from a to b.
func between(a, b Point, share float64) Point {
	return Point{mix(a[0], b[0], share), mix(a[1], b[1], share)}
}

func mix(a, b, share float64) float64 {
	if a == b {
		return a
	}
	return (1-share)*a + share*b
}

// circleSteps keeps a chord within 0.02% of the radius from its arc.
const circleSteps = 180

// ring returns the closed path of at(cos θ, sin θ), for θ round a circle.
func ring[P any](steps int, at func(cos, sin float64) P) []P {
	path := make([]P, steps+1)
	for i := range steps {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(steps))
		path[i] = at(cos, sin)
	}
	path[steps] = path[0]
	return path
}

// Bin is the points that fall in one cell of a grid.
type Bin struct {
	First int // the index of the first of them
	Count int
}

// Thin lays a grid of side by side cells over a box, and returns the cells that hold
// points. Drawing each cell's first point loses no stray point, and moves none.
func Thin(points []Point, box Box, side int) []Bin {
	var bins []Bin
	binOf := make([]int32, side*side) // from 1
	half := box.Half()
	cell := func(p Point, j int) int {
		if half[j] == 0 {
			return 0
		}
		return min(int((p[j]/2-box.Min[j]/2)/half[j]*float64(side)), side-1)
	}
	for i, p := range points {
		if !box.Contains(p) {
			continue
		}
		at := cell(p, 1)*side + cell(p, 0)
		if binOf[at] == 0 {
			bins = append(bins, Bin{First: i})
			binOf[at] = int32(len(bins))
		}
		bins[binOf[at]-1].Count++
	}
	return bins
}
