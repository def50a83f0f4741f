package network_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// editable is what the two engines share.
type editable interface {
	Step(context.Context) error
	Add(context.Context, []float64) error
	Move(context.Context, int, []float64) error
	Remove(context.Context, int) error
	Kill(context.Context, ...int) error
	Restart(context.Context) error
	RestartFrom(context.Context, []float64) error
	Points() (geom.Points, error)
}

func editAtRandom(t *testing.T, engine editable, seed uint64) {
	ctx, random := t.Context(), rand.New(rand.NewPCG(seed, 7))
	for range 40 {
		points, err := engine.Points()
		require.NoError(t, err)
		i, point := random.IntN(points.Len()), []float64{random.NormFloat64(), random.NormFloat64()}
		switch random.IntN(14) {
		case 0:
			err = engine.Add(ctx, point)
		case 1:
			err = engine.Move(ctx, i, point)
		case 2:
			err = engine.Remove(ctx, i)
		case 3:
			err = engine.Kill(ctx, i)
		case 4:
			err = engine.Restart(ctx)
		case 5:
			err = engine.RestartFrom(ctx, point)
		default:
			err = engine.Step(ctx)
		}
		require.NoError(t, err)
	}
}

func TestEditsGiveOneTraceOnBothEngines(t *testing.T) {
	for seed := range uint64(testkit.Soak(30, 1000)) {
		points, config := disk(t, 30), everyWiring()[seed%3]
		config.Cycles = 5
		addRandomParts(&config, rand.New(rand.NewPCG(seed, 8)), 1)
		config.Competition = nil
		want := traced(&config.Settings, points, false)
		loop, err := solver.NewLoop(t.Context(), points, config.Settings)
		require.NoError(t, err)
		editAtRandom(t, loop, seed)

		got := traced(&config.Settings, points, false)
		net, err := network.New(t.Context(), points, config)
		require.NoError(t, err)
		editAtRandom(t, net, seed)
		net.Close()
		require.Equal(t, want.String(), got.String(), seed)
	}
}

func TestAfterEditsTheNetworkFindsTheNewBall(t *testing.T) {
	ctx := t.Context()
	var last network.UpdateEvent
	config := network.Config{}
	config.Observer.OnUpdate = func(e network.UpdateEvent) error { last = e; return nil }
	net, err := network.New(ctx, testkit.Points(t, []float64{0, 0}, []float64{9, 9}, []float64{1, 1}), config)
	require.NoError(t, err)
	defer net.Close()
	for range 10 {
		require.NoError(t, net.Step(ctx))
	}
	require.NoError(t, net.Add(ctx, []float64{3, 9}))
	require.NoError(t, net.Move(ctx, 2, []float64{6, 0}))
	require.NoError(t, net.Remove(ctx, 1))
	require.NoError(t, net.Step(ctx))
	assert.Equal(t, 2.0/13, last.Rate, "the rate goes on")
	require.NoError(t, net.Restart(ctx))
	require.NoError(t, net.Step(ctx))
	assert.Equal(t, 2.0/3, last.Rate, "or starts again")

	for net.Stopped() == solver.Running {
		require.NoError(t, net.Step(ctx))
	}
	result, err := net.Result()
	require.NoError(t, err)
	assert.InEpsilon(t, 5, result.Radius, 1e-4)
	assert.LessOrEqual(t, result.LowerBound, 5.0)
}

func TestARestartedNetworkIsAFreshOneFromItsW(t *testing.T) {
	config := network.Config{Settings: solver.Settings{Defects: []neuron.Defect{neuron.Noise(0.1), neuron.Loss(0.5)}, Delay: 2, Cycles: 9}}
	var events []network.UpdateEvent
	var w []float64
	stepped := config
	stepped.Observer.OnUpdate = func(e network.UpdateEvent) error {
		events, w = append(events, e), append(w[:0], e.Next...)
		return nil
	}
	net, err := network.New(t.Context(), disk(t, 20), stepped)
	require.NoError(t, err)
	defer net.Close()
	for range 5 {
		require.NoError(t, net.Step(t.Context()))
	}
	config.Start, events = append([]float64{}, w...), nil
	require.NoError(t, net.Restart(t.Context()))
	fresh, _ := updates(t, disk(t, 20), config)
	for i, want := range fresh {
		require.NoError(t, net.Step(t.Context()))
		assert.Equal(t, []any{want.Cycle, want.Winner, want.Radius, want.Next}, []any{events[i].Cycle, events[i].Winner, events[i].Radius, w})
	}
}

func TestABadEditChangesNothing(t *testing.T) {
	ctx, points := t.Context(), testkit.Points(t, []float64{1, 2})
	net, err := network.New(ctx, points, network.Config{Settings: solver.Settings{Divergence: geom.KL{}}})
	require.NoError(t, err)
	defer net.Close()
	for _, err := range []error{
		net.Add(ctx, nil), net.Add(ctx, []float64{1}), net.Add(ctx, []float64{-1, 1}), net.Move(ctx, 0, nil),
		net.Move(ctx, 1, []float64{1, 1}), net.Remove(ctx, -1), net.Remove(ctx, 0), net.Kill(ctx, 0), net.Kill(ctx, 7),
	} {
		assert.Error(t, err)
	}
	now, err := net.Points()
	require.NoError(t, err)
	assert.Equal(t, points.Coords(), now.Coords())
	assert.NoError(t, net.Step(ctx))
}

func TestAnEditMayFollowACancelledStep(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var net *network.Network
	config := network.Config{}
	config.Observer.OnDistance = func(network.DistanceEvent) error {
		cancel()
		assert.Error(t, net.Remove(t.Context(), 0), "an observer may not edit")
		return nil
	}
	net, err := network.New(ctx, disk(t, 9), config)
	require.NoError(t, err)
	defer net.Close()
	require.ErrorIs(t, net.Step(ctx), context.Canceled)
	require.NoError(t, net.Move(t.Context(), 0, []float64{5, 5}))
	require.NoError(t, net.Step(t.Context()))
	result, err := net.Result()
	require.NoError(t, err)
	assert.True(t, result.Contains([]float64{5, 5}))
}
