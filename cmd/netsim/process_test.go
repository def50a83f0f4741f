//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startTracing starts a run, and returns when its first line of trace has arrived.
func startTracing(t *testing.T, args ...string) (cmd *exec.Cmd, stdout io.ReadCloser, stderr *bytes.Buffer) {
	t.Helper()
	cmd, stderr = exec.CommandContext(t.Context(), "netsim", append([]string{"run", "--n", "20", "--trace"}, args...)...), new(bytes.Buffer)
	cmd.Stderr = stderr
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return cmd, stdout, stderr
}

func TestInterruptPrintsTheBestBallAndKeepsTheTrace(t *testing.T) {
	file := filepath.Join(t.TempDir(), "trace.csv")
	cmd, stdout, stderr := startTracing(t, "--cycles", "1e12", "--trace-file", file)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(stdout)
	require.NoError(t, err)
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
	assert.Contains(t, string(rest), "interrupted; this is the best ball so far")
	assert.Contains(t, string(rest), "\nradius ")
	assert.Equal(t, "netsim: interrupted\n", stderr.String())
	assert.FileExists(t, file)
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	cmd, stdout, stderr := startTracing(t, "--cycles", "1e12")
	require.NoError(t, stdout.Close())
	assert.NoError(t, cmd.Wait())
	assert.Empty(t, stderr.String())
}

func TestAClosedPipeDoesNotCostTheTraceFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "trace.jsonl")
	cmd, stdout, _ := startTracing(t, "--cycles", "3000", "--trace-file", file)
	require.NoError(t, stdout.Close())
	require.NoError(t, cmd.Wait())
	trace, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, 3000, strings.Count(string(trace), "\n"))
}
