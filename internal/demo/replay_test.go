package demo

import (
	"bytes"
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// finishedRun returns a run as netsim run --engine sequential would.
func finishedRun(t testing.TB, spec generate.Spec, config network.Config) scene.Run {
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

func forCycles(cycles int) network.Config {
	return network.Config{Settings: solver.Settings{Cycles: cycles}}
}

func TestAReplayIsTheSameEachTime(t *testing.T) {
	run := finishedRun(t, generate.Spec{N: 9, Dim: 2, Shape: "ball"}, forCycles(20))
	var first, second bytes.Buffer
	require.NoError(t, WriteReplay(t.Context(), &first, run))
	require.NoError(t, WriteReplay(t.Context(), &second, run))
	assert.True(t, bytes.Equal(first.Bytes(), second.Bytes()))
	assert.Less(t, first.Len(), 1<<19)
	assert.Contains(t, first.String(), "Leon Sorokin", "uPlot's licence goes with it")
}

func TestReplayFailures(t *testing.T) {
	run := finishedRun(t, generate.Spec{N: 9, Dim: 2, Shape: "ball"}, forCycles(20))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, WriteReplay(ctx, io.Discard, run), context.Canceled)

	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	assert.ErrorIs(t, WriteReplay(t.Context(), writer, run), io.ErrClosedPipe)

	run.Result = network.Result{}
	assert.ErrorContains(t, WriteReplay(t.Context(), io.Discard, run), "before it had a ball")
}
