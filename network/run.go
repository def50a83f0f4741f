// Package network runs Datta and Parui's self-organizing network, with a goroutine
// for every neuron. [Run] does a whole run; [New] and [Network.Step] do it a cycle
// at a time. A [Config] chooses its parts.
package network

import (
	"context"
	"errors"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

// ErrNotConverged comes with the ball of a run that reached its cycle limit, or lost its points.
var ErrNotConverged = solver.ErrNotConverged

// Result is the ball that a network found, and what the network was.
type Result struct {
	solver.Result
	Wiring     Wiring // never Auto
	Goroutines int    // one for each neuron
}

// Run builds a network, runs it until its stop rule is met, and closes it. No
// goroutine outlives the call.
//
// At the cycle limit it returns its ball with [ErrNotConverged]. If ctx is
// cancelled it finishes the phase under way, and returns its ball with the
// context's error; that has a nil Center if the points had not yet been checked.
// Any other error has no ball.
func Run(ctx context.Context, points geom.Points, config Config) (Result, error) {
	n, err := prepare(ctx, points, config)
	if err != nil {
		return Result{}, err
	}
	defer n.Close()
	if err := n.build(ctx); err != nil {
		if !errors.Is(err, ctx.Err()) {
			return Result{}, err
		}
		result, failure := n.Result()
		result.Stop = solver.Interrupted
		return result, errors.Join(err, failure)
	}
	result, err := n.monitor.Train(ctx, n.Step)
	return n.describe(result), err
}
