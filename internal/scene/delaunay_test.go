package scene

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func TestEachDelaunayDiskIsEmpty(t *testing.T) {
	everyGeometry(t, 2, func(t *testing.T, view *View, ball geom.Ball) {
		box := view.Frame()
		d := view.Delaunay(box)
		require.Greater(t, len(d.Triangles), len(view.Points))
		for _, triangle := range d.Triangles {
			for i, distance := range distances(view, ball, triangle.Center) {
				if slices.Contains(triangle.Sites[:], i) {
					require.InEpsilon(t, triangle.Radius, distance, 1e-4)
				} else {
					require.Greater(t, distance, triangle.Radius*(1-1e-9), "point %d is in the disk of %v", i, triangle.Sites)
				}
			}
		}
		require.Len(t, d.Edges, len(view.Points)+len(d.Triangles)-1, "Euler's formula: no triangle is missing")
		require.Len(t, d.Cells, len(view.Points))
		lattice(view, box, func(at Point, center []float64) {
			all := distances(view, ball, center)
			require.True(t, encloses(d.Cells[slices.Index(all, slices.Min(all))].Outline, at, box), "at %v", at)
		})
	})
}

func TestDelaunayOfAGridWithADuplicate(t *testing.T) {
	rows := [][]float64{{2, 2}}
	for i := range 25 {
		rows = append(rows, []float64{float64(1 + i%5), float64(1 + i/5)})
	}
	// Under a separable divergence too, the corners of each square lie on one ball.
	for _, divergence := range []geom.Divergence{geom.Euclidean{}, geom.KL{}, geom.Exponential{}} {
		view, _ := solvedView(t, testkit.Points(t, rows...), solver.Options{Divergence: divergence})
		d := view.Delaunay(view.Frame())
		assert.Len(t, d.Triangles, 32, divergence)
		assert.Len(t, d.Edges, 56, divergence)
	}
}

func TestDelaunayEdgeOfKLPassesTheGeometricMean(t *testing.T) {
	view, _ := solvedView(t, testkit.Points(t, []float64{1, 4}, []float64{9, 1}), solver.Options{Divergence: geom.KL{}})
	edges := view.Delaunay(view.Frame()).Edges
	require.Len(t, edges, 1)
	assert.True(t, nearEdge(edges[0], Point{3, 2}, view.Frame()))
}
