package plot

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
)

// How much a picture shows before it would stop being legible.
const (
	maxTags          = 12
	maxCircles       = 300
	maxCells         = 40
	maxVoronoiPoints = 2000
)

// plane is a panel that shows a subject's points.
type plane struct {
	panel
	subject scene.Subject
	view    *scene.View
	box     scene.Box
}

func newPlane(ctx context.Context, subject scene.Subject, focus geom.Ball) (*plane, error) {
	view, err := scene.NewView(ctx, subject, focus)
	if err != nil {
		return nil, err
	}
	p := &plane{subject: subject, view: view}
	p.footer, p.height = view.Caption, areaWidth
	p.x.label, p.y.label = view.XLabel, view.YLabel
	if view.Kind == scene.Line {
		p.y.hidden, p.height = true, 80
	}
	return p, nil
}

// clone returns a plane that can be drawn on without changing p.
func (p *plane) clone() *plane {
	c := *p
	c.layers, c.tags = slices.Clip(p.layers), slices.Clip(p.tags)
	return &c
}

// frame sets the axes to show the points and the given paths. It comes before any layer.
func (p *plane) frame(paths ...path) {
	p.box = p.view.Frame(paths...).Grow(0.03)
	if p.view.EqualAspect {
		p.box = p.box.Fit(1)
	}
	p.show(p.box)
	if p.view.Kind == scene.Triangle {
		p.add(layer{color: scene.GuideColor, lines: []path{{{0, 0}, {1, 0}, {0, 1}, {0, 0}}}, width: 0.8})
	}
	for _, line := range p.view.Graticule(p.box) {
		p.add(layer{color: scene.GuideColor.Tint(0.7), lines: []path{line.Path}, width: 0.5})
		if i := slices.IndexFunc(line.Path, p.box.Grow(-0.01).Contains); i >= 0 {
			p.tags = append(p.tags, tag{at: line.Path[i], words: line.Label, faint: true})
		}
	}
}

// radius writes a radius with its unit.
func (p *plane) radius(r float64) string {
	return strings.TrimSpace(number(r/p.view.UnitSize, 6) + " " + p.view.Unit)
}

// radiusAxis is for radii that have been divided by the view's UnitSize.
func (p *plane) radiusAxis() axis {
	return axis{label: strings.TrimSuffix("radius, "+p.view.Unit, ", ")}
}

// addPoints adds all the points but some.
func (p *plane) addPoints(except ...int) {
	p.add(cloud(p.subject.Noun()+"s", scene.PointColor, scene.Without(p.view.Points, except), len(p.view.Points), p.box)...)
	radii := p.subject.Options.Radii
	if radii == nil {
		return
	}
	largest := make([]int, len(radii))
	for i := range largest {
		largest[i] = i
	}
	circles := layer{color: scene.PointColor.Tint(0.7), width: 0.6}
	if len(largest) > maxCircles {
		slices.SortFunc(largest, func(i, j int) int { return cmp.Or(cmp.Compare(radii[j], radii[i]), i-j) })
		largest, circles.name = largest[:maxCircles], fmt.Sprintf("the %d largest", maxCircles)
	}
	circles.lines = p.circles(largest)
	p.add(circles)
}

// circles returns the outlines of some of the subject's balls, if it is of balls.
func (p *plane) circles(indices []int) (circles []path) {
	if p.subject.Options.Radii == nil {
		return nil
	}
	for _, i := range indices[:min(len(indices), maxCircles)] {
		circles = append(circles, p.view.Body(i))
	}
	return circles
}

// addDoomed adds the points that a run loses, with a cross for each that is dead by now.
func (p *plane) addDoomed(doomed, dead []int) {
	if len(doomed) > len(dead) {
		living := slices.DeleteFunc(slices.Clone(doomed), func(i int) bool { _, gone := slices.BinarySearch(dead, i); return gone })
		p.add(cloud("", scene.PointColor, p.at(living), len(p.view.Points), p.box)...)
	}
	crosses := layer{name: text.Count(len(dead), "dead point"), color: ink, shape: cross, size: 3}
	all := p.at(dead)
	for _, bin := range scene.Thin(all, p.box, gridSide/3) {
		crosses.marks = append(crosses.marks, all[bin.First])
	}
	p.add(crosses)
}

func (p *plane) at(indices []int) []point {
	points := make([]point, len(indices))
	for k, i := range indices {
		points[k] = p.view.Points[i]
	}
	return points
}

func (p *plane) addContacts(support []int) {
	if len(support) == 0 {
		return
	}
	size := vg.Length(3)
	if len(support) > maxTags {
		size = 2
	}
	p.add(layer{color: scene.ContactColor, lines: p.circles(support), width: 1.1})
	p.add(layer{name: text.Count(len(support), "contact "+p.subject.Noun()), color: scene.ContactColor, marks: p.at(support), size: size})
}

// name tags points with their labels, or else their rows, unless there are too many.
func (p *plane) name(indices []int) {
	if len(indices) > maxTags {
		return
	}
	var tags []tag
	for _, i := range indices {
		tags = append(tags, tag{at: p.view.Points[i], words: p.subject.LabelOf(i), fallback: fmt.Sprint("row ", p.subject.RowOf(i))})
	}
	p.tags = append(tags, p.tags...)
}

func (p *plane) addVoronoi() {
	if len(p.view.Points) > maxVoronoiPoints {
		return
	}
	edges := layer{name: "farthest-point Voronoi diagram", color: scene.GuideColor, width: 0.6}
	for _, cell := range p.view.Voronoi(p.box, maxCells) {
		edges.lines = append(edges.lines, cell.Edges...)
	}
	if edges.lines != nil {
		p.add(edges)
	}
}

// titled joins what a picture shows to the name of its subject.
func titled(what string, subject scene.Subject) string {
	if subject.Name == "" {
		return what
	}
	return what + ": " + filepath.Base(subject.Name)
}
