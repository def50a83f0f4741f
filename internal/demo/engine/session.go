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
	config  network.Config
	network *network.Network
	painter *painter

	distances []float64
	ranks     network.RankEvent
	update    network.UpdateEvent
	recent    path
	history   history
}

func newSession(ctx context.Context, p *painter, config network.Config) (s *session, err error) {
	// Settle the wiring first: an observer of ranks would change what Auto means.
	if config.Wiring, err = config.WiringFor(p.subject.Points.Len()); err != nil {
		return nil, err
	}
	s = &session{config: config, painter: p}
	s.config.Observer = network.Observer{OnDistance: s.onDistance, OnRank: s.onRank, OnUpdate: s.onUpdate}
	return s, s.rewind(ctx)
}

// rewind builds the network afresh. Runs are deterministic, so it will do the same again.
func (s *session) rewind(ctx context.Context) error {
	fresh, err := network.New(ctx, s.painter.subject.Points, s.config)
	if err != nil {
		return err
	}
	s.close()
	s.network, s.update, s.recent = fresh, network.UpdateEvent{}, nil
	return nil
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
	event.W, event.Next = slices.Clone(event.W), slices.Clone(event.Next)
	s.update = event
	s.history.record(s.painter, event)
	if at := s.painter.place(event.W); at != nil {
		s.recent = append(s.recent[max(0, len(s.recent)+1-recentCycles):], at)
	}
	return nil
}

// describe fills in what only a built network knows.
func (s *session) describe(shown *stage) {
	built, _ := s.network.Result() // its ball, which alone can fail, is not wanted yet
	shown.Goroutines = built.Goroutines
	shown.Messages, shown.Limiters = s.network.Traffic()
}

// seek returns a cycle, or the nearest to it that the stop rule and the frame budget allow.
func (s *session) seek(ctx context.Context, cycle int) (*frame, error) {
	if cycle = max(cycle, 1); cycle < s.update.Cycle {
		if err := s.rewind(ctx); err != nil {
			return nil, err
		}
	}
	for deadline := time.Now().Add(frameBudget); s.update.Cycle < cycle && s.network.Stopped() == solver.Running; {
		if err := s.network.Step(ctx); err != nil {
			return nil, err
		}
		if time.Now().After(deadline) {
			break
		}
	}
	shown := s.frame()
	if s.network.Stopped() != solver.Running {
		final, err := s.network.Result()
		if err != nil {
			return nil, err
		}
		shown.Result = s.painter.result(final.Result)
	}
	return shown, nil
}

// frame returns the latest cycle.
func (s *session) frame() *frame {
	shown := s.painter.frame(s.update, func(i int) float64 { return s.distances[i] })
	shown.Ranks, shown.Upper = s.ranks.Ranks, s.ranks.Upper
	shown.Recent, shown.Steps = slices.Clone(s.recent), s.history.take()
	return shown
}

func (s *session) close() {
	if s.network != nil {
		s.network.Close()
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
