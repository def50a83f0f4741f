package scene

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netsim/netsim/geom"
)

// Density returns the density curve of a Gaussian, given as a mean and a standard
// deviation, between two values. However narrow the peak is, it is on the curve.
func Density(gaussian []float64, from, to float64) Path {
	const reach, steps = 4.5, 72
	normal := distuv.Normal{Mu: gaussian[0], Sigma: gaussian[1]}
	at := func(x float64) Point { return Point{x, normal.Prob(x)} }
	path := Path{at(from)}
	for _, z := range floats.Span(make([]float64, steps+1), -reach, reach) {
		if x := normal.Mu + z*normal.Sigma; x > from && x < to {
			path = append(path, at(x))
		}
	}
	return append(path, at(to))
}

// DensityRange returns an interval that shows the Gaussians, and any more that are
// given, to three standard deviations.
func DensityRange(gaussians geom.Points, more ...[]float64) (from, to float64) {
	from, to = math.Inf(1), math.Inf(-1)
	for gaussian := range slices.Chunk(append(slices.Concat(more...), gaussians.Coords()...), 2) {
		from, to = min(from, gaussian[0]-3*gaussian[1]), max(to, gaussian[0]+3*gaussian[1])
	}
	return from, to
}

// Graph is the convex function F behind a divergence on a line. Adding a straight
// line to F changes no divergence, so F is taken to be D(x, anchor): 0 and level at
// the anchor. D(a, b) is then the height of F at a above its tangent at b.
type Graph struct {
	view   *View
	anchor float64
}

// Graph returns the function behind a Line view's divergence. Euclidean distance
// has none, and gets that of its square.
func (v *View) Graph(anchor float64) Graph { return Graph{v, anchor} }

// Divergence returns D(a, b), which is +Inf outside the domain.
func (g Graph) Divergence(a, b float64) float64 {
	if g.view.subject.Options.Side == geom.Second {
		a, b = b, a
	}
	ball := g.view.ball
	if ball.Center = g.view.Lift(Point{a}); ball.Center == nil {
		return math.Inf(1)
	}
	length := g.view.length(ball.Distance(g.view.lift(nil, Point{b})))
	return length * length
}

// At returns F(x).
func (g Graph) At(x float64) float64 { return g.Divergence(x, g.anchor) }

// Curve returns the graph of F between two values, where it is in the domain.
func (g Graph) Curve(from, to float64) (path Path) {
	for _, x := range floats.Span(make([]float64, 200), from, to) {
		if p := (Point{x, g.At(x)}); Finite(p) {
			path = append(path, p)
		}
	}
	return path
}

// Tangent returns the two ends of the line that touches F at a value, over the same
// range as [Graph.Curve]. It is nil if the value is outside the domain.
func (g Graph) Tangent(at, from, to float64) (ends Path) {
	curve := g.Curve(from, to)
	if len(curve) == 0 {
		return nil
	}
	for _, p := range []Point{curve[0], curve[len(curve)-1]} {
		if p[1] -= g.Divergence(p[0], at); !Finite(p) {
			return nil
		}
		ends = append(ends, p)
	}
	return ends
}
