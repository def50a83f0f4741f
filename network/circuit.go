package network

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// circuit is the layers for one number of points, and the clock that takes them through
// the three phases of a cycle.
type circuit struct {
	config  Config
	monitor *solver.Monitor
	size    int
	bottom  *layer.Bottom
	middle  layer.Middle
	top     *layer.Top
	gates   clock.Gates
	clock   clock.Clock

	ranks   solver.RankEvent // where the probes write, if an observer wants ranks
	sawStep func(step int) error

	// The cycle under way.
	tick   clock.Tick
	winner neuron.Signal
	pulled int
	move   neuron.Move
}

// newCircuit wires the layers, from the top down.
func newCircuit(monitor *solver.Monitor, config Config) *circuit {
	n, faults := monitor.Len(), new(clock.Faults)
	wiring, _ := config.WiringFor(n) // it was checked when the points came
	c := &circuit{config: config, monitor: monitor, size: n, clock: clock.Clock{Faults: faults}}
	peers := n // of the middle neurons that can fire the top layer
	if wiring == Tree {
		peers = min(n, cmp.Or(config.FanIn, DefaultFanIn))
	}
	c.top = layer.NewTop(monitor.Tops(), peers, faults)
	switch {
	case !config.UsesRankNet():
		arena := layer.NewArena(n, config.Competition, wiring == Mesh, monitor.Activity, c.top.Input(), faults)
		c.middle, c.sawStep = arena, func(step int) error { return monitor.SawStep(step, arena.Activities()) }
	case wiring == Mesh:
		c.useRankNets(layer.NewMesh(n, c.top.Input(), faults))
	case wiring == Bus:
		c.useRankNets(layer.NewBus(n, c.top.Input(), faults))
	default:
		c.useRankNets(layer.NewTree(n, peers, c.top.Input(), faults))
	}
	c.bottom = layer.NewBottom(monitor.Sense(), c.middle.Inputs(), faults)
	c.bottom.Place(monitor.Point)
	return c
}

func (c *circuit) useRankNets(middle *layer.RankNets) {
	c.middle, c.sawStep = middle, func(int) error { return nil }
	if c.config.Observer.OnRank != nil {
		levels := middle.ProbeRanks()
		c.ranks = solver.RankEvent{Ranks: levels[0], Upper: levels[1:], GroupSize: middle.GroupSize()}
	}
}

// start gives every neuron its goroutine.
func (c *circuit) start(ctx context.Context) (err error) {
	defer guard.Recover(&err) // the barrier may be a caller's
	groups := slices.Concat(c.bottom.Groups(), c.middle.Groups(), c.top.Groups())
	if c.gates, err = c.config.Barrier.Start(ctx, groups); err != nil {
		return err
	}
	from := func(first int) layer.Release {
		return func(group int, tick clock.Tick) { c.gates.Release(first+group, tick) }
	}
	c.setPhases(from(0), from(1), from(len(groups)-1))
	return nil
}

// setPhases is the cycle.
func (c *circuit) setPhases(bottom, middle, top layer.Release) {
	c.addPhase("distance", func(int) (again bool) {
		c.bottom.Step(bottom, c.tick)
		return false
	}, func(int) error { return c.monitor.SawDistances(c.middle.Distances()) })

	c.addPhase("rank", func(step int) (again bool) {
		again = c.middle.Step(middle, clock.Tick{Cycle: c.tick.Cycle, Step: step})
		if c.clock.Faults.Err() == nil {
			c.clock.Faults.Record(clock.NoMember, c.sawStep(step))
		}
		return again
	}, c.takeWinner)

	c.addPhase("update", func(int) (again bool) {
		c.move = c.top.Step(top, clock.Tick{Cycle: c.tick.Cycle}, c.winner, c.pulled)
		return false
	}, func(int) error { return c.monitor.SawMove(c.pulled, c.move) })
}

func (c *circuit) takeWinner(steps int) (err error) {
	if c.winner, err = c.top.Winner(); err != nil {
		return err
	}
	c.ranks.Winner, c.ranks.Steps = c.winner.Point.Index, steps
	if err := c.monitor.SawRanks(c.ranks, c.middle.Distances()); err != nil {
		return err
	}
	c.pulled, err = c.monitor.Pulled(c.winner)
	return err
}

func (c *circuit) addPhase(name string, step func(int) bool, done func(steps int) error) {
	c.clock.Phases = append(c.clock.Phases, clock.Phase{Name: name, Step: step, Done: func(steps int, elapsed time.Duration) error {
		if err := done(steps); err != nil || c.config.OnPhase == nil {
			return err
		}
		return guard.Notify(c.config.OnPhase, PhaseEvent{name, elapsed, steps})
	}})
}
