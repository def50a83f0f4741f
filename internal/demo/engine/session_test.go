package engine

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// sequentialTrace returns the first cycles of a setup, from the engine with no neurons.
func sequentialTrace(t testing.TB, wanted setup, cycles int) []solver.UpdateEvent {
	subject, plan, err := wanted.read()
	require.NoError(t, err)
	plan, err = plan.Bind(subject)
	require.NoError(t, err)
	config, points := plan.Config, subject.Points
	config.Start = wanted.Start
	var recorder scene.Recorder
	config.Cycles, config.Observer.OnUpdate = cycles, recorder.OnUpdate
	_, err = solver.Sequential(t.Context(), points, config.Settings)
	require.NoError(t, err)
	return recorder.Cycles()
}

func TestEveryGeometryIsDrawnAndFollowsTheSequentialTrace(t *testing.T) {
	viewer := connect(t)
	for _, divergence := range geom.Divergences() {
		for _, side := range []string{"first", "second"} {
			for dim := 1; dim <= 5; dim++ {
				name := divergence.String()
				if name == "gaussian" && dim != 2 || (name == "kl-simplex" || name == "cosine") && dim == 1 {
					continue
				}
				wanted := shape(9, func(s *setup) { s.Divergence, s.Side, s.Dim = name, side, dim })
				about := fmt.Sprint(name, " ", side, " ", dim)
				answer := viewer.open(wanted)
				shown := answer.Stage
				assert.NotEmpty(t, shown.Exact.Outline, about)
				assert.Equal(t, shown.Kind == scene.Line, shown.Curve != nil, about)
				assert.Equal(t, shown.Kind == scene.Plane || shown.Kind == scene.Triangle, shown.Edges != nil, about)
				assert.Equal(t, name == "gaussian", shown.Densities != nil, about)
				for _, at := range shown.Points {
					for j, x := range at {
						assert.True(t, x >= shown.Box[0][j]-1e-4 && x <= shown.Box[1][j]+1e-4, about)
					}
				}
				for _, event := range sequentialTrace(t, wanted, 3) {
					got := answer.Frame
					assert.Equal(t, event.W, got.Ball.Center, about)
					assert.Equal(t, event.Next, got.Next, about)
					assert.Equal(t, event.Winner, got.Winner, about)
					assert.EqualValues(t, event.LowerBound, got.LowerBound, about)
					assert.Equal(t, 9, got.Ranks[got.Winner], about)
					assert.InEpsilon(t, event.Distance, float64(slices.Max(got.Distances)), 1e-5, about)
					assert.Equal(t, shown.Points[got.Winner], got.Pull[len(got.Pull)-1], about)
					answer = viewer.ask(request{Seek: got.Cycle + 1})
				}
			}
		}
	}
}

func TestAwkwardPointsAreDrawn(t *testing.T) {
	viewer := connect(t)
	for name, points := range map[string][][]float64{
		"one":       {{3, 4}},
		"the same":  {{1, 1, 1}, {1, 1, 1}},
		"zero":      {{0}},
		"collinear": {{0, 0}, {1, 1}, {2, 2}},
		"coplanar":  {{0, 0, 1}, {1, 1, 1}, {2, 0, 1}},
		"huge":      {{1e200, 0}, {-1e200, 1e200}, {0, -1e200}},
		"huge line": {{1e200}, {-1e200}},
		"tiny":      {{1e-150, 0}, {-1e-150, 1e-150}, {0, -1e-150}},
		"offset":    {{1e9, 1e9}, {1e9 + 1, 1e9}, {1e9, 1e9 + 1}},
	} {
		for _, peeling := range []bool{false, true} {
			answer := viewer.ask(request{Open: new(shape(0, func(s *setup) { s.Points, s.Look.Peeling = points, peeling }))})
			require.Empty(t, answer.Error, name)
			for j, low := range answer.Stage.Box[0] {
				assert.Less(t, low, answer.Stage.Box[1][j], name)
			}
			assert.NotEmpty(t, answer.Frame.At, name)
		}
	}
}

func TestARunStopsOnItsResultWithABoundedHistory(t *testing.T) {
	viewer := connect(t)
	wanted := shape(2)
	last := viewer.open(wanted).Frame
	steps := last.Steps
	for last.Result == nil {
		last = viewer.ask(request{Seek: 1e9}).Frame
		steps = append(steps, last.Steps...)
	}
	points, err := wanted.points(nil)
	require.NoError(t, err)
	want, err := solver.Sequential(t.Context(), points, solver.Settings{})
	require.NoError(t, err)
	require.Greater(t, want.Cycles, 1000)
	assert.Equal(t, want.Cycles, last.Cycle)
	assert.Equal(t, want.Center, last.Result.Ball.Center)
	assert.EqualValues(t, want.Radius, last.Result.Ball.Radius)
	assert.Less(t, len(steps), 900)
	assert.Len(t, last.Recent, recentCycles)
	assert.Equal(t, want.Cycles, viewer.ask(request{Seek: 1e9}).Frame.Cycle, "it goes no further")
}

