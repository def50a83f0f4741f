package engine

import (
	"context"
	"slices"
	"time"

	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// recentCycles is how much of W's trail a frame carries with no gaps.
const recentCycles = 24

// events is what a frame is made from.
type events struct {
	distances []float64
	ranks     network.RankEvent
	racer     racer
	update    network.UpdateEvent
	recent    path
	history   history
}

// stepper is a network, or the sequential engine.
type stepper interface {
	Step(context.Context) error
	Stopped() solver.Stop
}

// approach steps the engine whose events these are toward a cycle, for the time of one frame.
func (e *events) approach(ctx context.Context, engine stepper, cycle int) error {
	began := time.Now()
	for ran := time.Duration(1); e.update.Cycle < cycle && engine.Stopped() == solver.Running; ran++ {
		if err := engine.Step(ctx); err != nil {
			return err
		}
		if spent := time.Since(began); spent+spent/ran > frameBudget {
			break // one more would not fit
		}
	}
	return nil
}

func (e *events) onDistance(event network.DistanceEvent) error {
	e.distances = append(e.distances[:0], event.Distances...)
	return nil
}

func (e *events) onRank(event network.RankEvent) error {
	e.ranks = network.RankEvent{Ranks: slices.Clone(event.Ranks), GroupSize: event.GroupSize}
	for _, level := range event.Upper {
		e.ranks.Upper = append(e.ranks.Upper, slices.Clone(level))
	}
	return nil
}

func (e *events) onUpdate(p *painter, event network.UpdateEvent) error {
	event.W, event.Next, event.Centers = slices.Clone(event.W), slices.Clone(event.Next), slices.Clone(event.Centers)
	e.update = event
	e.history.record(p, event)
	if at := p.place(among(event.W, event.Drifted)); at != nil {
		e.recent = append(e.recent[max(0, len(e.recent)+1-recentCycles):], at)
	}
	return nil
}

// frame returns the latest cycle.
func (e *events) frame(ctx context.Context, p *painter) (*frame, error) {
	shown, err := p.frame(ctx, e.update, e.distances)
	if shown.Race = e.racer.race(); shown.Race == nil {
		shown.Ranks, shown.Upper = e.ranks.Ranks, e.ranks.Upper
	}
	shown.Recent, shown.Steps = slices.Clone(e.recent), e.history.take()
	return shown, err
}

// history keeps every one of the first hundred cycles, and then one in each hundredth
// of the run so far: under 900 in 100,000, evenly spread on a log scale.
type history struct {
	due   int
	steps []step
}

func (h *history) record(p *painter, event network.UpdateEvent) {
	if event.Cycle >= h.due {
		h.due = event.Cycle + 1 + event.Cycle/100
		h.steps = append(h.steps, p.step(event))
	}
}

// take returns the steps recorded since the last call.
func (h *history) take() (steps []step) {
	steps, h.steps = h.steps, nil
	return steps
}
