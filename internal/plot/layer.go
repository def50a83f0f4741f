package plot

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"

	"github.com/netsim/netsim/internal/scene"
)

// layer is lines and marks that mean one thing, in the units of a panel's axes.
type layer struct {
	name  string // in the legend, unless empty
	color scene.Color

	lines  []path
	width  float64
	dashed bool
	shade  bool // fill the lines faintly

	marks []point
	shape shape
	size  float64 // a mark's radius
}

type shape int

const (
	dot shape = iota
	hoop
	plus
	cross
	diamond
)

// draw draws the part of the layer that is in a frame.
func (l layer) draw(c canvas, f frame) {
	var lines []path
	for _, line := range l.lines {
		for _, run := range f.placeLine(line) {
			if l.shade {
				if inside := fromOrb(clip.Ring(f.bound(), orb.Ring(run.Clone()))); len(inside) > 2 {
					c.fill(inside, l.color, 0.07)
				}
			}
			for _, piece := range clip.LineString(f.bound(), run) {
				lines = append(lines, fromOrb(piece))
			}
		}
	}
	marks := make([]point, 0, len(l.marks))
	for _, p := range l.marks {
		if p = f.place(p); f.area.Contains(p) {
			marks = append(marks, p)
		}
	}
	l.paint(c, lines, marks)
}

// paint draws lines and marks that are already on the canvas's scale, in the layer's style.
func (l layer) paint(c canvas, lines []path, marks []point) {
	if len(lines) > 0 {
		c.stroke(lines, l.color, l.width, l.dashed)
	}
	if len(marks) == 0 {
		return
	}
	switch r := l.size; l.shape {
	case dot:
		c.dots(marks, l.color, r)
	case hoop:
		width := max(0.6, r/3)
		c.stroke(rings(marks, r-width/2), l.color, width, false)
	case diamond:
		for _, p := range marks {
			c.fill(path{{p[0] - r, p[1]}, {p[0], p[1] - r}, {p[0] + r, p[1]}, {p[0], p[1] + r}}, l.color, 1)
		}
	case plus, cross:
		arm := point{r, 0}
		if l.shape == cross {
			arm = point{r / math.Sqrt2, r / math.Sqrt2}
		}
		var strokes []path
		for _, p := range marks {
			strokes = append(strokes,
				path{{p[0] - arm[0], p[1] - arm[1]}, {p[0] + arm[0], p[1] + arm[1]}},
				path{{p[0] + arm[1], p[1] - arm[0]}, {p[0] - arm[1], p[1] + arm[0]}})
		}
		c.stroke(strokes, paper, 3, false)
		c.stroke(strokes, l.color, 1.4, false)
	}
}

// rings returns a small circle around each centre. Being lines, they hide nothing inside them.
func rings(centers []point, radius float64) []path {
	const sides = 16
	circles := make([]path, len(centers))
	for i, p := range centers {
		for k := range sides + 1 {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / sides)
			circles[i] = append(circles[i], point{p[0] + radius*cos, p[1] + radius*sin})
		}
	}
	return circles
}

// frame is a panel's axes, and where they are on the canvas.
type frame struct {
	x, y axis
	area scene.Box
}

func (f frame) place(p point) point {
	return point{
		f.area.Min[0] + f.x.share(p[0])*(f.area.Max[0]-f.area.Min[0]),
		f.area.Max[1] - f.y.share(p[1])*(f.area.Max[1]-f.area.Min[1]),
	}
}

func (f frame) bound() orb.Bound { return orb.Bound{Min: f.area.Min, Max: f.area.Max} }

// placeLine puts a line on the canvas. It breaks it at each value that has no place,
// and leaves out steps too short to see.
func (f frame) placeLine(line path) (runs []orb.LineString) {
	const shortest, farthest = 0.3, 1e12
	var run orb.LineString
	for i, p := range line {
		p = f.place(p)
		placed := math.Abs(p[0]) < farthest && math.Abs(p[1]) < farthest
		last := i == len(line)-1
		if placed && (run == nil || last || math.Hypot(p[0]-run[len(run)-1][0], p[1]-run[len(run)-1][1]) > shortest) {
			run = append(run, p)
		}
		if !placed || last {
			if len(run) > 1 {
				runs = append(runs, run)
			}
			run = nil
		}
	}
	return runs
}

func fromOrb(points []orb.Point) path {
	line := make(path, len(points))
	for i, p := range points {
		line[i] = p
	}
	return line
}

// Up to fewPoints are each drawn. More are thinned on a grid whose cells are smaller than a dot.
const fewPoints, gridSide = 3000, 180

// cloud returns the layers that show any number of points in a box. Where it thins
// them, a darker dot stands for more points.
func cloud(name string, color scene.Color, points []point, box scene.Box) []layer {
	if len(points) <= fewPoints {
		size := min(max(6/math.Pow(float64(len(points)), 0.25), 0.9), 2.2)
		return []layer{{name: name, color: color.Tint(0.85), marks: points, size: size}}
	}
	const shades = 8
	bins, fullest := scene.Thin(points, box, gridSide), 8
	for _, bin := range bins {
		fullest = max(fullest, bin.Count)
	}
	layers := make([]layer, shades)
	for i := range layers {
		layers[i] = layer{color: color.Tint(0.45 + 0.55*float64(i)/(shades-1)), size: 1.1 + 0.08*float64(i)}
	}
	for _, bin := range bins {
		l := &layers[int(math.Sqrt(float64(bin.Count-1)/float64(fullest))*shades)]
		l.marks = append(l.marks, points[bin.First])
	}
	layers = slices.DeleteFunc(layers, func(l layer) bool { return l.marks == nil })
	if len(layers) > 0 {
		layers[0].name = name + " (darker where denser)"
	}
	return layers
}
