package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/solver"
)

// The default and the limits of [EstimateOptions].
const (
	DefaultConfidence = 0.95
	MaxConfidence     = 0.999
	MaxTrials         = 1_000_000
)

// ErrNoSpread reports a sample that says nothing about the radius.
var ErrNoSpread = errors.New("a radius cannot be estimated from fewer than two different points")

// EstimateOptions describes an estimate. Zero values are the defaults.
type EstimateOptions struct {
	// Engine finds the sample's ball. Simulated samples are always solved exactly.
	Engine Engine
	// OnEarth says that the points are longitudes and latitudes, from a cap that they
	// cover uniformly by area. Lengths are then metres over the surface.
	OnEarth    bool
	Confidence float64
	// Steps is the step that each column was rounded to, or 0 for an exact one. If it is
	// nil, the steps are read from the values.
	Steps []float64
	// Trials is the number of simulated samples. By default it is up to 9,999: as many
	// as take about a second, and no fewer than the confidence needs.
	Trials int
	Seed   uint64 // 0 means 1
	// OnProgress, if not nil, hears of each simulated sample, from one goroutine at a time.
	OnProgress func(done, total int)
}

// Validate reports options that are out of range, or do not go together.
func (o EstimateOptions) Validate() error {
	confidence := cmp.Or(o.Confidence, DefaultConfidence)
	if !(confidence >= 0.5 && confidence <= MaxConfidence) {
		return fmt.Errorf("the confidence is %v; it must be from 0.5 to %v", confidence, MaxConfidence)
	}
	if least := leastTrials(confidence); o.Trials != 0 && (o.Trials < least || o.Trials > MaxTrials) {
		return fmt.Errorf("a confidence of %v needs from %d to %d trials, not %d", confidence, least, MaxTrials, o.Trials)
	}
	for _, step := range o.Steps {
		if !(step >= 0 && step <= math.MaxFloat64) {
			return fmt.Errorf("a rounding step is %v; it must be a number, at least 0", step)
		}
	}
	return nil
}

// Estimate is what a sample says about the ball that it was drawn from.
type Estimate struct {
	// Ball is the sample's smallest ball, which is the maximum-likelihood estimate.
	// Its radius is never more than Rounding above the true one.
	Ball geom.Ball
	// Radius is corrected for the bias of a finite sample, though not for rounding.
	Radius float64
	// Steps is the step that each column was rounded to. Rounding is the farthest that can
	// have moved a point, and so the radius. The intervals and the test allow for it.
	Steps    []float64
	Rounding float64
	// With probability Confidence or more, the true radius is from Low to High. With the
	// same, the true centre is within CenterError of the ball's.
	Low, High, CenterError float64
	Confidence             float64
	Trials                 int
	// Conservative says that the sample has over 160 points and over 160 dimensions.
	// Smaller ones were simulated, and the intervals are wider than they need be.
	Conservative bool
	// Uniformity says whether the sample looks uniform. If not, only Ball means anything.
	Uniformity Uniformity
}

// EstimateBall estimates the ball from which the points are a uniform sample. The time
// that it adds to finding their smallest ball is bounded, whatever their number and
// dimension. It returns soon after ctx is cancelled, with the context's error.
func EstimateBall(ctx context.Context, points geom.Points, options EstimateOptions) (_ Estimate, err error) {
	defer guard.Recover(&err)
	if err := options.Validate(); err != nil {
		return Estimate{}, err
	}
	var space solver.Options
	if options.OnEarth {
		space.Divergence = geom.GreatCircle{}
	}
	ball, err := options.Engine.smallest(ctx, points, space)
	if err != nil {
		return Estimate{}, err
	}
	if ball.Radius == 0 {
		return Estimate{}, ErrNoSpread
	}
	e := Estimate{Ball: ball, Steps: options.Steps, Confidence: cmp.Or(options.Confidence, DefaultConfidence)}
	if e.Steps == nil {
		if e.Steps, err = roundingSteps(ctx, points); err != nil {
			return Estimate{}, err
		}
	} else if len(e.Steps) != points.Dim() {
		return Estimate{}, fmt.Errorf("there are %d rounding steps for %d columns", len(e.Steps), points.Dim())
	}
	steps := slices.Clone(e.Steps)
	if options.OnEarth {
		steps = stepsInMetres(points, steps)
	}
	e.Rounding = floats.Norm(steps, 2) / 2
	if err := e.correct(ctx, points, steps, options); err != nil {
		return Estimate{}, err
	}
	for j := range steps {
		steps[j] /= ball.Radius
	}
	if e.Uniformity, err = testUniformity(ctx, points, project(ball.Center, ball.Radius, options.OnEarth), steps, options.Seed); err != nil {
		return Estimate{}, err
	}
	return e, nil
}

// correct sets the corrected radius and the intervals. Each end of the interval starts
// from the least or the greatest radius that the sample can have had before rounding.
func (e *Estimate) correct(ctx context.Context, points geom.Points, steps []float64, options EstimateOptions) error {
	m := newModel(points.Len(), points.Dim(), largestModel)
	e.Conservative = m.shrink < 1
	e.Trials = cmp.Or(options.Trials, max(m.affordableTrials(), leastTrials(e.Confidence)))
	law, err := m.simulate(ctx, options.Seed, e.Trials, options.OnProgress)
	if err != nil {
		return err
	}
	widened := func(by float64) projection { return project(e.Ball.Center, max(e.Ball.Radius+by, 0), options.OnEarth) }
	unbiased, low, high, center := law.factors(e.Confidence)
	swelling, shrinking := roundingEffect(steps, points.Len(), e.Ball.Radius, (1-e.Confidence)/10)
	e.Radius, e.Low, e.High = widened(0).radius(unbiased), widened(-swelling).radius(low), widened(shrinking).radius(high)
	// A ball about this centre holds the unrounded points with up to twice Rounding to spare.
	e.CenterError = widened(e.Rounding).shift(center) + 2*e.Rounding
	if math.IsInf(max(e.Radius, e.High, e.CenterError), 1) {
		return geom.ErrOverflow
	}
	return nil
}
