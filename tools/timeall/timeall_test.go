package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A task that has fallen behind the commands would otherwise show only minutes into a run.
func TestEveryTaskRunsOnAFewPoints(t *testing.T) {
	r := runner{seed: 1, dir: t.TempDir()}
	require.NoError(t, r.build(t.Context()))
	for _, task := range tasks() {
		if strings.Contains(task.name, "gif") {
			continue // an animation takes seconds
		}
		n := min(task.size, 200)
		require.NoError(t, r.prepare(t.Context(), task, n), task.name)
		assert.NoError(t, r.netsim(t.Context(), task.line, n), task.name)
	}
}

func TestWhatGrewMostComesFirst(t *testing.T) {
	var out strings.Builder
	require.NoError(t, printTimings(&out, []timing{{task{name: "slow"}, 50, 100, 1}, {task{name: "steep"}, 1, 30, 2}}))
	assert.Regexp(t, `(?s)steep +0 +1 s +30 s +30 +15\n.*slow`, out.String())
}
