package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoCommandClaimsMoreCoresThanTheMachineHas(t *testing.T) {
	most := machineCores()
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
