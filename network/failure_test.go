package network_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func everyWiring() []network.Config {
	return []network.Config{{Wiring: network.Mesh}, {Wiring: network.Bus}, {FanIn: 3}}
}

func rules() []learn.Rule { return []learn.Rule{learn.Paper{}, solver.Corrective} }

// actingIn returns an observer that acts in one phase, from 0, of the third cycle.
func actingIn(phase int, act func() error) network.Observer {
	at := func(p, cycle int) error {
		if p == phase && cycle == 3 {
			return act()
		}
		return nil
	}
	return network.Observer{
		OnDistance: func(e network.DistanceEvent) error { return at(0, e.Cycle) },
		OnRank:     func(e network.RankEvent) error { return at(1, e.Cycle) },
		OnUpdate:   func(e network.UpdateEvent) error { return at(2, e.Cycle) },
	}
}

func TestCancellationInAnyPhaseGivesTheBestBallSoFar(t *testing.T) {
	defer goleak.VerifyNone(t)
	points := disk(t, 30)
	for _, config := range everyWiring() {
		for phase, cycles := range []int{2, 2, 3} {
			ctx, cancel := context.WithCancel(t.Context())
			config.Observer = actingIn(phase, func() error { cancel(); return nil })
			result, err := network.Run(ctx, points, config)
			require.ErrorIs(t, err, context.Canceled)
			assert.Equal(t, solver.Interrupted, result.Stop)
			assert.Equal(t, cycles, result.Cycles)
			testkit.RequireEncloses(t, result.Ball, points)
		}
	}
}

func TestCancellationBeforeTheFirstCycleStillGivesABall(t *testing.T) {
	defer goleak.VerifyNone(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := network.Run(ctx, disk(t, 30), network.Config{})
	require.ErrorIs(t, err, context.Canceled)
	testkit.RequireEncloses(t, result.Ball, disk(t, 30))
	_, err = network.New(ctx, disk(t, 30), network.Config{})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAFailingObserverEndsTheRun(t *testing.T) {
	defer goleak.VerifyNone(t)
	failure := errors.New("the disk is full")
	for _, config := range everyWiring() {
		for phase := range 3 {
			for _, act := range []func() error{func() error { return failure }, func() error { panic(failure) }} {
				config.Observer = actingIn(phase, act)
				_, err := network.Run(t.Context(), disk(t, 30), config)
				assert.ErrorIs(t, err, failure)
				_, err = solver.Sequential(t.Context(), disk(t, 30), config.Settings)
				assert.ErrorIs(t, err, failure)
			}
		}
	}
}

// brittle returns the squared Euclidean generator, whose F breaks after some calls.
func brittle(calls int64, breaks func() float64) geom.Generator {
	var made atomic.Int64
	return geom.Generator{
		F: func(x []float64) float64 {
			if made.Add(1) > calls {
				return breaks()
			}
			return x[0]*x[0] + x[1]*x[1]
		},
		Gradient:        func(dst, x []float64) { dst[0], dst[1] = 2*x[0], 2*x[1] },
		InverseGradient: func(dst, y []float64) { dst[0], dst[1] = y[0]/2, y[1]/2 },
	}
}

func TestAFailingDivergenceEndsTheRunWhereverItFails(t *testing.T) {
	defer goleak.VerifyNone(t)
	points := disk(t, 8)
	for _, breaks := range []func() float64{math.NaN, func() float64 { panic("broken") }} {
		for calls := range int64(55) { // through the checks and two cycles
			for k, config := range everyWiring() {
				config.Divergence, config.Rule, config.Cycles = brittle(calls, breaks), rules()[k%2], 5
				_, err := network.Run(t.Context(), points, config)
				require.Error(t, err)
				config.Divergence = brittle(calls, breaks)
				_, err = solver.Sequential(t.Context(), points, config.Settings)
				require.Error(t, err)
			}
			_, err := solver.Exact(t.Context(), points, solver.Options{Divergence: brittle(calls, breaks)})
			require.Error(t, err)
		}
	}
}

func TestTheCycleLimitGivesTheBestBallSoFar(t *testing.T) {
	result, err := network.Run(t.Context(), disk(t, 30), network.Config{Settings: solver.Settings{MaxCycles: 4}})
	require.ErrorIs(t, err, network.ErrNotConverged)
	assert.Equal(t, 4, result.Cycles)
	testkit.RequireEncloses(t, result.Ball, disk(t, 30))
}

// Each random network is cancelled from another goroutine, at whatever moment that
// runs, and then resumed. Its trace must still be the sequential solver's.
func TestSoakWithRandomCancellations(t *testing.T) {
	defer goleak.VerifyNone(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(testkit.Soak(150, 10_000)) {
		random := rand.New(rand.NewPCG(seed, 3))
		runtime.GOMAXPROCS([]int{1, 2, 3, 8}[random.IntN(4)])
		config, most := everyWiring()[random.IntN(3)], 900
		if config.Wiring == network.Mesh {
			most = 60
		} else if config.FanIn > 0 {
			config.FanIn = 2 + random.IntN(40)
		}
		divergence := []geom.Divergence{nil, nil, geom.KL{}, geom.Logistic{}}[random.IntN(4)]
		points := testkit.Generate(t, generate.Spec{
			N: 1 + random.IntN(1+random.IntN(most)), Dim: 1 + random.IntN(9), Shape: generate.Shapes()[random.IntN(6)], Seed: seed, Divergence: divergence,
		})
		config.Settings = solver.Settings{
			Divergence: divergence, Side: geom.Side(random.IntN(2)), Rule: rules()[random.IntN(2)], Seed: seed, Cycles: 1 + random.IntN(6),
		}
		addRandomParts(&config, random, points.Len())
		want := traced(&config.Settings, points, false)
		_, err := solver.Sequential(t.Context(), points, config.Settings)
		require.NoError(t, err, seed)

		got := traced(&config.Settings, points, false)
		if err := runCancelled(t, points, config); err != nil {
			require.ErrorIs(t, err, context.Canceled, seed)
		}
		require.True(t, strings.HasPrefix(want.String(), got.String()), seed)

		got = traced(&config.Settings, points, false)
		net, err := network.New(t.Context(), points, config)
		require.NoError(t, err, seed)
		for net.Stopped() == solver.Running {
			ctx, cancel := context.WithCancel(t.Context())
			go cancel()
			if err := net.Step(ctx); err != nil {
				require.ErrorIs(t, err, context.Canceled, seed)
			}
		}
		net.Close()
		require.Equal(t, want.String(), got.String(), seed)
	}
}

func runCancelled(t *testing.T, points geom.Points, config network.Config) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config.OnPhase = func(network.PhaseEvent) error {
		go cancel()
		return nil
	}
	_, err := network.Run(ctx, points, config)
	return err
}

func TestAnObserverMayCloseTheNetwork(t *testing.T) {
	defer goleak.VerifyNone(t)
	var net *network.Network
	observer := network.Observer{OnDistance: func(network.DistanceEvent) error { net.Close(); return nil }}
	net, err := network.New(t.Context(), disk(t, 500), network.Config{Settings: solver.Settings{Observer: observer}})
	require.NoError(t, err)
	assert.ErrorIs(t, net.Step(t.Context()), network.ErrClosed)
}
