package demo

import (
	"bytes"
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/demo/demotest"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/network"
)

func TestAReplayIsTheSameEachTime(t *testing.T) {
	run := demotest.FinishedRun(t, generate.Spec{N: 9, Dim: 2, Shape: "ball"}, demotest.ForCycles(20))
	var first, second bytes.Buffer
	require.NoError(t, WriteReplay(t.Context(), &first, run))
	require.NoError(t, WriteReplay(t.Context(), &second, run))
	assert.True(t, bytes.Equal(first.Bytes(), second.Bytes()))
	assert.Less(t, first.Len(), 1<<19)
	assert.Contains(t, first.String(), "Leon Sorokin", "uPlot's licence goes with it")
}

func TestReplayFailures(t *testing.T) {
	run := demotest.FinishedRun(t, generate.Spec{N: 9, Dim: 2, Shape: "ball"}, demotest.ForCycles(20))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, WriteReplay(ctx, io.Discard, run), context.Canceled)

	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	assert.ErrorIs(t, WriteReplay(t.Context(), writer, run), io.ErrClosedPipe)

	run.Result = network.Result{}
	assert.ErrorContains(t, WriteReplay(t.Context(), io.Discard, run), "before it had a ball")
}
