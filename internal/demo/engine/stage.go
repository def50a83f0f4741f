package engine

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

const (
	maxDensities = 40
	maxCoords    = 4 // of a point, that the sums show
)

// stage returns the pictures that last for a whole run.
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
	if m, ok := p.exact.Measure.Divergence().(geom.Mahalanobis); ok && s.Dim <= maxCoords {
		s.Matrix = slices.Collect(slices.Chunk(m.Matrix, s.Dim))
	}
	if p.kind == solid {
		s.Equal = p.subject.Traits().Euclidean()
	} else {
		s.Caption = p.view.Caption
		p.addGuides(s, cover)
	}
	if config.Drift != 0 {
		s.Caption = strings.TrimPrefix(s.Caption+". The picture travels with the drifting points", ". ")
	}
	if s.Centers > 1 {
		found, err := findBest(ctx, p.subject, s.Centers, nil)
		s.optimum = p.optimum(found)
		return s, err
	}
	if p.exact.Center != nil {
		s.optimum = p.optimum(best{balls: []geom.Ball{p.exact}})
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
	p.settings = config.WithDefaults().Settings
	s.Competition, s.Centers, s.Imperfect = solver.PartName(p.settings.Competition), p.settings.Centers, config.Imperfect()
	var faults []string
	for _, defect := range config.Defects {
		faults = append(faults, solver.PartName(defect))
	}
	if config.Delay > 0 {
		faults = append(faults, "a delay of "+text.Count(config.Delay, "cycle"))
	}
	for _, kill := range config.Kills {
		named := death{Cycle: kill.Cycle, Support: kill.Support}
		for _, i := range kill.Points {
			named.Rows = append(named.Rows, p.subject.RowOf(i))
		}
		s.Kills = append(s.Kills, named)
	}
	s.Drift = config.Drift
	s.Faults = strings.Join(faults, ", ")
	p.story = story.Cycle{N: s.N, Tree: len(s.Levels) > 1, Curved: story.Curved(s.Divergence, s.Side), Imperfect: s.Faults != ""}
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
