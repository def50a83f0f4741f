package scene

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

func TestRecorder(t *testing.T) {
	for _, c := range []struct{ dim, cycles, whole int }{{2, 1, 1}, {2, maxKept, maxKept}, {2, 100_003, 512}, {geom.MaxDim, 301, 4}} {
		var recorder Recorder
		assert.Empty(t, recorder.Cycles())
		w := make([]float64, c.dim)
		for cycle := 1; cycle <= c.cycles; cycle++ {
			w[0] = float64(cycle)
			require.NoError(t, recorder.OnUpdate(solver.UpdateEvent{Cycle: cycle, W: w, Next: w}))
		}
		kept := recorder.Cycles()
		assert.LessOrEqual(t, len(kept), maxKept+1)
		assert.LessOrEqual(t, len(kept)*2*c.dim, 2*maxKeptNumbers)
		assert.Equal(t, c.whole, kept[c.whole-1].Cycle, "the early cycles are whole")
		assert.Equal(t, c.cycles, kept[len(kept)-1].Cycle)
		for i, event := range kept {
			require.Equal(t, float64(event.Cycle), event.W[0], "the slices are copies")
			if i > 0 {
				require.Greater(t, event.Cycle, kept[i-1].Cycle)
				require.LessOrEqual(t, event.Cycle-kept[i-1].Cycle, thinning*c.cycles/len(kept), "no long gap")
			}
		}
	}
}
