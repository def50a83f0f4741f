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

// noun is what one point stands for.
func (p *plane) noun() string {
	switch {
	case p.subject.Options.Radii != nil:
		return "ball"
	case p.view.Kind == scene.Map:
		return "place"
	case isGaussian(p.subject):
		return "Gaussian"
	}
	return "point"
}

// describe names the points, and the divergence unless it is the usual one.
func (p *plane) describe() string {
	words := text.Count(len(p.view.Points), p.noun())
	switch options, traits := p.subject.Options, p.subject.Traits(); {
	case traits.TakesRadii():
		return words
	case traits.Symmetric:
		return fmt.Sprintf("%s; %v", words, options.Divergence)
	default:
		return fmt.Sprintf("%s; %v, %v side", words, options.Divergence, options.Side)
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

func isHidden(at point) bool { return !scene.Finite(at) }

func (p *plane) addPoints() {
	p.add(cloud(p.noun()+"s", scene.PointColor, slices.DeleteFunc(slices.Clone(p.view.Points), isHidden), p.box)...)
	radii := p.subject.Options.Radii
	if radii == nil {
		return
	}
	largest := make([]int, len(radii))
	for i := range largest {
		largest[i] = i
	}
	largest = slices.DeleteFunc(largest, func(i int) bool { return isHidden(p.view.Points[i]) })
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
		circles = append(circles, p.raised(p.view.Body(i), 0.2))
	}
	return circles
}

// outline returns the edge of a ball, or nil if it has no centre or cannot be shown.
func (p *plane) outline(center []float64, radius float64) path {
	return p.raised(p.view.Outline(center, radius), 0.55)
}

// raised gives an interval of a line some height, so that it can be seen.
func (p *plane) raised(edge path, height float64) path {
	if p.view.Kind != scene.Line || edge == nil {
		return edge
	}
	return scene.Box{Min: point{edge[0][0], -height}, Max: point{edge[1][0], height}}.Corners()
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
	p.add(layer{name: text.Count(len(support), "contact "+p.noun()), color: scene.ContactColor, marks: p.at(support), size: size})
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
