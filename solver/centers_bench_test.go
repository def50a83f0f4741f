package solver_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/solver"
)

func benchmarkCenters(b *testing.B, points geom.Points, k int, divergence geom.Divergence) {
	for b.Loop() {
		cover, err := solver.Centers(b.Context(), points, k, solver.CentersOptions{Options: solver.Options{Divergence: divergence}})
		require.NoError(b, err)
		b.ReportMetric(cover.Radius/cover.LowerBound-1, "gap")
	}
}

func BenchmarkCentersOfPublicSites(b *testing.B) {
	for _, c := range publicCovers(b) {
		b.Run(c.name, func(b *testing.B) { benchmarkCenters(b, c.points, c.k, nil) })
	}
}

func BenchmarkCentersOfManyPoints(b *testing.B) {
	for _, c := range []struct {
		divergence geom.Divergence
		shape      string
		n, dim, k  int
	}{
		{geom.Euclidean{}, "ball", 1e6, 2, 10},
		{geom.Euclidean{}, "gaussian", 1e6, 2, 10},
		{geom.Euclidean{}, "clusters", 1e6, 2, 10},
		{geom.Euclidean{}, "box", 1e6, 10, 10},
		{geom.GreatCircle{}, "gaussian", 1e6, 2, 10},
		{geom.KL{}, "box", 1e6, 2, 10},
		{geom.Euclidean{}, "box", 1e6, 2, 1000},
		{geom.Euclidean{}, "box", 1e4, 2, 1000},
		{geom.KL{}, "box", 1e4, 8, 1000},
		{geom.Cosine{}, "clusters", 1e4, 384, 10},
		{geom.Cosine{}, "clusters", 1e4, 384, 1000},
	} {
		b.Run(fmt.Sprintf("%v/%s/%dx%d/%d", c.divergence, c.shape, c.n, c.dim, c.k), func(b *testing.B) {
			spec := generate.Spec{N: c.n, Dim: c.dim, Shape: c.shape, Seed: 1, Divergence: c.divergence}
			benchmarkCenters(b, testkit.Generate(b, spec), c.k, c.divergence)
		})
	}
}
