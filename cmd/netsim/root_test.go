package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/text"
)

func assertFitsATerminal(t *testing.T, args ...string) {
	t.Helper()
	stdout, err := exec.CommandContext(t.Context(), "netsim", args...).Output()
	require.NoError(t, err)
	require.NotEmpty(t, stdout)
	for line := range strings.SplitSeq(string(stdout), "\n") {
		assert.LessOrEqual(t, utf8.RuneCountInString(line), text.Width, "netsim %s: %s", strings.Join(args, " "), line)
	}
}

func TestEveryHelpFitsATerminal(t *testing.T) {
	assertFitsATerminal(t, "--help")
	assertFitsATerminal(t, "completion", "bash", "--help")
	for _, cmd := range newRootCommand().Commands() {
		assertFitsATerminal(t, cmd.Name(), "--help")
	}
}

func TestNoCommandClaimsMoreCoresThanTheMachineHas(t *testing.T) {
	most := flags.MachineCores()
	require.LessOrEqual(t, most, runtime.NumCPU())
	for _, c := range []struct {
		flag, environment string
		want              int
	}{{"--cores=5000", "1", most}, {"--cycles=1", "600", most}, {"--cycles=1", "1", 1}, {"--cores=1", "2", 1}} {
		cmd, stderr := exec.CommandContext(t.Context(), "netsim", "run", "--n=5", "--cycles=1", c.flag), new(bytes.Buffer)
		cmd.Env, cmd.Stderr = append(os.Environ(), "GOMAXPROCS="+c.environment), stderr
		stdout, err := cmd.Output()
		require.NoError(t, err)
		assert.Regexp(t, fmt.Sprintf(`\b%d\s+cores?\b`, c.want), string(stdout), c)
		assert.Equal(t, c.flag == "--cores=5000", strings.Contains(stderr.String(), "more than this machine has"), c)
	}
}
