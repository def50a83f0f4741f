package engine

import (
	"context"
	"fmt"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

const (
	maxCells    = 100 // more are a blur
	maxContacts = 4   // whose bisectors are drawn
	// A replay of more points has no Voronoi diagram and no MINAVG centres, which need them all.
	maxGuidedPoints = 100_000
)

// addGuides adds the construction lines of a flat picture.
func (p *painter) addGuides(s *stage, cover scene.Path) {
	box := p.flatBox()
	if p.kind == scene.Line {
		s.Curve = p.path(p.graph.Curve(box.Min[0], box.Max[0]))
		return
	}
	for _, line := range p.view.Graticule(box) {
		s.Graticule = append(s.Graticule, present(p.path(line.Path))...)
	}
	if s.Centers > 1 {
		return // these lines explain only one ball
	}
	box = p.reach(cover)
	if s.N <= maxGuidedPoints {
		for _, region := range p.view.Voronoi(box, maxCells) {
			s.Cells = append(s.Cells, cell{Site: p.index(region.Site), Outline: p.path(region.Outline)})
			for _, edge := range region.Edges {
				s.Edges = append(s.Edges, present(p.path(edge))...)
			}
		}
	}
	if len(p.exact.Support) > maxContacts || p.kind == scene.Radial {
		return
	}
	for k, i := range p.exact.Support {
		for _, j := range p.exact.Support[:k] {
			s.Bisectors = append(s.Bisectors, present(p.path(p.view.Bisector(i, j, box)))...)
			s.Geodesics = append(s.Geodesics, present(p.geodesic(p.subject.Points.At(i), p.subject.Points.At(j)))...)
		}
	}
}

// reach returns how far construction lines must go: well beyond the box, and as far as cover.
func (p *painter) reach(cover scene.Path) scene.Box {
	box := p.flatBox()
	if p.view.EqualAspect {
		box = box.Fit(1)
	}
	box = box.Grow(1)
	return scene.Bounds(scene.Path{box.Min, box.Max}, cover)
}

// delaunay returns the slides' last picture, which is empty where there can be none.
func (p *painter) delaunay(cover scene.Path) *delaunay {
	painted := new(delaunay)
	if p.kind == solid || len(p.drawn) > MaxDelaunayPoints {
		return painted
	}
	found := p.view.Delaunay(p.reach(cover))
	for _, region := range found.Cells {
		for _, border := range region.Edges {
			painted.Borders = append(painted.Borders, present(p.path(border))...)
		}
	}
	for _, edge := range found.Edges {
		painted.Edges = append(painted.Edges, present(p.path(edge))...)
	}
	for _, triangle := range found.Triangles {
		painted.Disks = append(painted.Disks, disk{triangle.Sites, p.ball(triangle.Center, triangle.Radius)})
	}
	return painted
}

// addAverages adds the MINAVG centres. Ordinary distance has two: that of the distance
// and that of its square.
func (p *painter) addAverages(ctx context.Context, s *stage) error {
	type average struct {
		name       string
		divergence geom.Divergence
	}
	averages := []average{{"MINAVG", p.subject.Options.Divergence}}
	if p.subject.Traits().Euclidean() {
		averages = []average{{"centroid", geom.SquaredEuclidean{}}, {"Fermat–Weber", geom.Euclidean{}}}
	}
	if p.kind == scene.Map || p.kind == scene.Radial || s.N > maxGuidedPoints {
		return nil
	}
	for _, a := range averages {
		options := solver.Options{Divergence: a.divergence, Side: p.subject.Options.Side, Objective: solver.MinAvg}
		found, err := solver.Exact(ctx, p.subject.Points, options)
		if ctx.Err() != nil {
			return fmt.Errorf("finding the %s centre: %w", a.name, ctx.Err())
		}
		// A square can overflow where the distance does not. The run needs no such centre.
		if err == nil {
			painted := p.center(found.Center, found.Radius)
			painted.Name = a.name
			s.Averages = append(s.Averages, painted)
		}
	}
	return nil
}
