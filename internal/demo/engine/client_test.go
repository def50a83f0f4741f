package engine

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

// client speaks to an engine as the page does.
type client struct {
	t      testing.TB
	viewer *Viewer
}

func connect(t testing.TB) client {
	c := client{t, new(Viewer)}
	t.Cleanup(c.viewer.Close)
	return c
}

func (c client) ask(asked request) (answer reply) {
	c.t.Helper()
	message, err := json.Marshal(asked)
	require.NoError(c.t, err)
	require.NoError(c.t, json.Unmarshal(c.viewer.Answer(c.t.Context(), message), &answer))
	return answer
}

func (c client) open(wanted setup) reply {
	c.t.Helper()
	answer := c.ask(request{Open: &wanted})
	require.Empty(c.t, answer.Error)
	return answer
}

// seek returns a cycle, or the last.
func (c client) seek(cycle int) *frame {
	c.t.Helper()
	for {
		answer := c.ask(request{Seek: cycle})
		require.Empty(c.t, answer.Error)
		if answer.Frame.Cycle == cycle || answer.Frame.Result != nil {
			return answer.Frame
		}
	}
}

// shape returns the setup of n generated points, with netsim run's defaults.
func shape(n int, change ...func(*setup)) setup {
	s := setup{Shape: "ball", N: n, Dim: 2, Seed: 1, Divergence: "euclidean", Side: "first", Rule: "paper", Rate: "harmonic", Wiring: "auto"}
	for _, apply := range change {
		apply(&s)
	}
	return s
}
