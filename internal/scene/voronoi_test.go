package scene

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/integrate"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

// distances measures every point from a centre.
func distances(view *View, ball geom.Ball, center []float64) (all []float64) {
	ball.Center = center
	for i := range view.Points {
		all = append(all, ball.Distance(view.subject.Points.At(i)))
	}
	return all
}

func TestVoronoiAgreesWithBruteForce(t *testing.T) {
	for _, free := range []int{1, 2} {
		everyGeometry(t, free, func(t *testing.T, view *View, ball geom.Ball) {
			box := view.Frame(view.Outline(ball.Center, ball.Radius))
			cells := view.Voronoi(box, 40)
			lattice(view, box, func(at Point, center []float64) {
				all := distances(view, ball, center)
				farthest := slices.Index(all, slices.Max(all))
				require.True(t, slices.ContainsFunc(cells, func(c Cell) bool { return c.Site == farthest }), "no cell for %d", farthest)
				for _, cell := range cells {
					if encloses(cell.Outline, at, box) != (cell.Site == farthest) {
						require.True(t, nearEdge(cell.Outline, at, box), "cell %d at %v", cell.Site, at)
					}
				}
			})
		})
	}
}

func TestVoronoiOfCocircularPoints(t *testing.T) {
	view, _ := solvedView(t, testkit.Generate(t, generate.Spec{N: 200, Dim: 2, Shape: "sphere", Seed: 1}), solver.Options{})
	assert.Len(t, view.Voronoi(view.Frame(), 200), 200)
	assert.Nil(t, view.Voronoi(view.Frame(), 199))
}

func TestVoronoiOfASquareHasFourEdges(t *testing.T) {
	square := testkit.Points(t, []float64{0, 0}, []float64{2, 0}, []float64{2, 2}, []float64{0, 2}, []float64{0, 2}, []float64{1, 1})
	view, _ := solvedView(t, square, solver.Options{})
	length := 0.0
	for _, cell := range view.Voronoi(Box{Point{-1, -1}, Point{3, 3}}, 10) {
		for _, edge := range cell.Edges {
			length += math.Hypot(edge[1][0]-edge[0][0], edge[1][1]-edge[0][1])
		}
	}
	assert.InDelta(t, 8, length, 1e-9)
}

func TestBisectorAndGeodesic(t *testing.T) {
	everyGeometry(t, 2, func(t *testing.T, view *View, _ geom.Ball) {
		// The centre of two points is where their bisector meets their geodesic.
		p, q := view.subject.Points.At(0), view.subject.Points.At(1)
		options := view.subject.Options
		if _, ok := options.Divergence.(geom.Mahalanobis); ok {
			options.Divergence = geom.Mahalanobis{Matrix: []float64{2, 1, 1, 3}}
		}
		pair, ball := solvedView(t, testkit.Points(t, p, q), options)
		box := pair.Frame(pair.Outline(ball.Center, ball.Radius))
		bisector := pair.Bisector(0, 1, box)
		require.True(t, nearEdge(bisector, pair.Project(ball.Center), box))
		require.True(t, nearEdge(pair.Geodesic(p, q), pair.Project(ball.Center), box))
		for _, at := range bisector {
			both := distances(pair, ball, pair.Lift(at))
			require.InEpsilon(t, both[0], both[1], 1e-6)
		}
	})
}

func TestSolidGeodesicOfKLPassesTheGeometricMean(t *testing.T) {
	from, to := []float64{1, 4, 2}, []float64{9, 1, 2}
	view, _ := solvedView(t, testkit.Points(t, from, to), solver.Options{Divergence: geom.KL{}})
	path := view.SolidGeodesic(from, to)
	assert.InDeltaSlice(t, []float64{3, 2, 2}, path[len(path)/2][:], 1e-12)
}

func TestGraphOfKL(t *testing.T) {
	for _, side := range []geom.Side{geom.First, geom.Second} {
		view, _ := solvedView(t, testkit.Points(t, []float64{1}, []float64{4}), solver.Options{Divergence: geom.KL{}, Side: side})
		graph := view.Graph(1)
		curve := graph.Curve(-1, 5)
		require.Greater(t, len(curve), 100)
		for _, p := range curve {
			require.InDelta(t, p[0]*math.Log(p[0])-p[0]+1, p[1], 1e-12)
		}
		ends := graph.Tangent(2, -1, 5)
		require.Len(t, ends, 2)
		for _, p := range ends {
			assert.InDelta(t, graph.At(2)+math.Ln2*(p[0]-2), p[1], 1e-12)
		}
		assert.Nil(t, graph.Tangent(-1, -1, 5))
	}
}

func TestDensityOfANarrowGaussian(t *testing.T) {
	var x, y []float64
	for _, p := range Density([]float64{3, 1e-3}, 2.99, 3.01) {
		x, y = append(x, p[0]), append(y, p[1])
	}
	assert.InDelta(t, 1, integrate.Trapezoidal(x, y), 1e-3)
	assert.InEpsilon(t, 1e3/math.Sqrt(2*math.Pi), Bounds(Density([]float64{3, 1e-3}, -100, 100)).Max[1], 1e-9)
}

// BenchmarkFrame times what the page asks for when a point is dragged.
func BenchmarkFrame(b *testing.B) {
	for _, divergence := range []geom.Divergence{geom.Euclidean{}, geom.KL{}, geom.Logistic{}, geom.Gaussian{}} {
		for _, shape := range []string{"ball", "sphere"} {
			points := testkit.Generate(b, generate.Spec{N: 1000, Dim: 2, Shape: shape, Seed: 1, Divergence: divergence})
			view, ball := solvedView(b, points, solver.Options{Divergence: divergence})
			box := view.Frame(view.Outline(ball.Center, ball.Radius))
			b.Run(fmt.Sprintf("%v/%s/outline", divergence, shape), func(b *testing.B) {
				for b.Loop() {
					view.Outline(ball.Center, ball.Radius)
				}
			})
			b.Run(fmt.Sprintf("%v/%s/voronoi", divergence, shape), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(float64(len(view.Voronoi(box, 1000))), "cells")
				}
			})
		}
	}
}
