package engine

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/demo/demotest"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

func apart(a, b []float64) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

// checkPicture measures a frame's drawn balls against the drawn points.
func checkPicture(t *testing.T, shown *stage, f *frame) {
	t.Helper()
	var dead []int
	if f.Survivors != nil {
		dead = f.Survivors.Dead
		exact := f.Survivors.Exact
		for _, i := range f.Survivors.Contacts {
			assert.NotContains(t, dead, i)
			assert.InDelta(t, float64(exact.Radius), apart(shown.Points[i], exact.At), 1e-4)
		}
	}
	for i, at := range shown.Points {
		own := f.Ball
		if f.Nearest != nil && f.Nearest[i] >= 0 {
			own = f.Others[f.Nearest[i]]
		}
		truth := f.Distances
		if f.Truth != nil {
			truth = f.Truth
		}
		if !slices.Contains(dead, i) {
			assert.LessOrEqual(t, apart(at, own.At), float64(own.Radius)+1e-3, "cycle %d", f.Cycle)
			assert.InDelta(t, apart(at, own.At), float64(truth[i]), 1e-3, "cycle %d", f.Cycle)
		}
	}
}

func TestExperimentsFollowTheSequentialTraceAndAreDrawnTruly(t *testing.T) {
	for name, change := range map[string]func(*setup){
		"maxnet":  func(s *setup) { s.Competition = "maxnet" },
		"noise":   func(s *setup) { s.Noise, s.Bits, s.Loss, s.Delay = 0.2, 5, 0.3, 2 },
		"kill":    func(s *setup) { s.Kill = []string{"support@5", "1@9"} },
		"drift":   func(s *setup) { s.Drift = 0.05 },
		"centres": func(s *setup) { s.Centers, s.StartSeed = 3, 7 },
		"all":     func(s *setup) { s.Centers, s.Drift, s.Noise, s.Kill = 2, 0.01, 0.1, []string{"2@4"} },
	} {
		t.Run(name, func(t *testing.T) {
			viewer, wanted := connect(t), shape(15, change)
			shown := viewer.open(wanted).Stage
			for _, event := range sequentialTrace(t, wanted, 20) {
				got := viewer.seek(event.Cycle)
				assert.Equal(t, event.Next, got.Next)
				assert.EqualValues(t, event.Radius, got.Radius)
				assert.Equal(t, len(event.Dead) > 0, got.Survivors != nil)
				checkPicture(t, shown, got)
				if name == "maxnet" {
					assert.Equal(t, event.Steps, got.Race.Steps)
					assert.Nil(t, got.Ranks, "no neuron computed them")
				}
			}
		})
	}
}

func TestReplaysOfExperimentsAreDrawnTruly(t *testing.T) {
	for _, n := range []int{15, MaxPoints + 1} {
		for name, settings := range map[string]solver.Settings{
			"maxnet":  {Competition: layer.MaxNet{}},
			"defects": {Defects: []neuron.Defect{neuron.Noise(0.2)}, Drift: 0.05, Kills: []solver.Kill{{Cycle: 4, Support: true}}},
			"centres": {Centers: 3},
		} {
			if settings.Cycles = 8; settings.CheckSize(n) != nil {
				continue
			}
			run := demotest.FinishedRun(t, generate.Spec{N: n, Dim: 2, Shape: "ball", Seed: 1}, network.Config{Settings: settings})
			recorded, err := Record(t.Context(), run)
			require.NoError(t, err, name)
			for _, f := range recorded.Frames {
				checkPicture(t, recorded.Stage, f)
			}
		}
	}
}

func TestAnEditKeepsTheNetworkAndGivesWhatItsLinkWould(t *testing.T) {
	for _, divergence := range []string{"euclidean", "kl", "mahalanobis"} {
		viewer := connect(t)
		wanted := shape(8, func(s *setup) { s.Divergence, s.Noise = divergence, 0.05 })
		wanted.Points = viewer.open(wanted).Stage.Generated
		running := viewer.viewer.session.network
		for _, edit := range []func(){
			func() { wanted.Points = append(wanted.Points, []float64{2, 3}) },
			func() { wanted.Points[0] = []float64{0.5, 4} },
			func() { wanted.Points = slices.Delete(wanted.Points, 3, 4) },
			func() { wanted.Start = []float64{1, 1} },
		} {
			wanted.Start = viewer.seek(9).Ball.Center
			edit()
			fresh := connect(t)
			assert.Equal(t, fresh.open(wanted), viewer.open(wanted), divergence)
			assert.Equal(t, fresh.seek(9).Next, viewer.seek(9).Next, divergence)
			assert.Same(t, running, viewer.viewer.session.network, divergence)
		}
	}
}
