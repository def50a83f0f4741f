package main

import (
	"errors"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/internal/scene"
)

// sheet is one figure. It keeps the errors of drawing until it is saved.
type sheet struct {
	*plot.Plot
	frame scene.Box // of a picture of the plane
	err   error
}

func pen(ink color.Color, dashes ...vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: ink, Width: 0.75, Dashes: dashes}
}

// pairs reads x, y, x, y and so on.
func pairs(coords []float64) (path scene.Path) {
	for p := range slices.Chunk(coords, 2) {
		path = append(path, scene.Point(p))
	}
	return path
}

func xys(path scene.Path) (all plotter.XYs) {
	for _, p := range path {
		all = append(all, plotter.XY{X: p[0], Y: p[1]})
	}
	return all
}

func (s *sheet) lines(style draw.LineStyle, paths ...scene.Path) {
	for _, path := range paths {
		s.Add(&plotter.Line{XYs: xys(path), LineStyle: style})
	}
}

func (s *sheet) marks(coords []float64, shape draw.GlyphDrawer, radius vg.Length) {
	s.Add(&plotter.Scatter{XYs: xys(pairs(coords)), GlyphStyle: draw.GlyphStyle{Color: color.Black, Radius: radius, Shape: shape}})
}

func (s *sheet) label(at scene.Point, words string) {
	labels, err := plotter.NewLabels(plotter.XYLabels{XYs: xys(scene.Path{at}), Labels: []string{words}})
	if s.err = errors.Join(s.err, err); err == nil {
		labels.Offset = vg.Point{X: 4, Y: 4}
		s.Add(labels)
	}
}

// save writes the figure. One of the plane has no axes, as in the paper, and is square,
// so that its circles are round.
func (s *sheet) save(path string) error {
	const side = 5 * vg.Inch
	if s.frame != (scene.Box{}) {
		s.HideAxes()
		s.X.Min, s.Y.Min, s.X.Max, s.Y.Max = s.frame.Min[0], s.frame.Min[1], s.frame.Max[0], s.frame.Max[1]
	}
	return errors.Join(s.err, s.Save(side, side+s.Title.TextStyle.Height(s.Title.Text), path))
}
