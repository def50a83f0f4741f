package plot

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/internal/scene"
)

// layer is lines and marks that mean one thing, in the units of a panel's axes.
type layer struct {
	name  string // in the legend, unless empty
	color scene.Color

	lines  []path
	width  vg.Length
	dashed bool
	shade  float64 // the opacity of a fill inside the lines

	marks []point
	shape shape
	size  vg.Length // a mark's radius
}

type shape int

const (
	dot shape = iota
	diamond
	ring
	plus
	cross
)

// draw draws the part of the layer that is in a frame.
func (l layer) draw(f frame) {
	var lines [][]vg.Point
	for _, line := range l.lines {
		for _, run := range f.placeLine(line) {
			if l.shade > 0 {
				f.FillPolygon(translucent(l.color, l.shade), f.ClipPolygonXY(run))
			}
			lines = append(lines, f.ClipLinesXY(run)...)
		}
	}
	marks := make([]vg.Point, 0, len(l.marks))
	for _, p := range l.marks {
		if at := f.place(p); f.Contains(at) {
			marks = append(marks, at)
		}
	}
	l.paint(f.Canvas, lines, marks)
}

func translucent(c scene.Color, opacity float64) color.NRGBA {
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), uint8(255 * opacity)}
}

// paint draws lines and marks that are already placed, in the layer's style.
func (l layer) paint(c draw.Canvas, lines [][]vg.Point, marks []vg.Point) {
	if style := (draw.LineStyle{Color: l.color, Width: l.width}); l.width > 0 {
		if l.dashed {
			style.Dashes = []vg.Length{4, 3.5}
		}
		c.StrokeLines(style, lines...)
	}
	if len(marks) == 0 || l.size == 0 {
		return
	}
	if l.shape == dot {
		l.dots(c, marks)
		return
	}
	for _, at := range marks {
		switch l.shape {
		case diamond:
			c.FillPolygon(l.color, polygon(at, l.size, 4))
		case ring:
			c.StrokeLines(draw.LineStyle{Color: l.color, Width: l.size / 3}, polygon(at, l.size*5/6, 16))
		default:
			tips := polygon(at, l.size, 8)[l.shape-plus:]
			arms := [][]vg.Point{{tips[0], tips[4]}, {tips[2], tips[6]}}
			c.StrokeLines(draw.LineStyle{Color: paper, Width: 3}, arms...)
			c.StrokeLines(draw.LineStyle{Color: l.color, Width: 1.4}, arms...)
		}
	}
}

// dots draws one path of very short lines with round ends, in a fifth of the bytes of circles.
func (l layer) dots(c draw.Canvas, centers []vg.Point) {
	if pixels, ok := c.Canvas.(raster); ok {
		pixels.dots(centers, l.color, l.size)
		return
	}
	stubs := make(vg.Path, 0, 2*len(centers))
	for _, at := range centers {
		stubs.Move(at)
		stubs.Line(at.Add(vg.Point{X: 0.1}))
	}
	c.SetLineStyle(draw.LineStyle{Color: l.color, Width: 2 * l.size})
	c.Stroke(stubs)
}

// polygon returns a regular one, closed.
func polygon(center vg.Point, radius vg.Length, sides int) (corners []vg.Point) {
	for k := range sides + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(sides))
		corners = append(corners, center.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius)))
	}
	return corners
}

// frame is the area inside a panel's axes, and how far along each a value is.
type frame struct {
	draw.Canvas
	x, y func(float64) float64
}

func (f frame) place(p point) vg.Point { return vg.Point{X: f.X(f.x(p[0])), Y: f.Y(f.y(p[1]))} }

// placeLine breaks a line at each value that has no place, and leaves out steps too short to see.
func (f frame) placeLine(line path) (runs [][]vg.Point) {
	const shortest, farthest = 0.3, 1e12
	var run []vg.Point
	for i, p := range line {
		at, last := f.place(p), i == len(line)-1
		placed := at.Dot(at) < farthest*farthest
		if placed && (run == nil || last || at.Sub(run[len(run)-1]).Dot(at.Sub(run[len(run)-1])) > shortest*shortest) {
			run = append(run, at)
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
