package network

import (
	"context"

	"github.com/netsim/netsim/geom"
)

// Points returns all the points, the dead ones too, where they now are.
func (n *Network) Points() (geom.Points, error) { return n.monitor.Points() }

// Add gives a new point the last index, and neurons of its own from the next Step.
//
// Like every edit it leaves W where it is, starts the bounds again, and changes nothing
// if it fails. The rate goes on, unless Restart follows.
func (n *Network) Add(ctx context.Context, point []float64) error {
	if _, err := n.config.WiringFor(n.monitor.Len() + 1); err != nil {
		return err
	}
	return n.edit(func() error { return n.monitor.Add(ctx, point) })
}

// Move puts point i somewhere else.
func (n *Network) Move(ctx context.Context, i int, point []float64) error {
	return n.edit(func() error { return n.monitor.Move(ctx, i, point) })
}

// Remove takes point i away, with its neurons. Each later point's index falls by one.
func (n *Network) Remove(ctx context.Context, i int) error {
	return n.edit(func() error { return n.monitor.Remove(ctx, i) })
}

// Kill makes the bottom neurons of some points die. Their points no longer count.
func (n *Network) Kill(ctx context.Context, points ...int) error {
	return n.edit(func() error { return n.monitor.Kill(ctx, points...) })
}

// Restart begins a new run from the present W: the cycles count from 1, and the rate
// starts again. Dead neurons stay dead.
func (n *Network) Restart(ctx context.Context) error {
	return n.edit(func() error { return n.monitor.Restart(ctx) })
}

// RestartFrom is Restart with the first top neuron at a new W, and any others idle.
func (n *Network) RestartFrom(ctx context.Context, start []float64) error {
	return n.edit(func() error { return n.monitor.RestartFrom(ctx, start) })
}

func (n *Network) edit(change func() error) error {
	if err := n.ready(); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	if n.midCycle {
		n.stopNeurons() // their channels hold signals about the old points
	}
	return nil
}
