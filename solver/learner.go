package solver

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/netsim/netsim/geom"
)

// ErrBadStart reports a Settings.Start that cannot be a centre of the points.
var ErrBadStart = errors.New("cannot use the start")

// Learner is the state of the top neuron: W, the rule that moves it, and the best
// bounds on the radius so far. Only one goroutine may use it at a time.
type Learner struct {
	space    *geom.Space
	settings Settings
	rule     updateRule

	w, previous []float64
	cycles      int
	last        lastCycle

	best        []float64 // the W whose farthest point was nearest
	radius      float64   // that distance, in the caller's unit
	lowerBound  float64   // working
	eventBuffer eventBuffer
}

type lastCycle struct {
	outcome
	winner   int
	distance float64 // in the caller's unit
	step     float64 // how far W moved, likewise; only if the stop rule needs it
}

// NewLearner checks the settings and the points, and places W at its start.
func NewLearner(ctx context.Context, points geom.Points, settings Settings) (l *Learner, err error) {
	defer geom.Recover(&err)
	if err := settings.Validate(); err != nil {
		return nil, err
	}
	space, err := geom.NewSpace(ctx, points, settings.Divergence, settings.Side)
	if err != nil {
		return nil, err
	}
	if _, onEarth := settings.Divergence.(geom.GreatCircle); onEarth {
		// Only a solution can tell whether the places fit in a hemisphere.
		if _, err := minMax(ctx, space); err != nil {
			return nil, err
		}
	}
	l = &Learner{space: space, settings: settings.withDefaults(), radius: math.Inf(1)}
	if l.w, err = l.start(ctx); err != nil {
		return nil, err
	}
	l.previous, l.best = slices.Clone(l.w), slices.Clone(l.w)
	if settings.Rule == Corrective {
		l.rule = &correctiveRule{space: space}
	} else {
		l.rule = &paperRule{space: space, rate: settings.Rate}
	}
	return l, nil
}

func (l *Learner) start(ctx context.Context) ([]float64, error) {
	if l.settings.Start != nil {
		w, err := l.space.Import(l.settings.Start)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBadStart, err)
		}
		if !l.space.Single() {
			return w, nil
		}
	}
	if l.settings.StartAtFirst || l.space.Single() {
		w := make([]float64, l.space.Dim())
		l.space.Point(w, 0)
		l.space.Settle(w)
		return w, nil
	}
	// The second word keeps this stream apart from one that made the points from the same seed.
	return l.space.RandomCenter(ctx, rand.New(rand.NewPCG(l.settings.Seed, 0x5741_5254)))
}

// Space returns the space that W is in.
func (l *Learner) Space() *geom.Space { return l.space }

// W returns the weight vector in working coordinates. It is valid until the next Learn.
func (l *Learner) W() []float64 { return l.w }

// Learn ends a cycle: it tightens the bounds and moves W, given the point farthest
// from W and its distance, in working terms. It may keep the point.
func (l *Learner) Learn(winner int, point []float64, distance float64) (err error) {
	defer geom.Recover(&err)
	next := l.previous
	outcome, err := l.rule.update(next, l.w, l.cycles, winner, point)
	if err != nil {
		return err
	}
	l.last = lastCycle{outcome: outcome, winner: winner, distance: l.space.Reach(l.w, distance)}
	if l.last.distance < l.radius {
		l.radius = l.last.distance
		copy(l.best, l.w)
	}
	if l.settings.Stop == StopOnStep {
		l.last.step = l.space.Radius(l.space.Distance(next, l.w))
	}
	l.lowerBound = max(l.lowerBound, outcome.lowerBound)
	l.w, l.previous = next, l.w
	l.cycles++
	return nil
}

// bounds returns the radius and its lower bound, in the caller's unit.
func (l *Learner) bounds() geom.Ball {
	return geom.Ball{Radius: l.radius, LowerBound: min(l.space.Radius(l.lowerBound), l.radius)}
}

// Stopped returns why the run should end now, or Running.
func (l *Learner) Stopped() Stop {
	s := &l.settings
	switch {
	case l.cycles == 0 || l.cycles < s.Cycles:
		return Running
	case s.Cycles > 0:
		return RanCycles
	case s.Stop == StopOnGap && l.radius <= math.MaxFloat64 && l.bounds().Gap() <= s.Tolerance:
		return GapClosed
	case s.Stop == StopOnStep && l.stepIsSmall():
		return StepSmall
	case l.last.settled:
		return SupportWon
	case l.cycles >= s.MaxCycles:
		return HitLimit
	}
	return Running
}

func (l *Learner) stepIsSmall() bool {
	radius := l.radius
	if l.settings.Rule == Corrective {
		// A jump is to the centre of the winners' ball, and the W before it may have been far off.
		radius = l.bounds().LowerBound
	}
	return l.radius == 0 || l.last.step/radius < l.settings.Tolerance && radius <= math.MaxFloat64
}
