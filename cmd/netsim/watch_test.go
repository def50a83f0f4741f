//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWatchNeedsATerminal(t *testing.T) {
	cmd := exec.Command("netsim", "run", "--watch")
	output, _ := cmd.CombinedOutput()
	assert.Equal(t, 2, cmd.ProcessState.ExitCode())
	assert.Contains(t, string(output), "--watch needs a terminal")
}

// The points come through a pipe, so the keys must come from the terminal itself.
func TestWatchPrintsTheTraceAndTheSummaryOnLeaving(t *testing.T) {
	t.Setenv("TERM", "xterm")
	trace := filepath.Join(t.TempDir(), "trace.csv")
	cmd := exec.Command("sh", "-c", `printf '0,0\n4,0\n' | netsim run - --watch --trace --trace-file "$0"`, trace)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24})
	if err != nil {
		t.Skip("there are no pseudo-terminals: ", err)
	}
	defer terminal.Close()
	screen := bufio.NewReader(terminal)
	for shown := ""; !strings.Contains(shown, "RANKNET"); {
		more, err := screen.ReadString('T')
		require.NoError(t, err, shown)
		shown += more
	}
	_, err = terminal.WriteString("q")
	require.NoError(t, err)
	rest, _ := io.ReadAll(screen) // it ends with an error when the command does
	require.NoError(t, cmd.Wait())

	during, after, restored := strings.Cut(string(rest), "\x1b[?1049l")
	require.True(t, restored)
	assert.NotContains(t, during, "exact radius")
	assert.Regexp(t, `(?s)cycle +w1 +w2.*interrupted.*exact radius +2\s`, after)
	saved, err := os.ReadFile(trace)
	require.NoError(t, err)
	assert.Contains(t, string(saved), "\n1,")
}
