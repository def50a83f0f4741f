//go:build unix

package main

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// inFolder returns a command line that will run in a folder of its own, beside points in
// in.csv and a FIFO called fifo.csv. If it hangs it is killed, and its exit code is -1.
func inFolder(t *testing.T, line string) (cmd *exec.Cmd, stderr *bytes.Buffer) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd, stderr = exec.CommandContext(ctx, "netsim", strings.Fields(line)...), new(bytes.Buffer)
	cmd.Dir, cmd.Stderr = t.TempDir(), stderr
	require.NoError(t, unix.Mkfifo(filepath.Join(cmd.Dir, "fifo.csv"), 0o600))
	gen := exec.CommandContext(ctx, "netsim", "gen", "--n", "8000", "-o", filepath.Join(cmd.Dir, "in.csv"))
	require.NoError(t, gen.Run())
	return cmd, stderr
}

// readOneByte shows that the command has begun to write to the FIFO.
func readOneByte(t *testing.T, cmd *exec.Cmd) *os.File {
	fifo, err := os.Open(filepath.Join(cmd.Dir, "fifo.csv"))
	require.NoError(t, err)
	_, err = fifo.Read(make([]byte, 1))
	require.NoError(t, err)
	return fifo
}

func TestAFIFOThatIsLeftEarlyIsAnErrorAndCostsNoOtherFile(t *testing.T) {
	for _, line := range []string{"outliers in.csv --scores fifo.csv --kept kept.csv", "gen --n 1e6 -o fifo.csv", "run --n 5 --cycles 1e9 --trace-file fifo.csv"} {
		cmd, stderr := inFolder(t, line)
		require.NoError(t, cmd.Start())
		require.NoError(t, readOneByte(t, cmd).Close())
		assert.EqualError(t, cmd.Wait(), "exit status 1", line)
		assert.Equal(t, "netsim: cannot write fifo.csv: broken pipe\n", stderr.String())
		if strings.Contains(line, "--kept") {
			kept, err := os.ReadFile(filepath.Join(cmd.Dir, "kept.csv"))
			require.NoError(t, err)
			assert.Equal(t, 8001, bytes.Count(kept, []byte("\n")))
		}
	}
}

func TestAClosedStderrCostsNoResult(t *testing.T) {
	cmd, _ := inFolder(t, "solve in.csv --format csv --cores 1e6")
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, reader.Close())
	defer writer.Close()
	cmd.Stderr = writer
	stdout, err := cmd.Output()
	require.NoError(t, err)
	assert.Contains(t, string(stdout), "radius")
}

func TestOneSignalEndsACommandThatAPipeBlocks(t *testing.T) {
	terminate := func(t *testing.T, cmd *exec.Cmd) {
		time.Sleep(200 * time.Millisecond) // to fill the pipe; the outcome is the same if it has not
		require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
		assert.EqualError(t, cmd.Wait(), "exit status 130")
		assert.Empty(t, temporaryFiles(cmd))
	}
	t.Run("writing stdout and stderr", func(t *testing.T) {
		t.Parallel()
		cmd, _ := inFolder(t, "gen --n 1e7")
		stdout, err := cmd.StdoutPipe()
		require.NoError(t, err)
		cmd.Stderr = cmd.Stdout
		require.NoError(t, cmd.Start())
		_, err = stdout.Read(make([]byte, 1))
		require.NoError(t, err)
		terminate(t, cmd)
	})
	t.Run("writing a FIFO", func(t *testing.T) {
		t.Parallel()
		cmd, _ := inFolder(t, "outliers in.csv --scores fifo.csv --kept kept.csv")
		require.NoError(t, cmd.Start())
		defer readOneByte(t, cmd).Close()
		terminate(t, cmd)
	})
	for name, line := range map[string]string{
		"opening a FIFO to write": "run --plot run.svg --trace-file first.csv --cpu-profile fifo.csv",
		"opening a FIFO to read":  "solve fifo.csv --plot ball.svg",
		"opening a matrix":        "solve in.csv --divergence mahalanobis --matrix fifo.csv --plot ball.svg",
		"reading stdin":           "solve - --plot ball.svg",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd, _ := inFolder(t, line)
			_, err := cmd.StdinPipe()
			require.NoError(t, err)
			require.NoError(t, cmd.Start())
			require.Eventually(t, func() bool { return len(temporaryFiles(cmd)) > 0 }, time.Minute, 5*time.Millisecond)
			terminate(t, cmd)
		})
	}
}

func temporaryFiles(cmd *exec.Cmd) []string {
	names, _ := filepath.Glob(filepath.Join(cmd.Dir, ".netsim-*")) // the pattern is well formed
	return names
}
