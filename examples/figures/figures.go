package main

import (
	"context"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// trail runs the network, and draws W from its start (+).
func trail(ctx context.Context, s *sheet, points geom.Points, cycles int) (geom.Ball, error) {
	config := network.Config{Settings: solver.Settings{Cycles: cycles, Start: []float64{-7, 9}}}
	path := slices.Clone(config.Start)
	config.Observer.OnUpdate = func(event network.UpdateEvent) error {
		path = append(path, event.Next...)
		return nil
	}
	result, err := network.Run(ctx, points, config)
	s.lines(pen(scene.LearnedColor), pairs(path))
	s.marks(config.Start, draw.PlusGlyph{}, 5)
	return result.Ball, err
}

// voronoi draws the points, their farthest-point Voronoi diagram, and the exact centre (×).
func voronoi(ctx context.Context, s *sheet, points geom.Points) (geom.Ball, error) {
	ball, err := solver.Exact(ctx, points, solver.Options{})
	if err != nil {
		return ball, err
	}
	view, err := scene.NewView(ctx, scene.Subject{Points: points}, ball)
	if err != nil {
		return ball, err
	}
	for _, cell := range view.Voronoi(s.frame, points.Len()) {
		s.lines(pen(scene.PointColor), cell.Edges...)
	}
	s.marks(points.Coords(), draw.CircleGlyph{}, 1.5)
	s.marks(ball.Center, draw.CrossGlyph{}, 5)
	return ball, nil
}

func learning(cycles int) drawing {
	return func(ctx context.Context, s *sheet, points geom.Points) error {
		ball, err := trail(ctx, s, points, cycles)
		if err == nil {
			s.lines(pen(color.Black), scene.Circle(scene.Point(ball.Center), ball.Radius))
			s.marks(points.Coords(), draw.CircleGlyph{}, 1.5)
			s.marks(ball.Center, draw.CrossGlyph{}, 5)
		}
		return err
	}
}

func smallestCircle(ctx context.Context, s *sheet, points geom.Points) error {
	ball, err := voronoi(ctx, s, points)
	if err == nil {
		s.lines(pen(color.Black), scene.Circle(scene.Point(ball.Center), ball.Radius))
	}
	return err
}

// proofCase draws two or three points as the proof of convergence sees them, joined by dashes.
func proofCase(withTrail bool) drawing {
	return func(ctx context.Context, s *sheet, points geom.Points) error {
		corners := pairs(points.Coords())
		for i, corner := range corners {
			s.label(corner, fmt.Sprint("P", i+1))
		}
		if len(corners) > 2 {
			corners = append(corners, corners[0])
		}
		s.lines(pen(color.Black, 4, 3), corners)
		_, err := voronoi(ctx, s, points)
		if err == nil && withTrail {
			_, err = trail(ctx, s, points, 30)
		}
		return err
	}
}

// delaunay draws the cells in grey, the geodesics that join their points in blue, and
// the empty disk of the middle triangle in green.
func delaunay(divergence geom.Divergence) drawing {
	return func(ctx context.Context, s *sheet, points geom.Points) error {
		view, err := scene.NewView(ctx, scene.Subject{Points: points, Options: solver.Options{Divergence: divergence}}, geom.Ball{})
		if err != nil {
			return err
		}
		diagram := view.Delaunay(s.frame)
		for _, cell := range diagram.Cells {
			s.lines(pen(scene.GuideColor), cell.Edges...)
		}
		s.lines(pen(scene.LearnedColor), diagram.Edges...)
		disk := diagram.Triangles[len(diagram.Triangles)/2]
		s.lines(pen(scene.ExactColor, 4, 3), view.Outline(disk.Center, disk.Radius))
		s.marks(disk.Center, draw.CrossGlyph{}, 4)
		s.marks(points.Coords(), draw.CircleGlyph{}, 2.5)
		return nil
	}
}

func outliers(ctx context.Context, s *sheet, points geom.Points) error {
	peeling, err := analysis.Outliers(ctx, points, analysis.OutlierOptions{Scale: analysis.ScaleNone})
	s.marks(points.Coords(), draw.RingGlyph{}, 2.5)
	for _, outlier := range peeling.Outliers {
		s.marks(points.At(outlier.Index), draw.CircleGlyph{}, 3)
	}
	return err
}

func radii(ctx context.Context, s *sheet, points geom.Points) error {
	peeling, err := analysis.Outliers(ctx, points, analysis.OutlierOptions{Scale: analysis.ScaleNone})
	var graph []float64
	for i, radius := range peeling.Radii() {
		graph = append(graph, float64(i+1), radius)
	}
	s.X.Label.Text, s.Y.Label.Text, s.Y.Min = "iteration", "radius", 0
	s.lines(pen(scene.LearnedColor), pairs(graph))
	s.marks(graph, draw.CircleGlyph{}, 2.5)
	return err
}
