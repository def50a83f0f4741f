package engine

import (
	"context"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/solver"
)

// painter turns balls and events into the page's pictures, by way of a scene.View.
type painter struct {
	subject scene.Subject
	exact   geom.Ball // its Center is nil if it is unknown
	ruler   geom.Ball // measures as the run does
	view    *scene.View
	kind    scene.Kind
	drawn   []int // the points that the page gets, in rising order

	settings solver.Settings
	story    story.Cycle // what is true of every cycle
	mourned  best        // of the living, when a neuron last died

	box      [2]place
	scale    [3]float64  // rounds each coordinate to what a zoomed picture can show
	graph    scene.Graph // of a Line view
	baseline float64     // the height of a Line view's points, below the graph
	// densities is the range that Gaussians are drawn over; it is empty for other points.
	densities [2]float64
}

// newPainter returns a painter whose picture holds the points, a ball and some more points.
func newPainter(ctx context.Context, subject scene.Subject, exact, about geom.Ball, more [][]float64) (*painter, error) {
	view, err := scene.NewView(ctx, subject, about)
	if err != nil {
		return nil, err
	}
	p := &painter{subject: subject, exact: exact, ruler: about, view: view, kind: view.Kind}
	if view.Kind == scene.Radial && subject.Points.Dim() == 3 && !subject.Traits().Spherical() {
		p.kind = solid
	}
	if subject.Traits().Domain == geom.Normals {
		p.densities[0], p.densities[1] = scene.DensityRange(subject.Points, about.Center)
	}
	if subject.Points.Len() <= MaxPoints {
		for i := range subject.Points.Len() {
			p.drawn = append(p.drawn, i)
		}
	}
	p.fit(about, more)
	for j := range p.box[0] {
		// Only these powers of ten are exact, and so give short decimals.
		if digits := 5 - math.Floor(math.Log10(p.box[1][j]-p.box[0][j])); digits >= 0 && digits <= 22 {
			p.scale[j] = math.Pow10(int(digits))
		}
	}
	return p, nil
}

// fit chooses the box.
func (p *painter) fit(about geom.Ball, more [][]float64) {
	if p.kind == solid {
		low, high := p.subject.Points.Bounds()
		for _, at := range slices.Concat(append(p.outline(about.Center, about.Radius), more)...) {
			for j, x := range at {
				low[j], high[j] = min(low[j], x), max(high[j], x)
			}
		}
		for j := range low {
			side := scene.Bounds(scene.Path{{low[j]}, {high[j]}}).Grow(0) // never empty
			low[j], high[j] = side.Min[0], side.Max[0]
		}
		p.box = [2]place{low, high}
		return
	}
	var others scene.Path
	for _, point := range more {
		others = append(others, p.view.Project(point))
	}
	box := p.view.Frame(p.view.Outline(about.Center, about.Radius), others)
	p.box = [2]place{box.Min[:], box.Max[:]}
	if p.kind == scene.Line {
		p.fitGraph(about)
	}
}

// flatBox returns the box of a view that is not solid.
func (p *painter) flatBox() scene.Box {
	return scene.Box{Min: scene.Point(p.box[0]), Max: scene.Point(p.box[1])}
}

// index returns the place of point i among those that are drawn, or -1.
func (p *painter) index(i int) int {
	if k, ok := slices.BinarySearch(p.drawn, i); ok {
		return k
	}
	return -1
}

func (p *painter) round(at ...float64) place {
	short := make(place, len(at))
	for j, x := range at {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return nil
		}
		if short[j] = x; p.scale[j] > 0 && math.Abs(x*p.scale[j]) < 1e15 {
			short[j] = math.Round(x*p.scale[j]) / p.scale[j]
		}
	}
	return short
}

// path returns the part of a line that can be drawn.
func (p *painter) path(line scene.Path) (drawable path) {
	for _, at := range line {
		if short := p.round(at[:]...); short != nil {
			drawable = append(drawable, short)
		}
	}
	return drawable
}

func (p *painter) solidPath(line [][3]float64) (drawable path) {
	for _, at := range line {
		if short := p.round(at[:]...); short != nil {
			drawable = append(drawable, short)
		}
	}
	return drawable
}

// grounded is path for what a view has projected: a Line view's points lie on the baseline.
func (p *painter) grounded(line scene.Path) path {
	drawable := p.path(line)
	if p.kind == scene.Line {
		for _, at := range drawable {
			at[1] = p.baseline
		}
	}
	return drawable
}

// place returns where a point or a centre is drawn.
func (p *painter) place(point []float64) place {
	if p.kind == solid {
		return p.round(point...)
	}
	return slices.Concat(p.grounded(scene.Path{p.view.Project(point)})...)
}

// present drops the paths that have nothing to draw.
func present(paths ...path) []path {
	return slices.DeleteFunc(paths, func(line path) bool { return len(line) == 0 })
}

func (p *painter) outline(center []float64, radius float64) []path {
	if p.kind != solid {
		return present(p.grounded(p.view.Outline(center, radius)))
	}
	var wires []path
	for _, wire := range p.view.Wireframe(center, radius) {
		wires = append(wires, p.solidPath(wire))
	}
	return present(wires...)
}

func (p *painter) geodesic(from, to []float64) path {
	if p.kind == solid {
		return p.solidPath(p.view.SolidGeodesic(from, to))
	}
	return p.grounded(p.view.Geodesic(from, to))
}

func (p *painter) density(gaussian []float64) (curve path) {
	if p.densities[0] == p.densities[1] {
		return nil
	}
	for _, at := range scene.Density(gaussian, p.densities[0], p.densities[1]) {
		if scene.Finite(at) {
			curve = append(curve, at[:])
		}
	}
	return curve
}

// cut keeps a frame small in any dimension.
func cut(center []float64) []float64 { return center[:min(len(center), MaxDim)] }

// center returns a ball with no outline.
func (p *painter) center(center []float64, radius float64) *ball {
	return &ball{
		Center: cut(center), Radius: number(radius),
		At: p.place(center), Density: p.density(center),
	}
}

// ball returns a ball in full, with its divergences from the points that it touches.
func (p *painter) ball(center []float64, radius float64, touching ...int) *ball {
	painted := p.center(center, radius)
	painted.Outline = p.outline(center, radius)
	if p.kind == scene.Line {
		painted.Tangents, painted.Heights = p.tangents(center, touching)
	}
	return painted
}
