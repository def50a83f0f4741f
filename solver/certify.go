package solver

import (
	"context"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// promisedGap is how far a radius may be above its lower bound, beyond the centre's rounding.
const promisedGap = 1e-9

// ball returns the fit's ball, if it passes its certificate. Nothing that the fit has
// estimated is trusted: the radius is measured on all the points, and the lower bound
// is worked out again from the support and its weights.
func (s *search) ball(ctx context.Context, farthest []metric.Far) (geom.Ball, error) {
	center, lower := s.fit.center(), s.fit.lowerBound()
	if err := s.space.CheckCenter(center); err != nil {
		return geom.Ball{}, err
	}
	ids, weights := s.fit.support()
	if !s.space.HasRadii() { // the points where balls touch are the fit's own, and its bound is their certificate
		believed := lower
		lower, _ = s.certificate.LowerBound(s.space, s.space, ids, weights)
		if short := believed*(1-promisedGap) - lower; !(short <= 0 || short <= s.fit.roundingError()) {
			return geom.Ball{}, ErrStalled
		}
	}
	found, err := enclose(ctx, s.space, s.found.Center, center, lower, ids, farthest)
	if err != nil {
		return geom.Ball{}, err
	}
	ids, weights = sortSupport(append(s.found.Support[:0], ids...), append(s.found.Weights[:0], weights...))
	s.found = geom.Ball{
		Center: found.Center, Radius: found.Radius, LowerBound: found.LowerBound,
		Support: ids, Weights: weights, Measure: geom.Measure(s.space.Ruler()),
	}
	return s.found, nil
}

// sortSupport puts a support in rising order, in place. It merges repeats, because a
// ball around balls can touch one of them at several nearby points.
func sortSupport(ids []int, weights []float64) ([]int, []float64) {
	count := 0
	for k, id := range ids {
		weight := weights[k]
		at := count
		for at > 0 && ids[at-1] > id {
			at--
		}
		if at > 0 && ids[at-1] == id {
			weights[at-1] += weight
			continue
		}
		for j := count; j > at; j-- {
			ids[j], weights[j] = ids[j-1], weights[j-1]
		}
		ids[at], weights[at] = id, weight
		count++
	}
	return ids[:count], weights[:count]
}
