package engine

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/demo/demotest"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func TestReplaysAreBoundedAndEndOnTheResult(t *testing.T) {
	for name, c := range map[string]struct {
		spec   generate.Spec
		config network.Config
		ranked bool
	}{
		"small":       {generate.Spec{N: 12, Dim: 2}, network.Config{}, true},
		"tree":        {generate.Spec{N: 30, Dim: 1}, network.Config{Settings: solver.Settings{Rule: solver.Corrective}, FanIn: 4}, true},
		"wireframes":  {generate.Spec{N: 20, Dim: 3, Divergence: geom.KL{}}, demotest.ForCycles(160), true},
		"many points": {generate.Spec{N: 20_000, Dim: 2}, demotest.ForCycles(300), false},
		"many cycles": {generate.Spec{N: MaxPoints + 1, Dim: 1}, demotest.ForCycles(10_000), false},
		"many axes":   {generate.Spec{N: 6, Dim: 2 * MaxDim}, demotest.ForCycles(20), true},
	} {
		t.Run(name, func(t *testing.T) {
			c.spec.Shape, c.spec.Seed = "gaussian", 1
			run := demotest.FinishedRun(t, c.spec, c.config)
			recorded, err := Record(t.Context(), run)
			require.NoError(t, err)
			assert.Less(t, size(recorded), 7<<19, "half a MiB is left for the page")
			assert.LessOrEqual(t, len(recorded.Stage.Points), MaxPoints)
			assert.LessOrEqual(t, len(recorded.Frames), maxReplayFrames)

			events := map[int]solver.UpdateEvent{}
			for _, event := range run.Cycles {
				events[event.Cycle] = event
			}
			for k, f := range recorded.Frames {
				event := events[f.Cycle]
				assert.Equal(t, cut(event.W), f.Ball.Center)
				assert.Equal(t, event.Winner+1, recorded.Stage.Rows[f.Winner])
				assert.InEpsilon(t, event.Distance, float64(f.Distances[f.Winner]), 1e-9)
				assert.Equal(t, c.ranked, f.Ranks != nil)
				if k < 10 {
					assert.Equal(t, k+1, f.Cycle, "the first cycles are all there")
				}
			}
			last := recorded.Frames[len(recorded.Frames)-1]
			assert.Equal(t, run.Result.Cycles, last.Cycle)
			assert.Equal(t, cut(run.Result.Center), last.Result.Ball.Center)
			assert.EqualValues(t, run.Result.Radius, last.Result.Ball.Radius)
		})
	}
}

func TestFramesGiveWayToALargeStage(t *testing.T) {
	shown := &stage{Labels: labels(MaxPoints, func(int) string { return strings.Repeat("<", 1000) })}
	var frames []*frame
	for k := range 100 {
		frames = append(frames, &frame{step: step{Cycle: k + 1}, Ball: &ball{Name: strings.Repeat("x", 30_000)}})
	}
	require.Greater(t, size(shown)+size(frames), replayBytes)
	frames = shrink(shown, frames)
	assert.InEpsilon(t, replayBytes-size(frames[0])/2, size(shown)+size(frames), 0.006, "it fits, with no frame to spare")
	assert.Equal(t, []int{1, 2, 100}, []int{frames[0].Cycle, frames[1].Cycle, frames[len(frames)-1].Cycle})
}