func TestAnEarlierCycleIsWhatTheNeuronsComputed(t *testing.T) {
	viewer := connect(t)
	for name, change := range map[string]func(*setup){
		"bus":        func(*setup) {},
		"one point":  func(s *setup) { s.N = 1 },
		"tree":       func(s *setup) { s.Wiring, s.FanIn = "tree", 3 },
		"ties":       func(s *setup) { s.Shape, s.Start, s.FanIn = "lattice", []float64{0, 0}, 4 },
		"mesh":       func(s *setup) { s.Wiring, s.Divergence = "mesh", "kl" },
		"maxnet":     func(s *setup) { s.Competition = "maxnet" },
		"corrective": func(s *setup) { s.Rule, s.Dim = "corrective", 5 },
		"defects":    func(s *setup) { s.Noise, s.Bits, s.Loss, s.Delay, s.FanIn = 0.1, 3, 0.3, 2, 5 },
		"deaths":     func(s *setup) { s.Kill, s.Drift, s.FanIn = []string{"1,2,3@4", "support@9"}, 0.01, 3 },
		"several":    func(s *setup) { s.Centers = 3 },
	} {
		frames := []*frame{viewer.open(shape(25, func(s *setup) { s.Rate = "constant:0.1" }, change)).Frame}
		for len(frames) < 30 && frames[len(frames)-1].Result == nil {
			frames = append(frames, viewer.seek(len(frames)+1))
		}
		waiting := viewer.viewer.session.network
		for _, first := range slices.Backward(frames) {
			again := viewer.seek(first.Cycle)
			first.Steps, again.Steps = nil, nil
			require.Equal(t, first, again, name)
		}
		assert.Same(t, waiting, viewer.viewer.session.network, "%s: the network is not run again", name)
	}
}

func TestAnInheritedStartGoesIfItDoesNotSuit(t *testing.T) {
	viewer := connect(t)
	wanted := shape(0, func(s *setup) { s.Points, s.Start, s.Divergence = [][]float64{{1, 2}, {3, 1}}, []float64{1, 0}, "kl" })
	assert.Contains(t, viewer.ask(request{Open: &wanted}).Error, "start")
	wanted.Inherited = true
	assert.Empty(t, viewer.open(wanted).Stage.Start)
}

func TestWirings(t *testing.T) {
	viewer := connect(t)
	tree := viewer.open(shape(10, func(s *setup) { s.Wiring, s.FanIn = "tree", 3 }))
	assert.Equal(t, 10+(10+4+2)+1, tree.Stage.Goroutines)
	assert.Equal(t, 3, tree.Stage.GroupSize)
	assert.Len(t, tree.Frame.Upper, 2)
	assert.Equal(t, []int{10, 4, 2}, tree.Stage.Levels)
	assert.Equal(t, "tree", viewer.open(shape(MaxPoints)).Stage.Wiring, "as netsim run chooses")
	assert.EqualValues(t, 100, viewer.open(shape(10, func(s *setup) { s.Wiring = "mesh" })).Stage.Limiters)
}

func TestARefusedSetupLeavesTheRunAlone(t *testing.T) {
	viewer := connect(t)
	cycle := viewer.open(shape(5, func(s *setup) { s.Rate = "constant:0.5" })).Frame.Cycle
	for want, change := range map[string]func(*setup){
		"at most 2,000 points":        func(s *setup) { s.N = math.MaxInt },
		"at most 1,000 dimensions":    func(s *setup) { s.Dim = 1001 },
		"at most 200,000 coordinates": func(s *setup) { s.N, s.Dim = 1000, 201 },
		"mesh takes at most 256":      func(s *setup) { s.N, s.Wiring = 257, "mesh" },
		"at least 1":                  func(s *setup) { s.N = -1 },
		"unknown shape":               func(s *setup) { s.Shape = "blob" },
		"hamming":                     func(s *setup) { s.Divergence = "hamming" },
		"constant":                    func(s *setup) { s.Rate = "constant:2" },
		"point 2 has 1 coordinate,":   func(s *setup) { s.Points = [][]float64{{1, 2}, {3}} },
		"do not suit kl: ":            func(s *setup) { s.Points, s.Divergence = [][]float64{{1, 2}, {3, -1}}, "kl" },
		"cannot use the start":        func(s *setup) { s.Start = []float64{1, 2, 3} },
	} {
		assert.Contains(t, viewer.ask(request{Open: new(shape(5, change))}).Error, want)
		cycle++
		assert.Equal(t, cycle, viewer.ask(request{Seek: cycle}).Frame.Cycle)
	}
}

func TestLiftKeepsToTheDomain(t *testing.T) {
	viewer := connect(t)
	viewer.open(shape(5, func(s *setup) { s.Divergence, s.Dim = "kl-simplex", 3 }))
	assert.Equal(t, []float64{0.25, 0.25, 0.5}, viewer.ask(request{Lift: &scene.Point{0.25, 0.25}}).Point)
	assert.Nil(t, viewer.ask(request{Lift: &scene.Point{0.75, 0.75}}).Point)
}
