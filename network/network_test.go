package network_test

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/internal/trace"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func disk(t require.TestingT, n int) geom.Points {
	return testkit.Generate(t, generate.Spec{N: n, Dim: 2, Shape: "ball", Seed: 1})
}

// traced makes settings write their trace to the buffer returned.
func traced(settings *solver.Settings, points geom.Points, neurons bool) *bytes.Buffer {
	var buffer bytes.Buffer
	settings.Observer = trace.New(&buffer, trace.JSONLines, trace.Options{
		Points: points, Settings: *settings, Row: func(i int) int { return i + 1 }, Neurons: neurons,
	}).Observer()
	return &buffer
}

func TestTracesAreIdenticalAcrossEnginesWiringsAndCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, spec := range []generate.Spec{
		{N: 150, Dim: 2, Shape: "ball"},
		{N: 81, Dim: 2, Shape: "lattice"},
		{N: 2500, Dim: 2, Shape: "lattice"}, // enough for batches, on several cores
		{N: 64, Dim: 6, Shape: "lattice"},
		{N: 40, Dim: 1, Shape: "sphere"}, // two points, many times each
		{N: 50, Dim: 153, Shape: "gaussian"},
		{N: 50, Dim: 4, Shape: "box", Divergence: geom.KLSimplex{}},
	} {
		points := testkit.Generate(t, spec)
		for _, rule := range []learn.Rule{learn.Paper{}, solver.Corrective} {
			for _, config := range []network.Config{{Wiring: network.Mesh}, {Wiring: network.Bus, Barrier: clock.Handoff{}}, {FanIn: 2}, {FanIn: 7, Barrier: clock.Broadcast{}}} {
				if config.Wiring == network.Mesh && spec.N > 1000 {
					continue
				}
				// Starting on a point makes distances tie.
				config.Settings = solver.Settings{Divergence: spec.Divergence, Rule: rule, Cycles: 8, StartAtFirst: true}
				neurons := config.FanIn == 0 // a tree's ranks are within its groups
				want := traced(&config.Settings, points, neurons)
				sequential, err := solver.Sequential(t.Context(), points, config.Settings)
				require.NoError(t, err)
				for _, cores := range []int{1, 2, 8} {
					runtime.GOMAXPROCS(cores)
					got := traced(&config.Settings, points, neurons)
					result, err := network.Run(t.Context(), points, config)
					require.NoError(t, err)
					require.Equal(t, want.String(), got.String(), "%v, %v, %v, fan-in %d, %d cores", spec, rule, config.Wiring, config.FanIn, cores)
					require.Equal(t, sequential.Center, result.Center)
				}
			}
		}
	}
}

func TestRanksAreAPermutationInEveryGroup(t *testing.T) {
	points := testkit.Generate(t, generate.Spec{N: 100, Dim: 2, Shape: "lattice"})
	for _, config := range []network.Config{{Wiring: network.Mesh}, {}, {FanIn: 8}} {
		groups := 0
		config.Cycles, config.Start = 10, []float64{0, 0}
		config.Observer.OnRank = func(event network.RankEvent) error {
			for _, level := range append(event.Upper, event.Ranks) {
				for ranks := range slices.Chunk(level, event.GroupSize) {
					for place, rank := range slices.Sorted(slices.Values(ranks)) {
						assert.Equal(t, place+1, rank)
					}
					groups++
				}
			}
			return nil
		}
		_, err := network.Run(t.Context(), points, config)
		require.NoError(t, err)
		assert.Equal(t, map[int]int{0: 10, 8: 10 * (13 + 2 + 1)}[config.FanIn], groups)
	}
}

// The four cases of the paper's proof of convergence (§3).
func TestThePapersCasesConverge(t *testing.T) {
	for name, c := range map[string]struct {
		rows   [][]float64
		center []float64
	}{
		"1, one point":            {[][]float64{{2, 7}}, []float64{2, 7}},
		"2, two points":           {[][]float64{{0, 0}, {4, 2}}, []float64{2, 1}},
		"3a, an obtuse triangle":  {[][]float64{{0, 0}, {10, 0}, {4, 1}}, []float64{5, 0}},
		"3b, an acute triangle":   {[][]float64{{0, 0}, {6, 0}, {3, 9}}, []float64{3, 4}},
		"4a, on a Voronoi edge":   {[][]float64{{4, 1}, {0, 0}, {6, -3}, {10, 0}, {5, 4}}, []float64{5, 0}},
		"4b, on a Voronoi vertex": {[][]float64{{1, 2}, {0, 0}, {6, 0}, {4, 4}, {3, 9}, {-1, 5}, {7, 3}}, []float64{3, 4}},
	} {
		result, err := network.Run(t.Context(), testkit.Points(t, c.rows...), network.Config{})
		require.NoError(t, err, name)
		assert.Equal(t, solver.GapClosed, result.Stop, name)
		assert.InDeltaSlice(t, c.center, result.Center, 0.01, name)
	}
}

