package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/bench"
)

// benchText reports relay and handoff, on one core and on two, with the given medians in
// seconds. The five repeats of each lie within a second of it.
func benchText(t *testing.T, busy float64, medians ...float64) string {
	results := bench.Sweep{N: []int{10}, Barriers: []string{"relay", "handoff"}, Cores: []int{1, 2}}.Plan()
	for i, r := range results {
		r.Skipped, r.Count, r.Figures = "", 5, &bench.Figures{Median: medians[i], Busy: busy}
		for k := range r.Count {
			r.Repeats = append(r.Repeats, bench.Figures{Median: medians[i] - 1 + float64(k)/2})
		}
		one := results[i-i%2]
		r.SpeedUp, r.WithinNoise = one.Median/r.Median, r != one && !r.Differs(one)
	}
	var out strings.Builder
	require.NoError(t, Bench(&out, "text", results))
	answer, _, _ := strings.Cut(out.String(), "\n\n")
	return strings.ReplaceAll(answer, "\n", " ")
}

func TestBenchOpensWithWhatTheFiguresShow(t *testing.T) {
	assert.Equal(t, "n 10: handoff is fastest, at 10 s a cycle on 2 cores; relay is next, at 30 s. 2 cores make handoff 2.00 times as fast as one.",
		benchText(t, 0, 30, 40, 20, 10))
	assert.Equal(t, "n 10: relay takes 10 s a cycle on 1 core, within the noise of handoff. 2 cores make relay 1.50 times slower than one.",
		benchText(t, 0.05, 10, 15, 20, 10.2))
	assert.Contains(t, benchText(t, 0, 30, 40, 10.2, 10), "2 cores make no difference beyond the noise.")
	assert.Regexp(t, `^Warning: this machine was too busy to trust .* 4 of 4 cells, other work took up to 40% `, benchText(t, 0.4, 1, 2, 3, 4))
}
