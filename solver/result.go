package solver

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
)

// ErrNotConverged comes with the ball of a run that reached its cycle limit, or lost its points.
var ErrNotConverged = errors.New("the tolerance was not reached")

// Result is what a run found.
type Result struct {
	// Ball is about the best W, or the last if the settings are Imperfect. It holds every
	// living point, and has no support: only an exact ball does. With several centres it
	// is the largest of them, and its LowerBound is for any so many balls.
	geom.Ball
	// Cover has every ball, if there are several centres. A dead point's Assignment is -1.
	Cover *Cover `json:",omitempty"`

	Dead    []int   // the points whose neurons died, in rising order
	Drifted float64 // how far the points have moved along the first axis
	// LostAt is the cycle from which the radius stayed over a tenth above the optimum,
	// if W has ended outside the ball of drifting points. Otherwise it is 0.
	LostAt int

	Cycles  int
	Steps   int // of the competition, in all the cycles
	Stop    Stop
	Elapsed time.Duration // in the cycles, and their observers
}

// Moved returns the points that the run began with, where they drifted to.
func (r Result) Moved(points geom.Points) (geom.Points, error) { return shifted(points, r.Drifted) }

// bounds returns the radius and its lower bound, in the caller's unit.
func (m *Monitor) bounds() geom.Ball {
	return geom.Ball{Radius: m.radius, LowerBound: min(m.world.space.ReportedRadius(m.lowerBound), m.radius)}
}

// Result returns the ball so far, measured again from its rounded centre. That takes a
// pass over the points. Its Elapsed is 0.
func (m *Monitor) Result() (result Result, err error) {
	defer guard.Recover(&err)
	result = Result{
		Dead: slices.Clone(m.world.dead), Drifted: m.drifted, LostAt: m.lostAt(),
		Cycles: m.cycle, Steps: m.events.allSteps, Stop: m.Stopped(),
	}
	ctx := context.Background() // a cancelled run needs this pass too
	if len(m.tops) == 1 && m.world.drifted == 0 {
		result.Ball, err = m.world.public().Enclose(ctx, m.best, m.lowerBound)
		return result, err
	}
	cover, err := m.cover(ctx)
	if err != nil {
		return Result{}, err
	}
	result.Ball = largest(cover.Balls)
	result.LowerBound = cover.LowerBound
	if len(m.tops) > 1 {
		result.Cover = &cover
	}
	return result, nil
}

// cover measures the best centers against the living points, where they now are.
func (m *Monitor) cover(ctx context.Context) (Cover, error) {
	w := m.world
	points, err := w.now()
	if err != nil {
		return Cover{}, err
	}
	var centers [][]float64
	for center := range slices.Chunk(m.best, w.space.Dim()) {
		centers = append(centers, w.space.Export(nil, center))
	}
	// A W that is on a point must stay on it, which Export's rounding would not ensure.
	var s survey
	if err := w.measure(&s, w.prepare(nil, m.best)); err != nil {
		return Cover{}, err
	}
	for i, distance := range s.distances {
		if distance == 0 {
			centers[s.nearest[i]] = slices.Clone(points.At(i))
		}
	}
	cover, err := amongLiving(points, w.dead, func(living geom.Points) (Cover, error) {
		return CoverAt(ctx, living, centers, Options{Divergence: w.public().Divergence(), Side: m.settings.Side})
	})
	cover.LowerBound = min(w.space.ReportedRadius(m.lowerBound), cover.Radius)
	return cover, err
}

func largest(balls []geom.Ball) geom.Ball {
	return slices.MaxFunc(balls, func(a, b geom.Ball) int { return cmp.Compare(a.Radius, b.Radius) })
}

// Optimum returns the best balls for the points that a run began with, as it left them:
// without the dead, and where they drifted to. There is one, unless the settings have
// several centres. Its indices count all the points.
func (s Settings) Optimum(ctx context.Context, points geom.Points, result Result) (Cover, error) {
	points, err := result.Moved(points)
	if err != nil {
		return Cover{}, err
	}
	options := Options{Divergence: s.Divergence, Side: s.Side, Progress: s.Progress}
	if len(result.Dead) > 0 {
		options.Divergence = result.Measure.Divergence()
	}
	return bestOf(ctx, points, result.Dead, max(s.Centers, 1), options)
}

func bestOf(ctx context.Context, points geom.Points, dead []int, k int, options Options) (Cover, error) {
	return amongLiving(points, dead, func(living geom.Points) (Cover, error) {
		return Centers(ctx, living, k, CentersOptions{Options: options})
	})
}

// amongLiving finds a cover of the living points, and numbers it among all of them.
func amongLiving(points geom.Points, dead []int, find func(geom.Points) (Cover, error)) (Cover, error) {
	if len(dead) == 0 {
		return find(points)
	}
	living := livingOf(points.Len(), dead)
	subset, err := points.Subset(living)
	if err != nil {
		return Cover{}, err
	}
	cover, err := find(subset)
	if err != nil {
		return Cover{}, err
	}
	for _, ball := range cover.Balls {
		for k, i := range ball.Support {
			ball.Support[k] = living[i]
		}
	}
	assignment := slices.Repeat([]int32{-1}, points.Len())
	for k, ball := range cover.Assignment {
		assignment[living[k]] = ball
	}
	cover.Assignment = assignment
	return cover, nil
}

// Train calls step, which runs one cycle, until the run stops. At the cycle limit it
// returns the ball with ErrNotConverged, and when step returns the error of a cancelled
// ctx, the ball with that. Any other error has no ball.
func (m *Monitor) Train(ctx context.Context, step func(context.Context) error) (Result, error) {
	began := time.Now()
	var cause error
	for cause == nil && m.Stopped() == Running {
		cause = step(ctx)
	}
	elapsed := time.Since(began)
	if cause != nil && !errors.Is(cause, ctx.Err()) {
		return Result{}, cause
	}
	result, err := m.Result()
	if err != nil {
		return Result{}, err
	}
	result.Elapsed = elapsed
	switch {
	case cause != nil:
		result.Stop = Interrupted
	case result.Stop == HitLimit || result.Stop == LostPoints:
		cause = ErrNotConverged
	}
	return result, cause
}
