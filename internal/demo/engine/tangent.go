package engine

import (
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
)

// Points on a line leave the picture's height free, so it shows the function F behind
// the divergence: D(a, b) is the height of F at a above its tangent at b.

// fitGraph gives the box the height of F and of its tangents, and puts the points below them.
func (p *painter) fitGraph(about geom.Ball) {
	p.graph = p.view.Graph(about.Center[0])
	low, high := p.subject.Points.Bounds()
	var heights scene.Path
	for _, x := range []float64{low[0], high[0]} {
		heights = append(append(heights, scene.Point{x, p.graph.At(x)}), p.height(about.Center[0], x)...)
	}
	box := scene.Bounds(heights).Grow(0.1)
	p.baseline = box.Min[1] - 0.5*box.Half()[1] // W is seldom central, so its height reaches lower
	p.box[0][1], p.box[1][1] = p.baseline-0.25*box.Half()[1], box.Max[1]
}

// arguments returns a and b of D(a, b), for a centre and a point.
func (p *painter) arguments(center, point float64) (a, b float64) {
	if p.subject.Options.Side == geom.Second {
		return point, center
	}
	return center, point
}

// height returns the upright line from the tangent to F.
func (p *painter) height(center, point float64) scene.Path {
	a, b := p.arguments(center, point)
	return scene.Path{{a, p.graph.At(a) - p.graph.Divergence(a, b)}, {a, p.graph.At(a)}}
}

// tangents returns, for each point, the tangent (by way of the place where it touches
// F) and the height above it.
func (p *painter) tangents(center []float64, points []int) (tangents, heights []path) {
	for k, i := range points {
		if slices.Index(points, i) < k {
			continue
		}
		point := p.subject.Points.At(i)[0]
		_, b := p.arguments(center[0], point)
		ends := p.graph.Tangent(b, p.box[0][0], p.box[1][0])
		if ends == nil {
			continue
		}
		tangent, height := p.path(scene.Path{ends[0], {b, p.graph.At(b)}, ends[1]}), p.path(p.height(center[0], point))
		if len(tangent) == 3 && len(height) == 2 {
			tangents, heights = append(tangents, tangent), append(heights, height)
		}
	}
	return tangents, heights
}
