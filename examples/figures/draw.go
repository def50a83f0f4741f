package main

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/geom"
)

var blue, black = color.RGBA{0x00, 0x72, 0xb2, 0xff}, color.Black

// pairs reads x, y, x, y and so on.
func pairs(coords []float64) (xys plotter.XYs) {
	for p := range slices.Chunk(coords, 2) {
		xys = append(xys, plotter.XY{X: p[0], Y: p[1]})
	}
	return xys
}

func circle(ball geom.Ball) (coords []float64) {
	for degrees := range 361 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		coords = append(coords, ball.Center[0]+ball.Radius*cos, ball.Center[1]+ball.Radius*sin)
	}
	return coords
}

func addLine(p *plot.Plot, coords []float64, ink color.Color) error {
	line, err := plotter.NewLine(pairs(coords))
	if err != nil {
		return err
	}
	line.Color, line.Width = ink, 0.75
	p.Add(line)
	return nil
}

func addMarks(p *plot.Plot, coords []float64, shape draw.GlyphDrawer, radius vg.Length) error {
	marks, err := plotter.NewScatter(pairs(coords))
	if err != nil {
		return err
	}
	marks.Shape, marks.Radius = shape, radius
	p.Add(marks)
	return nil
}

// save writes a figure. One of the plane has no axes, as in the paper, and a square
// frame, so that its circles are round.
func save(p *plot.Plot, reach float64, path string) error {
	const side = 5 * vg.Inch
	if reach > 0 {
		p.HideAxes()
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = -reach, reach, -reach, reach
	}
	return p.Save(side, side+p.Title.TextStyle.Height(p.Title.Text), path)
}
