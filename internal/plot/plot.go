// Package plot draws netsim's pictures as SVG, PNG, PDF or GIF.
//
// Package scene computes the geometry. Here it becomes layers in panels, and
// gonum/plot draws their axes and writes the files.
package plot

import (
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/netsim/netsim/internal/scene"
)

type (
	point = scene.Point
	path  = scene.Path
)

// figure is rows of stacks of panels.
type figure [][]stack

type stack []*panel

func inRows(stacks []stack) figure {
	across := 2
	if len(stacks)%3 == 0 || len(stacks) == 5 {
		across = 3
	}
	return slices.Collect(slices.Chunk(stacks, across))
}

// draw draws the figure down from a height, and returns its size.
func (f figure) draw(c vg.Canvas, top vg.Length) (size vg.Point) {
	size.Y = 8
	for _, row := range f {
		rowTop := top - size.Y
		for column, panels := range row {
			corner := vg.Point{X: vg.Length(column) * panelWidth, Y: rowTop}
			for _, p := range panels {
				corner.Y = p.draw(draw.Canvas{Canvas: c}, corner)
			}
			size = vg.Point{X: max(size.X, corner.X+panelWidth), Y: max(size.Y, top-corner.Y)}
		}
	}
	return size
}

// size measures the figure, whose legends and notes take as many lines as they need.
func (f figure) size() vg.Point { return f.draw(new(recorder.Canvas), 0) }
