package engine

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

const (
	maxCells     = 100 // more are a blur
	maxDensities = 40
	maxCoords    = 4 // of a point, that the sums show
	maxContacts  = 4 // whose bisectors are drawn
	// A replay of more points has no Voronoi diagram and no MINAVG centres, which need them all.
	maxGuidedPoints = 100_000
)

// stage returns the pictures that last for a whole run. Its construction lines reach
// well beyond the box, and as far as cover.
func (p *painter) stage(ctx context.Context, config network.Config, cover scene.Path) (*stage, error) {
	points := p.subject.Points
	s := &stage{
		Name: shorten(fileName(p.subject.Name)), N: points.Len(), Dim: points.Dim(),
		Divergence: geom.Euclidean{}.String(), Side: config.Side.String(), Rule: solver.PartName(config.WithDefaults().Rule),
		Kind: p.kind, Axes: p.axes(), Equal: p.view.EqualAspect, Box: p.box,
		Labels: labels(len(p.drawn), func(k int) string { return p.subject.LabelOf(p.drawn[k]) }),
	}
	if config.Divergence != nil {
		s.Divergence = config.Divergence.String()
	}
	p.describeNetwork(s, config)
	if config.Rule != solver.Corrective {
		s.Rate, s.Caveat = solver.PartName(config.WithDefaults().Rate), learn.Caveat(config.Rate)
	}
	for k, i := range p.drawn {
		s.Points, s.Rows = append(s.Points, p.place(points.At(i))), append(s.Rows, p.subject.RowOf(i))
		s.Coords = append(s.Coords, points.At(i)[:min(s.Dim, maxCoords)])
		if k < maxDensities {
			s.Densities = append(s.Densities, present(p.density(points.At(i)))...)
		}
	}
	if p.exact.Center != nil {
		s.Exact = p.ball(p.exact.Center, p.exact.Radius)
	}
	if m, ok := p.exact.Measure.Divergence().(geom.Mahalanobis); ok && s.Dim <= maxCoords {
		s.Matrix = slices.Collect(slices.Chunk(m.Matrix, s.Dim))
	}
	for _, i := range p.exact.Support {
		if k := p.index(i); k >= 0 {
			s.Contacts = append(s.Contacts, k)
		}
	}
	if p.kind == solid {
		s.Equal = p.subject.Traits().Euclidean()
	} else {
		s.Caption = p.view.Caption
		p.addGuides(s, cover)
	}
	return s, p.addAverages(ctx, s)
}

// fileName drops the folders, which tell whoever is handed a replay about its maker's disk.
func fileName(name string) string {
	_, file := filepath.Split(name)
	return file
}

// describeNetwork gives the stage the shape of the middle layer, and settles what the frames will say of it.
func (p *painter) describeNetwork(s *stage, config network.Config) {
	wiring, _ := config.WiringFor(s.N) // the sequential engine has no limit
	s.Wiring, s.Levels, s.GroupSize = wiring.String(), []int{s.N}, s.N
	if wiring == network.Tree {
		s.GroupSize = cmp.Or(config.FanIn, network.DefaultFanIn)
	}
	for size := s.N; size > s.GroupSize; {
		size = (size + s.GroupSize - 1) / s.GroupSize
		s.Levels = append(s.Levels, size)
	}
	p.story = story.Cycle{N: s.N, Tree: len(s.Levels) > 1, Curved: story.Curved(s.Divergence, s.Side)}
}

func (p *painter) axes() []string {
	switch {
	case p.kind == scene.Line:
		return shortenAll([]string{p.view.XLabel, "F"})
	case p.kind != solid:
		return shortenAll([]string{p.view.XLabel, p.view.YLabel})
	case len(p.subject.Columns) == 3:
		return shortenAll(p.subject.Columns)
	}
	return []string{"x", "y", "z"}
}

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
	if s.Equal {
		box = box.Fit(1)
	}
	box = box.Grow(1)
	box = scene.Bounds(scene.Path{box.Min, box.Max}, cover)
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
