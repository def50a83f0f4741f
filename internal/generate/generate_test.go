package generate_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
)

func TestEveryShapeIsInEveryDomain(t *testing.T) {
	for _, divergence := range geom.Divergences() {
		for _, shape := range generate.Shapes() {
			points := testkit.Generate(t, generate.Spec{N: 500, Dim: 2, Shape: shape, Divergence: divergence})
			_, err := geom.NewSpace(t.Context(), points, divergence, geom.First)
			require.NoError(t, err, "%v %s", divergence, shape)
		}
	}
}

func TestTheBallIsUniform(t *testing.T) {
	points, inner := testkit.Generate(t, generate.Spec{N: 8000, Dim: 3, Shape: "ball"}), 0
	for point := range slices.Chunk(points.Coords(), 3) {
		require.LessOrEqual(t, floats.Norm(point, 2), 1.0)
		if floats.Norm(point, 2) < 0.5 {
			inner++
		}
	}
	assert.InDelta(t, 1000, inner, 100)
}

func TestTheLatticeIsAGrid(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 5, Dim: 2, Shape: "lattice"})
	assert.Equal(t, []float64{-1, -1, 0, -1, 1, -1, -1, 0, 0, 0}, points.Coords())
}

// Links and commands that people have saved name their points by the seed.
func TestASeedKeepsItsPoints(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 2, Dim: 2, Shape: "ball", Seed: 1})
	assert.InDeltaSlice(t, []float64{0.31666, -0.371685, 0.551125, -0.430958}, points.Coords(), 1e-6)
}

func TestGeneratingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := generate.Spec{N: 10, Dim: 2, Shape: "ball"}.PointsContext(ctx)
	assert.ErrorIs(t, err, context.Canceled)
}
