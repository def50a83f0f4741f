// Figures redraws Figs. 1-3, 7 and 8 of Datta and Parui (2002), as SVG files in a
// folder. The paper does not list its points, so these are seeded random ones.
//
//	go run ./examples/figures FOLDER
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: figures FOLDER")
	}
	if err := drawAll(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func drawAll(ctx context.Context, folder string) error {
	two, errTwo := scatter([]float64{-9, -4, 9, 4})
	three, errThree := scatter([]float64{-9, -4, 8, -6, 1, 10})
	stray, errStray := scatter([]float64{-21, 6, 15, 17, 15, -15, -10, -18, 23, -2})
	if err := errors.Join(errTwo, errThree, errStray, os.MkdirAll(folder, 0o755)); err != nil {
		return err
	}
	peeling, err := analysis.Outliers(ctx, stray, analysis.OutlierOptions{Scale: analysis.ScaleNone})
	if err != nil {
		return err
	}
	for _, figure := range []struct {
		name, title string
		reach       float64 // of a picture of the plane, from the origin
		draw        func(p *plot.Plot) error
	}{
		{"fig1", "Fig. 1. Two points fix the circle (t = 50)", 13, func(p *plot.Plot) error { return trail(ctx, p, two, 50) }},
		{"fig2", "Fig. 2. Three points fix the circle (t = 70)", 13, func(p *plot.Plot) error { return trail(ctx, p, three, 70) }},
		{"fig3a", "Fig. 3(a). The centre is a Voronoi vertex", 13, func(p *plot.Plot) error { return voronoi(ctx, p, three) }},
		{"fig3b", "Fig. 3(b). The centre is on a Voronoi edge", 13, func(p *plot.Plot) error { return voronoi(ctx, p, two) }},
		{"fig7", "Fig. 7. Valid points (empty) and outliers (solid)", 25, func(p *plot.Plot) error { return outliers(p, peeling) }},
		{"fig8", "Fig. 8. Successive radii", 0, func(p *plot.Plot) error { return radii(p, peeling) }},
	} {
		p, path := plot.New(), filepath.Join(folder, figure.name+".svg")
		p.Title.Text = figure.title
		if err := figure.draw(p); err != nil {
			return err
		}
		if err := save(p, figure.reach, path); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

// scatter returns the given points, and 60 more in a disk of radius 8.
func scatter(coords []float64) (geom.Points, error) {
	random := rand.New(rand.NewPCG(2002, 1))
	for want := len(coords) + 2*60; len(coords) < want; {
		if x, y := 16*random.Float64()-8, 16*random.Float64()-8; x*x+y*y < 64 {
			coords = append(coords, x, y)
		}
	}
	return geom.NewPoints(2, coords)
}

// trail runs the network, and draws W from its start (+) to the centre that it found (×).
func trail(ctx context.Context, p *plot.Plot, points geom.Points, cycles int) error {
	config := network.Config{Settings: solver.Settings{Cycles: cycles, Start: []float64{-7, 9}}}
	path := slices.Clone(config.Start)
	config.Observer.OnUpdate = func(event network.UpdateEvent) error {
		path = append(path, event.Next...)
		return nil
	}
	result, err := network.Run(ctx, points, config)
	if err != nil {
		return err
	}
	return errors.Join(
		addLine(p, path, blue), addLine(p, circle(result.Ball), black), addMarks(p, points.Coords(), draw.CircleGlyph{}, 1.5),
		addMarks(p, config.Start, draw.PlusGlyph{}, 5), addMarks(p, result.Center, draw.CrossGlyph{}, 5))
}

// voronoi draws the farthest-point Voronoi diagram, and the smallest circle.
func voronoi(ctx context.Context, p *plot.Plot, points geom.Points) error {
	ball, err := solver.Exact(ctx, points, solver.Options{})
	if err != nil {
		return err
	}
	for i := range points.Len() {
		for j := range i {
			if edge := sharedEdge(points, points.At(i), points.At(j)); edge != nil {
				err = errors.Join(err, addLine(p, edge, blue))
			}
		}
	}
	return errors.Join(err, addLine(p, circle(ball), black), addMarks(p, points.Coords(), draw.CircleGlyph{}, 1.5),
		addMarks(p, ball.Center, draw.CrossGlyph{}, 5))
}

// sharedEdge returns the ends of the part of a and b's bisector from which no point is
// farther than they are, or nil.
func sharedEdge(points geom.Points, a, b []float64) []float64 {
	x, y, dx, dy := (a[0]+b[0])/2, (a[1]+b[1])/2, a[1]-b[1], b[0]-a[0]
	from, to := -100.0, 100.0
	for c := range slices.Chunk(points.Coords(), 2) {
		if slices.Equal(c, a) || slices.Equal(c, b) {
			continue
		}
		// From (x + t·dx, y + t·dy), a is farther than c while lead + t·slope > 0.
		lead := (c[0]-a[0])*(2*x-a[0]-c[0]) + (c[1]-a[1])*(2*y-a[1]-c[1])
		if slope := 2 * ((c[0]-a[0])*dx + (c[1]-a[1])*dy); slope >= 0 {
			from = max(from, -lead/slope)
		} else {
			to = min(to, -lead/slope)
		}
	}
	if from >= to {
		return nil
	}
	return []float64{x + from*dx, y + from*dy, x + to*dx, y + to*dy}
}

func outliers(p *plot.Plot, peeling analysis.Peeling) error {
	var solid []float64
	for _, outlier := range peeling.Outliers {
		solid = append(solid, peeling.Points.At(outlier.Index)...)
	}
	return errors.Join(addMarks(p, peeling.Points.Coords(), draw.RingGlyph{}, 2.5), addMarks(p, solid, draw.CircleGlyph{}, 3))
}

func radii(p *plot.Plot, peeling analysis.Peeling) error {
	var graph []float64
	for i, radius := range peeling.Radii() {
		graph = append(graph, float64(i+1), radius)
	}
	p.X.Label.Text, p.Y.Label.Text, p.Y.Min = "iteration", "radius", 0
	return errors.Join(addLine(p, graph, blue), addMarks(p, graph, draw.CircleGlyph{}, 2.5))
}
