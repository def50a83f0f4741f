// Package demotest makes runs for the tests of replays.
package demotest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// FinishedRun returns a run as netsim run --engine sequential would.
func FinishedRun(t testing.TB, spec generate.Spec, config network.Config) scene.Run {
	points, err := spec.Points()
	require.NoError(t, err)
	config.Divergence = spec.Divergence
	run := scene.Run{Config: config, Subject: scene.Subject{Points: points, Options: solver.Options{Divergence: spec.Divergence}}}
	var recorder scene.Recorder
	config.Observer.OnUpdate = recorder.OnUpdate
	run.Result.Result, err = solver.Sequential(t.Context(), points, config.Settings)
	require.NoError(t, err)
	run.Cycles = recorder.Cycles()
	run.Exact, err = solver.Exact(t.Context(), points, run.Options)
	require.NoError(t, err)
	return run
}

// ForCycles returns the config of a run of exactly so many cycles.
func ForCycles(cycles int) network.Config {
	return network.Config{Settings: solver.Settings{Cycles: cycles}}
}
