// Package plot draws netsim's pictures as SVG, PNG, PDF or GIF.
//
// Package scene computes the geometry. Here it becomes layers in panels, the panels
// are laid out in a figure, and the figure is drawn on one canvas for each format.
package plot

import (
	"fmt"
	"io"

	"github.com/netsim/netsim/internal/scene"
)

// Format is a kind of picture file.
type Format string

// The formats. A GIF of a run is an animation; any other GIF is a still.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
	GIF Format = "gif"
)

type (
	point = scene.Point
	path  = scene.Path
)

// canvas is what a format must draw. Its unit is the printer's point, with y down.
// All lines have round ends and joins.
type canvas interface {
	stroke(paths []path, color scene.Color, width float64, dashed bool)
	fill(polygon path, color scene.Color, opacity float64)
	dots(centers []point, color scene.Color, radius float64)
	text(t lettering)
}

// The lengths of a dash and of the gap after it.
const dashOn, dashOff = 4, 3.5

// figure is rows of stacks of panels.
type figure [][]stack

type stack []*panel

// draw draws the figure, and returns its size.
func (f figure) draw(c canvas, face *typeface) (size point) {
	const margin = 8
	size[1] = margin
	for _, row := range f {
		top := size[1]
		for column, panels := range row {
			corner := point{float64(column) * panelWidth, top}
			for _, p := range panels {
				corner[1] = p.draw(c, face, corner)
			}
			size = point{max(size[0], corner[0]+panelWidth), max(size[1], corner[1])}
		}
	}
	return size
}

// blank is a canvas that draws nothing, for measuring.
type blank struct{}

func (blank) stroke([]path, scene.Color, float64, bool) {}
func (blank) fill(path, scene.Color, float64)           {}
func (blank) dots([]point, scene.Color, float64)        {}
func (blank) text(lettering)                            {}

func (f figure) write(w io.Writer, format Format) error {
	face, err := newTypeface(format)
	if err != nil {
		return err
	}
	size := f.draw(blank{}, face)
	switch format {
	case SVG:
		return writeSVG(w, f, face, size)
	case PDF:
		return writePDF(w, f, face, size)
	case PNG:
		return writePNG(w, f, face, size)
	case GIF:
		film := newFilm(face, size)
		film.add(f, 0)
		return film.write(w)
	}
	return fmt.Errorf("unknown picture format %q; choose svg, png, pdf or gif", format)
}
