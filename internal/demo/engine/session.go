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

// session is a running network, and the events of its latest cycle.
type session struct {
	config  network.Config   // with no observer
	network *network.Network // nil if it must be built again
	painter *painter
	events
}

type events struct {
	distances []float64
	ranks     network.RankEvent
	racer     racer
	update    network.UpdateEvent
	recent    path
	history   history
}

// start begins another run, and returns its first cycle. If that fails, the old run can go on.
func (s *session) start(ctx context.Context, p *painter, config network.Config) (*frame, error) {
	if !s.follow(ctx, p.subject.Points, config) {
		s.close()
	}
	oldPainter, oldConfig := s.painter, s.config
	s.painter, s.config, s.events = p, config, events{}
	first, err := s.seek(ctx, 1)
	if err != nil {
		s.close()
		s.painter, s.config = oldPainter, oldConfig
	}
	return first, err
}

// rewind builds the network afresh. Runs are deterministic, so it will do the same again.
func (s *session) rewind(ctx context.Context) (err error) {
	s.close()
	s.events = events{}
	config := s.config
	config.Observer = network.Observer{OnDistance: s.onDistance, OnStep: s.racer.onStep, OnRank: s.onRank, OnUpdate: s.onUpdate}
	s.network, err = network.New(ctx, s.painter.subject.Points, config)
	return err
}

func (s *session) onDistance(event network.DistanceEvent) error {
	s.distances = append(s.distances[:0], event.Distances...)
	return nil
}

func (s *session) onRank(event network.RankEvent) error {
	s.ranks = network.RankEvent{Ranks: slices.Clone(event.Ranks)}
	for _, level := range event.Upper {
		s.ranks.Upper = append(s.ranks.Upper, slices.Clone(level))
	}
	return nil
}

func (s *session) onUpdate(event network.UpdateEvent) error {
	event.W, event.Next, event.Centers = slices.Clone(event.W), slices.Clone(event.Next), slices.Clone(event.Centers)
	s.update = event
	s.history.record(s.painter, event)
	if at := s.painter.place(among(event.W, event.Drifted)); at != nil {
		s.recent = append(s.recent[max(0, len(s.recent)+1-recentCycles):], at)
	}
	return nil
}

// seek returns a cycle, or the nearest to it that the stop rule and the frame budget allow.
func (s *session) seek(ctx context.Context, cycle int) (*frame, error) {
	if cycle = max(cycle, 1); s.network == nil || cycle < s.update.Cycle {
		if err := s.rewind(ctx); err != nil {
			return nil, err
		}
	}
	began := time.Now()
	for ran := time.Duration(1); s.update.Cycle < cycle && s.network.Stopped() == solver.Running; ran++ {
		if err := s.network.Step(ctx); err != nil {
			return nil, err
		}
		if spent := time.Since(began); spent+spent/ran > frameBudget {
			break // one more would not fit
		}
	}
	shown, err := s.frame(ctx)
	if err != nil || s.network.Stopped() == solver.Running {
		return shown, err
	}
	final, err := s.network.Result()
	if err != nil {
		return nil, err
	}
	shown.Result = s.painter.result(final.Result)
	return shown, nil
}

// frame returns the latest cycle.
func (s *session) frame(ctx context.Context) (*frame, error) {
	shown, err := s.painter.frame(ctx, s.update, s.distances)
	if shown.Race = s.racer.race(); shown.Race == nil {
		shown.Ranks, shown.Upper = s.ranks.Ranks, s.ranks.Upper
	}
	shown.Recent, shown.Steps = slices.Clone(s.recent), s.history.take()
	return shown, err
}

func (s *session) close() {
	if s.network != nil {
		s.network.Close()
		s.network = nil
	}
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
