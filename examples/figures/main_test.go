package main

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
)

func TestDrawAll(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	require.NoError(t, drawAll(t.Context(), folder))
	for _, figure := range []string{"1", "2", "3a", "3b", "7", "8"} {
		assert.FileExists(t, filepath.Join(folder, "fig"+figure+".svg"))
	}
}

func TestEdgesOfATriangleMeetAtItsCircumcentre(t *testing.T) {
	points, err := geom.NewPoints(2, []float64{5, 0, -3, 4, -3, -4, 1, 1})
	require.NoError(t, err)
	for i := range 3 {
		edge := sharedEdge(points, points.At(i), points.At((i+1)%3))
		assert.InDelta(t, 0, min(math.Hypot(edge[0], edge[1]), math.Hypot(edge[2], edge[3])), 1e-12)
		assert.Nil(t, sharedEdge(points, points.At(i), points.At(3)), "an inner point has no cell")
	}
}
