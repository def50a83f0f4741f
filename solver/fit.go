package solver

import (
	"context"
	"errors"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// ErrStalled reports points whose ball could not be found to the promised accuracy.
var ErrStalled = errors.New("rounding stalled the solver short of the smallest ball: the points span too many orders of magnitude")

// fit moves a ball toward the smallest one around the points it is shown. It works
// on the dual problem: it keeps weights on a few support points, the centre is
// their weighted mean, and their mean distance from it is a lower bound that rises.
type fit interface {
	// improve takes in the candidates, and returns how far outside the worst was.
	// It returns 0, and changes nothing, if all are inside to within rounding.
	improve(candidates []metric.Far) (violation float64, err error)
	// batch is how many candidates are worth finding for one call of improve.
	batch() int
	// roundingError is the violation that rounding the centre can explain.
	roundingError() float64
	center() []float64
	lowerBound() float64
	support() (ids []int, weights []float64)
}

// newFit returns the ball of one point.
func newFit(in *geom.Space, points metric.Contacts, first int) fit {
	space := (*metric.Space)(in)
	if space.Flat() {
		return new(flatFit).reset(space.Dim(), points, first)
	}
	return newNewtonFit(space, points, first)
}

// converge improves a fit until no point that farthest can find is outside, or the
// first is within the tolerance, and returns the last that it found. If rounding
// stalls it just short, it returns none.
func converge(ctx context.Context, f fit, tolerance float64, farthest func(count int, floor float64) ([]metric.Far, error)) ([]metric.Far, error) {
	highest, least, violation := math.Inf(-1), math.Inf(1), 0.0
	for idle := 0; idle < patience(f); idle++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		candidates, err := farthest(f.batch(), justInside(f.lowerBound()))
		if err != nil {
			return nil, err
		}
		if tolerance > 0 && len(candidates) > 0 && candidates[0].Distance <= f.lowerBound()*(1+tolerance) {
			return candidates, nil
		}
		previous := violation
		violation, err = f.improve(candidates)
		if err != nil || violation == 0 {
			return candidates, err
		}
		// Near the end the bound rises by the square of the violation, which rounding
		// hides, so either counts as progress.
		if bound := f.lowerBound(); bound-highest > min(1e-5*violation, 1e-2*bound) || violation < 0.9*least {
			highest, least, idle = max(highest, bound), min(least, violation), -1
		} else if violation < 0.9*previous {
			idle-- // on the way back from a new violator, which needs only a tiny weight
		}
	}
	switch {
	case violation <= promisedGap*f.lowerBound()+f.roundingError():
		return nil, nil
	case math.IsInf(violation, 1):
		return nil, geom.ErrOverflow
	}
	return nil, ErrStalled
}

// patience is how many rounds without progress make a stall: enough to replace the support.
func patience(f fit) int {
	ids, _ := f.support()
	return 8 + 2*len(ids)/f.batch()
}

// justInside returns a floor that points at the given distance are safely above.
func justInside(distance float64) float64 { return distance*(1-1e-9) - math.SmallestNonzeroFloat64 }

// flatFit is the Euclidean fit, where the dual problem is exactly that of a basis.
type flatFit struct {
	basis
	points metric.Contacts
	point  []float64
}

// reset makes it the ball of one point.
func (f *flatFit) reset(dim int, points metric.Contacts, first int) *flatFit {
	if f.points = points; dim != f.dim {
		f.point = f.init(dim)
	}
	f.empty()
	clear(f.mean)
	points.Contact(f.point, first, f.mean)
	f.enter(first, f.point, dot(f.point, f.point), 1)
	f.restart()
	return f
}

func (f *flatFit) improve(candidates []metric.Far) (violation float64, err error) {
	for _, candidate := range candidates {
		f.points.Contact(f.point, candidate.Index, f.mean)
		violation = max(violation, f.offer(candidate.Index, f.point, dot(f.point, f.point)))
	}
	f.levelPrices()
	return violation, nil
}

// In the plane the farthest point is the best pivot. In many dimensions a scan is
// dear, and the next farthest are nearly as good.
func (f *flatFit) batch() int                  { return 1 + min(f.dim/8, 32) }
func (f *flatFit) roundingError() float64      { return 64 * f.slack }
func (f *flatFit) center() []float64           { return f.mean }
func (f *flatFit) lowerBound() float64         { return f.level + dot(f.mean, f.mean) }
func (f *flatFit) support() ([]int, []float64) { return f.ids, f.weights }
