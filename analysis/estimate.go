package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/netsim/netsim/geom"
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
	return nil
}

// Estimate is what a sample says about the ball that it was drawn from.
type Estimate struct {
	// Ball is the sample's smallest ball, which is the maximum-likelihood estimate.
	// Its radius is never above the true one.
	Ball geom.Ball
	// Radius is corrected for that bias.
	Radius float64
	// With probability Confidence, the true radius is from Low to High. With the same,
	// the true centre is within CenterError of the ball's.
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
	defer geom.Recover(&err)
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
	var fitted chart = flatChart{ball}
	if options.OnEarth {
		fitted = newCapChart(ball)
	}

	m := newModel(points.Len(), points.Dim(), largestModel)
	e := Estimate{Ball: ball, Confidence: cmp.Or(options.Confidence, DefaultConfidence), Conservative: m.shrink < 1}
	e.Trials = cmp.Or(options.Trials, max(m.affordableTrials(), leastTrials(e.Confidence)))
	law, err := m.simulate(ctx, options.Seed, e.Trials, options.OnProgress)
	if err != nil {
		return Estimate{}, err
	}
	unbiased, low, high, center := law.factors(e.Confidence)
	e.Radius, e.Low, e.High, e.CenterError = fitted.radius(unbiased), fitted.radius(low), fitted.radius(high), fitted.shift(center)
	if math.IsInf(max(e.Radius, e.High, e.CenterError), 1) {
		return Estimate{}, geom.ErrOverflow
	}
	if e.Uniformity, err = testUniformity(ctx, points, fitted, options.Seed); err != nil {
		return Estimate{}, err
	}
	return e, nil
}

// A chart maps a fitted ball onto the unit ball, so that a uniform sample stays uniform.
type chart interface {
	place(dst, point []float64)
	// radius and shift convert a radius about the origin, and a small move of the origin,
	// back to the caller's unit.
	radius(length float64) float64
	shift(length float64) float64
}

type flatChart struct{ ball geom.Ball }

func (c flatChart) place(dst, point []float64) {
	for j, x := range point {
		dst[j] = (x - c.ball.Center[j]) / c.ball.Radius
	}
}

func (c flatChart) radius(length float64) float64 { return length * c.ball.Radius }
func (c flatChart) shift(length float64) float64  { return length * c.ball.Radius }
