package analysis

import (
	"context"
	"errors"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/parallel"
)

const (
	mostTails = 8
	// leastNarrowing is the share of a direction's variance that a tail must hold to hide in it.
	leastNarrowing = 0.25
	// plentyToPursue is about how many points steer the search for tails.
	plentyToPursue = 20_000
)

// unmask looks for outliers that a fitted covariance hides. A cluster stretches it until the
// cluster is no farther out than the rest, but still leaves a tail that way. Chance and skew
// leave tails too, so only those stay out of the fit that are mostly named without them.
func (p *Peeling) unmask(ctx context.Context, ordinary []int, fitTo func(chosen []int) error) error {
	masked := *p
	tails, rest, err := trimTails(ctx, p.Points, ordinary)
	if err == nil && len(tails) > 0 {
		err = fitTo(rest)
	}
	if errors.Is(err, geom.ErrSingular) { // the tails were all that set two columns apart
		tails, err = nil, nil
	}
	rest = ordinary
	for _, rows := range tails {
		if named := floats.Count(func(score float64) bool { return score > p.Threshold }, pick(p.Scores, rows)); 2*named > len(rows) {
			rest = without(rest, rows)
		}
	}
	if *p = masked; err != nil || len(rest) == len(ordinary) {
		return err
	}
	return fitTo(rest)
}

// trimTails returns tails of the ordinary points, and the rest, which are at least three quarters of all.
func trimTails(ctx context.Context, points geom.Points, ordinary []int) (tails [][]int, rest []int, err error) {
	for rest = ordinary; len(tails) < mostTails; {
		found, err := findTails(ctx, points, rest)
		if err != nil {
			return nil, nil, err
		}
		best := tail{narrowing: leastNarrowing}
		for _, t := range found {
			if t.narrowing > best.narrowing && 4*(len(rest)-len(t.rows)) >= 3*points.Len() {
				best = t
			}
		}
		if best.rows == nil {
			break
		}
		tails, rest = append(tails, best.rows), without(rest, best.rows)
	}
	return tails, rest, nil
}

// findTails returns a tail of the chosen points in each of several directions.
func findTails(ctx context.Context, points geom.Points, chosen []int) ([]tail, error) {
	divergence, err := metricOf(ctx, points, chosen)
	if err != nil {
		return nil, err
	}
	mean := make([]float64, points.Dim())
	for _, i := range chosen {
		kernel.AddScaled(mean, 1/float64(len(chosen)), points.At(i))
	}
	if points, err = whiten(ctx, points, divergence, mean); err != nil {
		return nil, err
	}
	some, err := points.Subset(pick(chosen, aboutSoMany(len(chosen), plentyToPursue)))
	if err != nil {
		return nil, err
	}
	starts := pursuitStarts(some)
	tails := make([]tail, len(starts))
	return tails, parallel.Each(ctx, len(starts), func(k int) error {
		tails[k] = tailAlong(points, chosen, pursueTail(ctx, some, starts[k]))
		return nil
	})
}
