package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/neuron"
)

// Sequential runs Datta and Parui's Algorithm MSC as a loop, with no goroutines in
// a cycle. Its events and result equal the network's, bit for bit.
//
// At the cycle limit it returns its ball with [ErrNotConverged], and if ctx is
// cancelled, its ball with the context's error.
func Sequential(ctx context.Context, points geom.Points, settings Settings) (Result, error) {
	// Step 1: choose the first W.
	loop, err := NewLoop(ctx, points, settings)
	if err != nil {
		return Result{}, err
	}
	// Step 5: repeat until the stop rule is met.
	return loop.Train(ctx, loop.Step)
}

// Loop is the sequential engine, for a caller who runs it a cycle at a time, and may
// edit the points in between.
type Loop struct {
	*Monitor
	survey  survey
	reports []float64 // each neuron's last, under defects
	winner  neuron.Point
	failure error
}

// NewLoop checks the settings and the points, and places W at its start.
func NewLoop(ctx context.Context, points geom.Points, settings Settings) (*Loop, error) {
	monitor, err := NewMonitor(ctx, points, settings)
	if err != nil {
		return nil, err
	}
	return &Loop{Monitor: monitor}, nil
}

// Step runs one cycle, whether or not the stop rule has been met. If ctx is cancelled
// it returns the context's error, and the next Step runs that cycle again. Any other
// error is final.
func (l *Loop) Step(ctx context.Context) error {
	if l.failure != nil {
		return l.failure
	}
	cycle, err := l.cycle+1, ctx.Err()
	if err == nil {
		err = l.run(ctx)
	}
	if err == nil || errors.Is(err, ctx.Err()) {
		return err
	}
	l.failure = fmt.Errorf("cycle %d: %w", cycle, err)
	return l.failure
}

func (l *Loop) run(ctx context.Context) (err error) {
	defer guard.Recover(&err)
	tick, change, err := l.Begin(ctx)
	if err != nil {
		return err
	}
	// Step 2: measure every distance.
	s, signals, err := l.measure(tick, change)
	if err != nil {
		return err
	}
	if err := l.SawDistances(signals); err != nil {
		return err
	}
	// Step 3: find the farthest point, Eq. (3).
	outcome := RankEvent{Winner: s.farthest, Steps: 1}
	if !l.settings.UsesRankNet() {
		if outcome, err = l.compete(ctx, signals); err != nil {
			return err
		}
	} else if len(l.sense.Defects) > 0 {
		outcome.Winner = firstLargest(signals)
	}
	if err := l.SawRanks(outcome, signals); err != nil {
		return err
	}
	// Step 4: move W toward that point, Eq. (4).
	l.winner = neuron.Point{Index: outcome.Winner, Nearest: s.nearest[outcome.Winner]}
	l.winner.Coords, _ = l.Point(outcome.Winner)
	winner := neuron.Signal{Point: &l.winner, Distance: signals[outcome.Winner]}
	k, err := l.Pulled(winner)
	if err != nil {
		return err
	}
	move, err := l.tops[k].Learn(winner)
	if err != nil {
		return err
	}
	return l.SawMove(k, move)
}

// measure returns the distances from the W that the bottom layer hears, and its signals.
func (l *Loop) measure(tick clock.Tick, change Change) (s *survey, signals []float64, err error) {
	if s = &l.truth; l.trustsWinner() || l.settings.Delay > 0 {
		s = &l.survey
		err = l.world.measure(s, tick.Values)
	}
	if len(l.sense.Defects) == 0 || err != nil {
		return s, s.distances, err
	}
	if l.reports == nil || change == Edited {
		l.reports = slices.Repeat([]float64{math.NaN()}, l.Len())
	}
	width := len(l.world.prepared.Point(0))
	for _, i := range l.world.living {
		w := tick.Values[s.nearest[i]*width:][:width]
		if math.IsNaN(l.sense.Spoil(tick.Cycle, i, w, s.distances[i], &l.reports[i])) {
			return nil, nil, fmt.Errorf("row %d: %w", i+1, geom.ErrNotANumber)
		}
	}
	for _, i := range l.world.dead {
		l.reports[i] = neuron.Dead()
	}
	return s, l.reports, nil
}