func TestNetworkBracketsTheTrueRadiusOfEveryCase(t *testing.T) {
	for _, c := range testkit.Cases(t) {
		for rule, tolerance := range map[learn.Rule]float64{learn.Paper{}: 2e-2, solver.Corrective: 1e-12} {
			settings := solver.Settings{Divergence: c.Divergence, Side: c.Side, Rule: rule, Tolerance: tolerance}
			result, err := network.Run(t.Context(), c.Points, network.Config{Settings: settings})
			require.NoError(t, err, c.Name)
			slack := 1e-9*c.Radius + testkit.CenterRounding(c.Center)
			assert.LessOrEqual(t, result.LowerBound, c.Radius+slack, c.Name)
			assert.InDelta(t, c.Radius, result.Radius, tolerance*c.Radius+slack, c.Name)
			testkit.RequireEncloses(t, result.Ball, c.Points)
		}
	}
}

func TestOnePointAndIdenticalPointsHaveRadiusZero(t *testing.T) {
	point := []float64{0.3, 0.7}
	for _, divergence := range append(geom.Divergences(), geom.GreatCircle{}) {
		for _, count := range []int{1, 5} {
			settings := solver.Settings{Divergence: divergence}
			result, err := network.Run(t.Context(), testkit.Points(t, slices.Repeat([][]float64{point}, count)...), network.Config{Settings: settings})
			require.NoError(t, err, divergence)
			assert.True(t, result.Contains(point), divergence)
			assert.Zero(t, result.Radius, divergence)
			assert.Equal(t, 1, result.Cycles, divergence)
		}
	}
}

func TestEveryNeuronHasItsOwnGoroutine(t *testing.T) {
	for want, config := range map[int]network.Config{
		2*200 + 1: {}, 2*200 + 20 + 2 + 1: {FanIn: 10},
		2*200 + 3: {Barrier: clock.Handoff{}, Settings: solver.Settings{Centers: 3}},
		2*200 + 2: {Barrier: clock.Central{}, Settings: solver.Settings{Centers: 2, Competition: layer.MaxNet{}}},
	} {
		net, err := network.New(t.Context(), disk(t, 200), config)
		require.NoError(t, err)
		require.NoError(t, net.Step(t.Context()))
		stacks := make([]byte, 4<<20)
		stacks = stacks[:runtime.Stack(stacks, true)]
		running := 0
		for _, kind := range []string{"Bottom", "Middle", "Competitor", "Top"} {
			running += bytes.Count(stacks, fmt.Appendf(nil, "neuron.(*%s).Run(", kind))
		}
		result, err := net.Result()
		net.Close()
		require.NoError(t, err)
		assert.Equal(t, want, running)
		assert.Equal(t, want, result.Goroutines)
		assert.ErrorIs(t, net.Step(t.Context()), network.ErrClosed)
		net.Close()
	}
}

func TestACycleAllocatesNothing(t *testing.T) {
	quiet := network.Observer{
		OnDistance: func(network.DistanceEvent) error { return nil },
		OnRank:     func(network.RankEvent) error { return nil },
		OnUpdate:   func(network.UpdateEvent) error { return nil },
	}
	for _, config := range []network.Config{
		{}, {FanIn: 16}, {Barrier: clock.Handoff{}}, {Settings: solver.Settings{Observer: quiet}},
		{Settings: solver.Settings{Defects: []neuron.Defect{neuron.Noise(0.1), neuron.Loss(0.5)}, Drift: 1e-3}},
	} {
		net, err := network.New(t.Context(), disk(t, 300), config)
		require.NoError(t, err)
		assert.Zero(t, testing.AllocsPerRun(50, func() { err = net.Step(t.Context()) }))
		assert.NoError(t, err)
		net.Close()
	}
}

func TestWiringsHaveLimitsAndAutoChooses(t *testing.T) {
	ranks := solver.Settings{Observer: network.Observer{OnRank: func(network.RankEvent) error { return nil }}}
	for _, c := range []struct {
		config network.Config
		most   int
		wiring network.Wiring
	}{
		{network.Config{}, 1_000_000, network.Tree},
		{network.Config{Settings: ranks}, 1_000_000, network.Tree}, // watching changes nothing
		{network.Config{Wiring: network.Bus}, 100_000, network.Bus},
		{network.Config{Settings: solver.Settings{Competition: layer.MaxNet{}}}, 1024, network.Bus},
		{network.Config{Wiring: network.Mesh}, 4096, network.Mesh},
	} {
		wiring, err := c.config.WiringFor(c.most)
		require.NoError(t, err)
		assert.Equal(t, c.wiring, wiring)
		_, err = network.Run(t.Context(), testkit.Generate(t, generate.Spec{N: c.most + 1, Dim: 1, Shape: "box"}), c.config)
		assert.ErrorIs(t, err, network.ErrTooLarge)
	}
	wiring, err := network.Config{}.WiringFor(1000)
	require.NoError(t, err)
	assert.Equal(t, network.Bus, wiring)
}
