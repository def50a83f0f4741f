package report

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/solver"
)

func TestTheOutcomeIsTrue(t *testing.T) {
	for _, c := range []struct {
		want            string
		stop            solver.Stop
		radius, drifted float64
		rate            learn.Rate
	}{
		{"converged", solver.RanCycles, 1.00001, 0, nil},
		{"ended 0.001% above the optimum", solver.HitLimit, 1.00001, 0, nil},
		{"follows the points, 5% above the optimum", solver.RanCycles, 1.05, 3, nil},
		{"ended 80% above the optimum", solver.RanCycles, 1.8, 3, learn.Constant(0.1)},
		{"rested on a local optimum, 30% above the optimum", solver.Rested, 1.3, 0, nil},
		{"settled 30% above the optimum", solver.Rested, 1.3, 0, learn.Geometric(0.5)},
	} {
		r := Run{Optimum: solver.Cover{Balls: make([]geom.Ball, 1), Radius: 1, Proved: true}}
		r.Plan.Rate, r.Result.Cycles, r.Result.Stop, r.Result.Radius, r.Result.Drifted = c.rate, 1000, c.stop, c.radius, c.drifted
		assert.Equal(t, c.want, r.Outcome())
	}
}

func TestARunIsReportedWithoutItsExactBall(t *testing.T) {
	points := testkit.Points(t, []float64{0, 0}, []float64{2, 0}, []float64{9, 9})
	subject := scene.Subject{Points: points, Options: solver.Options{Divergence: geom.Euclidean{}}}
	for _, centers := range []int{0, 2} {
		r := Run{Data: &source.Dataset{Subject: subject}, Plan: experiment.Plan{Sequential: true}}
		r.Plan.Centers, r.Plan.Cycles = centers, 3
		var err error
		r.Result, err = r.Plan.Run(t.Context(), points, solver.Observer{})
		require.NoError(t, err)
		assert.Regexp(t, `(?s)interrupted before the exact ball.*\nradius .*not found`, r.Ending().String())
		var out bytes.Buffer
		require.NoError(t, JSON(&out, r.Keys()))
		assert.Contains(t, out.String(), `"exact":null`)
	}
}

func TestProgressCountsStepsAndWaitsForABound(t *testing.T) {
	assert.Equal(t, "cycle 1, step 1,200", progressWords(1, 1200, solver.UpdateEvent{}))
	assert.Equal(t, "cycle 1, radius 2", progressWords(1, 0, solver.UpdateEvent{Cycle: 1, Radius: 2}))
	assert.Equal(t, "cycle 2, radius 3, gap 0.5", progressWords(2, 0, solver.UpdateEvent{Cycle: 2, Radius: 3, LowerBound: 2, Gap: 0.5}))
}
