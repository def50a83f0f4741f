package engine

import (
	"context"

	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// session is a running network, and the events of its latest cycle.
type session struct {
	config  network.Config   // with no observer
	network *network.Network // nil if it must be built again
	painter *painter
	events
	review *review // nil until an earlier cycle is wanted
}

// start begins another run, and returns its first cycle. If that fails, the old run can go on.
func (s *session) start(ctx context.Context, p *painter, config network.Config) (*frame, error) {
	if !s.follow(ctx, p.subject.Points, config) {
		s.close()
	}
	oldPainter, oldConfig := s.painter, s.config
	s.painter, s.config, s.events, s.review = p, config, events{}, nil
	first, err := s.seek(ctx, 1)
	if err != nil {
		s.close()
		s.painter, s.config = oldPainter, oldConfig
	}
	return first, err
}

// build makes the network afresh.
func (s *session) build(ctx context.Context) (err error) {
	s.events = events{}
	config := s.config
	config.Observer = s.observer(&s.events)
	config.Observer.OnRank = s.onRank
	s.network, err = network.New(ctx, s.painter.subject.Points, config)
	return err
}

// observer records all but the ranks.
func (s *session) observer(e *events) network.Observer {
	return network.Observer{
		OnDistance: e.onDistance, OnStep: e.racer.onStep,
		OnUpdate: func(event network.UpdateEvent) error { return e.onUpdate(s.painter, event) },
	}
}

// seek returns a cycle, or the nearest to it that the stop rule and the frame budget allow.
func (s *session) seek(ctx context.Context, cycle int) (*frame, error) {
	if s.network == nil {
		if err := s.build(ctx); err != nil {
			return nil, err
		}
	}
	if cycle = max(cycle, 1); cycle < s.update.Cycle {
		return s.lookBack(ctx, cycle)
	}
	if err := s.approach(ctx, s.network, cycle); err != nil {
		return nil, err
	}
	shown, err := s.frame(ctx, s.painter)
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

func (s *session) close() {
	if s.network != nil {
		s.network.Close()
		s.network = nil
	}
}
