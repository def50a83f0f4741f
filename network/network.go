package network

import (
	"context"
	"errors"
	"fmt"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// ErrClosed reports a Step after Close.
var ErrClosed = errors.New("the network is closed")

// Network is three layers of running neurons, their clock, and the monitor that watches
// them. Only one goroutine may call its methods at a time. An observer may read it or
// close it, but not step or edit it.
type Network struct {
	config  Config
	monitor *solver.Monitor
	circuit *circuit

	midCycle bool // a Step was cancelled, or is under way
	stepping bool
	failure  error
}

// New builds a network, and starts a goroutine for every neuron. They sleep until
// Step, and live until Close. ctx covers only the building.
func New(ctx context.Context, points geom.Points, config Config) (*Network, error) {
	n, err := prepare(ctx, points, config)
	if err != nil {
		return nil, err
	}
	if err := n.build(ctx); err != nil {
		return nil, err
	}
	return n, nil
}

// prepare checks everything, and returns a network that has no neurons yet.
func prepare(ctx context.Context, points geom.Points, config Config) (*Network, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	if _, err := config.WiringFor(points.Len()); err != nil {
		return nil, err
	}
	monitor, err := solver.NewMonitor(ctx, points, config.Settings)
	return &Network{config: config.WithDefaults(), monitor: monitor}, err
}

// build wires and starts neurons for the points as they now are, in place of any others.
func (n *Network) build(ctx context.Context) error {
	n.stopNeurons()
	c := newCircuit(n.monitor, n.config)
	if err := c.start(ctx); err != nil {
		return err
	}
	n.circuit = c
	return nil
}

// Step runs one cycle, whether or not the stop rule has been met.
//
// If ctx is cancelled it returns the context's error at the end of a phase, and the
// next Step finishes that cycle. Any other error is final: only Close is left.
func (n *Network) Step(ctx context.Context) error {
	if err := n.ready(); err != nil {
		return err
	}
	n.stepping = true
	tick, err := n.step(ctx)
	n.stepping = false
	if n.failure == nil && err != nil && !errors.Is(err, ctx.Err()) {
		n.failure = fmt.Errorf("cycle %d: %w", tick.Cycle, err)
	}
	if n.failure != nil {
		return n.failure
	}
	return err
}

func (n *Network) step(ctx context.Context) (tick clock.Tick, err error) {
	if !n.midCycle {
		if tick, err = n.begin(ctx); err != nil {
			return tick, err
		}
		n.circuit.tick, n.midCycle = tick, true
	}
	tick = n.circuit.tick
	err = n.circuit.clock.Cycle(ctx)
	n.midCycle = err != nil
	return tick, err
}

// begin starts a cycle, and brings the bottom layer up to date with the points.
func (n *Network) begin(ctx context.Context) (clock.Tick, error) {
	if err := ctx.Err(); err != nil {
		return clock.Tick{}, err
	}
	tick, change, err := n.monitor.Begin(ctx)
	switch {
	case err != nil:
		return tick, err
	case n.circuit == nil || n.circuit.size != n.monitor.Len():
		return tick, n.build(ctx)
	case change == solver.Edited:
		n.circuit.bottom.Forget()
		fallthrough
	case change == solver.Died:
		n.circuit.bottom.Place(n.monitor.Point)
	}
	return tick, nil
}

func (n *Network) ready() error {
	if n.stepping {
		return errors.New("an observer cannot step or edit its network")
	}
	return n.failure
}

// Stopped returns why Run would end now, or [solver.Running].
func (n *Network) Stopped() solver.Stop { return n.monitor.Stopped() }

// Result returns the ball so far, which takes a pass over the points. Its Elapsed is 0.
func (n *Network) Result() (Result, error) {
	result, err := n.monitor.Result()
	return n.describe(result), err
}

func (n *Network) describe(result solver.Result) Result {
	wiring, _ := n.config.WiringFor(n.monitor.Len()) // it was checked when the points came
	return Result{result, wiring, n.config.Goroutines(n.monitor.Len())}
}

// Traffic returns how many messages the neurons receive in a cycle of one step, ticks
// included, and how many hard limiters they apply. After Close both are 0.
func (n *Network) Traffic() (messages, comparisons int64) {
	if n.circuit == nil {
		return 0, 0
	}
	messages, comparisons = n.circuit.middle.Traffic()
	return messages + int64(n.circuit.size+n.config.Centers), comparisons // the other layers' ticks
}

// Close stops the neurons, and returns when their goroutines have ended. It may be
// called again.
func (n *Network) Close() {
	n.failure = ErrClosed
	n.stopNeurons()
}

// Between steps every neuron is asleep at its barrier, whatever went wrong before. So
// closing the gates is the whole of shutdown.
func (n *Network) stopNeurons() {
	if n.circuit != nil {
		n.circuit.clock.Faults.Record(clock.NoMember, ErrClosed)
		n.circuit.gates.Close()
	}
	n.circuit, n.midCycle = nil, false
}
