package network

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/solver"
)

// ErrClosed reports a Step after Close.
var ErrClosed = errors.New("the network is closed")

// Network is three layers of running neurons, and their clock. Only one goroutine
// may call its methods at a time, and an observer may not call Step.
type Network struct {
	learner    *solver.Learner // the top neuron's; read only while that sleeps
	layers     []layer.Layer
	middle     *layer.Middle
	clock      clock.Clock
	hands      *clock.Hands
	neurons    errgroup.Group
	wiring     Wiring
	goroutines int
}

// New builds a network, and starts a goroutine for every neuron. They sleep until
// Step, and live until Close. ctx covers only the building.
func New(ctx context.Context, points geom.Points, config Config) (*Network, error) {
	n, err := assemble(ctx, points, config)
	if err != nil {
		return nil, err
	}
	if err := n.start(ctx); err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

// assemble wires the layers, from the top down, and sets the clock's phases.
func assemble(ctx context.Context, points geom.Points, config Config) (*Network, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	wiring, err := config.WiringFor(points.Len())
	if err != nil {
		return nil, err
	}
	learner, err := solver.NewLearner(ctx, points, config.Settings)
	if err != nil {
		return nil, err
	}
	hands, faults := clock.NewHands(points.Len()), new(clock.Faults)
	top := layer.NewTop(hands, learner, faults)
	var middle *layer.Middle
	switch wiring {
	case Mesh:
		middle = layer.NewMesh(hands, points.Len(), top.Input)
	case Bus:
		middle = layer.NewBus(hands, points.Len(), top.Input)
	default:
		middle = layer.NewTree(hands, points.Len(), config.fanIn(), top.Input)
	}
	var distances []float64
	var ranks [][]int
	if config.Observer.OnDistance != nil {
		distances = middle.ProbeDistances()
	}
	if config.Observer.OnRank != nil {
		ranks = middle.ProbeRanks()
	}
	bottom := layer.NewBottom(hands, learner.Space(), top.W, middle.Inputs(), faults)

	return &Network{
		learner: learner, layers: []layer.Layer{bottom, middle, top}, middle: middle, hands: hands, wiring: wiring,
		clock: clock.Clock{Faults: faults, Phases: []clock.Phase{
			config.phase("distance", bottom, func() error { return learner.ReportDistances(distances) }),
			config.phase("rank", middle, func() error { return learner.ReportRanks(ranks, middle.GroupSize()) }),
			config.phase("update", top, learner.ReportUpdate),
		}},
	}, nil
}

func (c Config) phase(name string, l layer.Layer, report func() error) clock.Phase {
	return clock.Phase{Name: name, Run: l.Phase, Report: func(elapsed time.Duration) error {
		if err := report(); err != nil || c.OnPhase == nil {
			return err
		}
		return solver.Notify(c.OnPhase, PhaseEvent{name, elapsed})
	}}
}

// start gives every neuron its goroutine. A million take seconds, so it watches ctx.
func (n *Network) start(ctx context.Context) error {
	for _, l := range n.layers {
		for neuron := range l.Neurons {
			if err := ctx.Err(); err != nil {
				return err
			}
			n.neurons.Go(func() error {
				neuron.Run()
				return nil // a neuron reports to the clock's Faults, and keeps running
			})
			n.goroutines++
		}
	}
	return nil
}

// Step runs one cycle, whether or not the stop rule has been met.
//
// If ctx is cancelled it returns the context's error at the end of a phase, and the
// next Step finishes that cycle. Any other error is final: only Close is left.
func (n *Network) Step(ctx context.Context) error {
	return n.clock.Cycle(ctx)
}

// Stopped returns why Run would end now, or [solver.Running].
func (n *Network) Stopped() solver.Stop { return n.learner.Stopped() }

// Result returns the best ball so far, which takes a pass over the points. Its Elapsed is 0.
func (n *Network) Result() (Result, error) {
	result, err := n.learner.Result()
	return Result{result, n.wiring, n.goroutines}, err
}

// Traffic returns how many messages the neurons receive in a cycle, ticks included,
// and how many hard limiters they apply.
func (n *Network) Traffic() (messages, comparisons int64) {
	messages, comparisons = n.middle.Traffic()
	ticks := int64(n.learner.Space().Len()) + 1 // of the bottom neurons, and the top one
	return messages + ticks, comparisons
}

// Close stops the neurons, and returns when their goroutines have ended. It may be
// called again.
//
// Between phases every neuron is asleep on its clock channel, whatever went wrong
// before. So closing those channels is the whole of shutdown.
func (n *Network) Close() {
	if n.layers == nil {
		return
	}
	n.clock.Faults.Record(clock.Whole, ErrClosed)
	n.hands.Close()
	for _, l := range n.layers {
		l.Close()
	}
	n.layers = nil
	_ = n.neurons.Wait() // always nil
}
