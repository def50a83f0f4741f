//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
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
	assert.Contains(t, string(rest), "ball so far")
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

func TestASecondInterruptLeavesNoTemporaryFile(t *testing.T) {
	folder := t.TempDir()
	// Nobody reads the trace, so the run is soon stuck in a write.
	cmd, _, _ := startTracing(t, "--n", "20000", "--cycles", "1e12", "--trace-neurons", "--engine", "sequential", "--plot", filepath.Join(folder, "run.svg"))
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 130, cmd.ProcessState.ExitCode())
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAnOutputCannotReplaceTheFileOfStdout(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log.csv"))
	require.NoError(t, err)
	defer log.Close()
	assert.Equal(t, 2, execute(t.Context(), []string{"run", "--trace-file", log.Name()}, nil, log, io.Discard))
}

func TestAFullDiskSpoilsNoOtherOutput(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.Symlink("/dev/full", "full.csv"))
	for _, args := range []string{"--cycles 1", "--cycles 1e4"} {
		var stderr bytes.Buffer
		assert.Equal(t, 1, execute(t.Context(), strings.Fields("run --n 5 --trace-file full.csv --plot run.svg "+args), nil, io.Discard, &stderr))
		assert.Equal(t, "netsim: cannot write full.csv: no space left on device\n", stderr.String())
		assert.NoFileExists(t, "run.svg")
	}
}

func TestInterruptedGenLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	file := filepath.Join(t.TempDir(), "points.npy")
	assert.Equal(t, 130, execute(ctx, []string{"gen", "-o", file}, nil, io.Discard, io.Discard))
	assert.NoFileExists(t, file)
}
