package engine

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/netsim/netsim/geom"
)

func TestPeelingRemovesTheContactPoints(t *testing.T) {
	viewer := connect(t)
	first := viewer.open(shape(80, func(s *setup) { s.Shape, s.Look.Peeling = "gaussian", true }))
	before := first.Stage
	for round := 1; round <= 3; round++ {
		after := viewer.open(shape(80, func(s *setup) { s.Shape, s.Peel = "gaussian", round })).Stage
		left := slices.Clone(before.Rows)
		for _, k := range slices.Backward(before.Contacts) {
			left = slices.Delete(left, k, k+1)
		}
		assert.Equal(t, left, after.Rows)
		assert.InEpsilon(t, float64(first.Extras.Peeling.Radii[round]), float64(after.Exact.Radius), 1e-12)
		assert.Len(t, after.Peeled[round-1].Removed, before.N-after.N)
		before = after
	}
	deepest := viewer.open(shape(80, func(s *setup) { s.Peel, s.Look.Peeling = 1000, true }))
	assert.Len(t, deepest.Stage.Peeled, len(deepest.Extras.Peeling.Radii)-1)
}

func TestFixedRoundsAreObeyed(t *testing.T) {
	viewer := connect(t)
	shown := viewer.open(shape(20, func(s *setup) { s.Peel, s.Peeled = 2, [][]int{{1, 2}} })).Stage
	assert.Equal(t, 2, shown.Peeled[0].Removed[1].Row)
	assert.Len(t, shown.Peeled, 2)
	assert.Equal(t, 20-2-len(shown.Peeled[1].Removed), shown.N)
	assert.Contains(t, viewer.ask(request{Open: new(shape(20, func(s *setup) { s.Peel, s.Peeled = 1, [][]int{{21}} }))}).Error, "no point 21")
}

func TestLookingChangesNothingAndTheNetworkFindsEachPeeledBall(t *testing.T) {
	viewer := connect(t)
	for _, divergence := range geom.Divergences() {
		wanted := shape(60, func(s *setup) { s.Divergence, s.Side, s.Rule = divergence.String(), "second", "corrective" })
		whole := viewer.open(wanted).Stage
		radii := viewer.ask(request{Look: &look{Peeling: true}}).Extras.Peeling.Radii
		assert.InEpsilon(t, float64(whole.Exact.Radius), float64(radii[0]), 1e-9, divergence)
		wanted.Look.Peeling = true
		assert.Equal(t, whole, viewer.open(wanted).Stage, divergence)

		wanted.Peel = 2
		viewer.open(wanted)
		assert.InEpsilon(t, float64(radii[2]), float64(viewer.seek(100).Result.Ball.Radius), 1e-9, divergence)
	}
}
