package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A task that has fallen behind the code would otherwise show only minutes into a run.
func TestEveryCallAndFloorRunsOnTheSmallSize(t *testing.T) {
	for _, r := range allRows() {
		if r.viaCommand || strings.Contains(r.name(), "gif") {
			continue // a build, or an animation, takes seconds
		}
		trial, err := r.prepare(&input{ctx: t.Context(), dir: t.TempDir(), n: smallSize, seed: 1})
		require.NoError(t, err, r.name())
		assert.NoError(t, trial.call(), r.name())
		assert.NoError(t, trial.floor.work(), r.name())
	}
}

func TestReportRanksTheWorstFirst(t *testing.T) {
	floors := []float64{1, 1, 10}
	var out strings.Builder
	report(&out, []row{
		{task: task{name: "mesh", usual: 1, quadratic: true}, seconds: []float64{900, 1, 100}, least: floors},
		{task: task{name: "steep", usual: 1}, seconds: []float64{1, 1, 30}, least: floors},
		{task: task{name: "slow", usual: 1}, seconds: []float64{1, 50, 100}, least: floors},
	}, 1)
	assert.Regexp(t, `(?s)By distance.*slow.*mesh.*steep.*By growth.*steep.*mesh.*slow`, out.String())
}
