package solver_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/solver"
)

func allowedError(c testkit.Case) float64 {
	if c.Divergence == (geom.Euclidean{}) {
		return 1e-12*c.Radius + testkit.CenterRounding(c.Center)
	}
	return 1e-9 * c.Radius
}

func TestExactMatchesHundredDigitArithmetic(t *testing.T) {
	for _, c := range testkit.Cases(t) {
		t.Run(c.Name, func(t *testing.T) {
			ball, err := solver.Exact(t.Context(), c.Points, solver.Options{Divergence: c.Divergence, Side: c.Side})
			require.NoError(t, err)
			assert.InDelta(t, c.Radius, ball.Radius, allowedError(c))
			assert.InDelta(t, c.Radius, ball.LowerBound, allowedError(c))
			assert.LessOrEqual(t, ball.Distance(c.Center), 1e-7*c.Radius+testkit.CenterRounding(c.Center))
			testkit.RequireEncloses(t, ball, c.Points)
		})
	}
}

func TestWelzlMatchesHundredDigitArithmetic(t *testing.T) {
	for _, c := range testkit.Cases(t) {
		if c.Points.Dim() > 10 || c.Points.Dim() > 2 && c.Divergence != (geom.Euclidean{}) {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			ball, err := solver.Welzl(t.Context(), c.Points, solver.Options{Divergence: c.Divergence, Side: c.Side})
			require.NoError(t, err)
			assert.InDelta(t, c.Radius, ball.Radius, allowedError(c))
			testkit.RequireEncloses(t, ball, c.Points)
		})
	}
}

func TestSequentialBracketsTheTrueRadius(t *testing.T) {
	for _, rule := range []learn.Rule{learn.Paper{}, solver.Corrective} {
		for _, c := range testkit.Cases(t) {
			t.Run(solver.PartName(rule)+"/"+c.Name, func(t *testing.T) {
				settings := solver.Settings{Divergence: c.Divergence, Side: c.Side, Rule: rule, MaxCycles: 1_000_000}
				result, err := solver.Sequential(t.Context(), c.Points, settings)
				require.NoError(t, err)
				slack := allowedError(c)
				assert.LessOrEqual(t, result.LowerBound, c.Radius+slack)
				assert.GreaterOrEqual(t, result.Radius, c.Radius-slack)
				assert.LessOrEqual(t, result.Radius, result.LowerBound*(1+solver.Settings{Rule: rule}.WithDefaults().Tolerance)+slack)
				testkit.RequireEncloses(t, result.Ball, c.Points)
				t.Log(result.Cycles, "cycles")
			})
		}
	}
}
