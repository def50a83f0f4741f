package solver

import (
	"context"
	"errors"
	"slices"
)

// A basis finds a large support quickly while it grows. But once it spans the points, each
// newcomer only replaces a member, and on unit vectors that surround their centre it
// would replace them all some fifty times. The search then leaps to the end.
const (
	// leastLeap is the smallest support for which a leap is faster.
	leastLeap = 120
	// Before a leap, a full basis may take this many newcomers, or any may replace its members this many times.
	mostDependent, mostTurnovers = 32, 30
	// For each member, a leap takes in leapRoom points a round, or all if there are at most leapWhole.
	leapRoom, leapWhole = 4, 20
	// Seven rounds are enough for a thousand points a member.
	mostLeapRounds = 16
)

// tieShare of the squared radius is how far outside a point may be left after a leap. A
// large basis magnifies rounding to nearly this, and would swap tied points without end.
// It is a quarter of the gap that Exact promises.
const tieShare = 5e-13

var errChurning = errors.New("the basis is churning")

// churn counts what a basis has done since it was empty, or since a leap.
type churn struct {
	left      int // members that have left
	leftEarly int // of those, before the gap fell to roughTolerance
	dependent int // newcomers since then that were in the span of the members
}

// churning reports whether it is time to leap, given the farthest distance. A basis that came
// easily to a small gap, and is full, has far to go: the points all but tie. One that
// worked hard for that gap is nearly done. Each leap makes the search more patient, so
// those that do not help cannot cost much.
func (s *search) churning(farthest float64) bool {
	f, count := &s.flat, len(s.flat.ids)
	if count < leastLeap || 5*count < 2*f.dim || !s.space.Flat() || s.space.HasRadii() || s.working == &s.all {
		return false
	}
	if farthest > f.lowerBound()*(1+roughTolerance) {
		f.churn.leftEarly, f.churn.dependent = f.churn.left, 0
	}
	return f.churn.dependent>>s.leaps > mostDependent+max(f.churn.leftEarly-count, 0) || f.churn.left>>s.leaps > mostTurnovers*count
}

// leap solves ever better choices of points by the interior-point method, until they
// leave none outside, and gives the basis the result. The search then checks it as usual.
func (s *search) leap(ctx context.Context) error {
	f, count := &s.flat, len(s.flat.ids)
	room := leapRoom * count
	if s.space.Len() <= leapWhole*count {
		room = s.space.Len()
	}
	var p interior
	center, square := f.mean, f.lowerBound()
	chosen, support, weights := []int(nil), f.ids, []float64(nil)
	for range mostLeapRounds {
		s.passes++
		far, err := s.all.Collect(ctx, center, room, -1)
		if err != nil {
			return err
		}
		outside, next := 0, slices.Clone(support)
		for _, point := range far {
			if _, seen := slices.BinarySearch(chosen, point.Index); !seen && point.Distance > square*(1+2*tieShare) {
				outside++
			}
			next = append(next, point.Index)
			s.take(point.Index)
		}
		if outside == 0 {
			break
		}
		if 2*outside > count { // the centre has far to go, so any earlier point may matter again
			next = append(next, chosen...)
		}
		slices.Sort(next)
		chosen = slices.Compact(next)
		p.start(s.space, chosen, center)
		solved, err := p.solve(ctx, s.progress)
		if err != nil {
			return err
		}
		if !solved {
			break
		}
		center, square = p.result()
		support, weights = p.support(chosen)
	}
	s.gather()
	if weights != nil {
		f.empty()
		for k := 0; k < len(support) && ctx.Err() == nil; k++ {
			s.space.Point(f.point, support[k])
			f.enter(support[k], f.point, dot(f.point, f.point), weights[k])
		}
		f.restart()
	}
	f.slack, f.churn = max(f.slack, tieShare*square), churn{}
	s.leaps++
	return ctx.Err()
}
