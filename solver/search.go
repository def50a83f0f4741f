package solver

import (
	"context"
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// search is the outer loop of Exact, for every divergence. It solves a small working
// set, passes over all the points to collect many that lie outside or nearly so, adds
// them, and repeats. A few passes are enough, however many points there are.
type search struct {
	space   *metric.Space
	all     metric.Scanner
	subset  metric.Scanner
	working *metric.Scanner // the subset, or all if the input is no larger than a sample would be
	taken   []uint64        // a bit for each point of the working set
	members []int
	fit     fit
	passes  int
	leaps   int

	progress func(gap float64) // or nil

	// Memory that the next search can use again.
	flat        flatFit
	certificate metric.Certificate
	found       geom.Ball
}

const (
	// An input of up to this many numbers stays in the fastest cache, so sampling it saves nothing.
	smallInput = 8192
	// leastCollected is how many points a pass may add to the working set, however few there are.
	leastCollected = 256
	// roughTolerance is the gap to which a working set is solved before a pass.
	roughTolerance = 1e-4
)

func (s *search) run(ctx context.Context, space *metric.Space) (geom.Ball, error) {
	s.space, s.passes, s.leaps = space, 0, 0
	if err := s.all.Reset(ctx, space); err != nil {
		return geom.Ball{}, err
	}
	if space.Flat() {
		s.fit = s.flat.reset(space.Dim(), space, space.RemotePoint())
	} else {
		s.fit = newNewtonFit(space, space, space.RemotePoint())
	}
	s.sample()
	// While the working set is still changing, its last digits are not worth finding.
	roughly, grew := s.working != &s.all, true
	for {
		farthest, ofAll, err := s.solve(ctx, roughly)
		switch {
		case errors.Is(err, errChurning):
			if err := s.leap(ctx); err != nil {
				return geom.Ball{}, err
			}
			roughly, grew = false, true
		case err != nil:
			return geom.Ball{}, err
		case roughly && (ofAll || !grew):
			roughly, grew = false, true
		case ofAll:
			return s.ball(ctx, farthest)
		case !grew:
			return s.ball(ctx, nil) // only rounding is left
		default:
			if grew, err = s.pass(ctx); err != nil {
				return geom.Ball{}, err
			}
		}
	}
}

// solve fits the working set, and returns its farthest points, or none if rounding
// stalled it. It reports whether the first is known to be the farthest of all.
func (s *search) solve(ctx context.Context, roughly bool) (farthest []metric.Far, ofAll bool, err error) {
	tolerance := 0.0
	if roughly {
		tolerance = roughTolerance
	}
	farthest, err = converge(ctx, s.fit, tolerance, func(count int, floor float64) ([]metric.Far, error) {
		found, err := s.working.Farthest(ctx, s.fit.center(), count, floor)
		if err != nil || len(found) == 0 {
			return found, err
		}
		if s.churning(found[0].Distance) {
			return nil, errChurning
		}
		s.report(found[0].Distance)
		return found, nil
	})
	return farthest, s.working == &s.all || s.passes > 0 && len(farthest) > 0 && s.all.Covers(s.fit.center(), farthest[0].Distance), err
}

// sample starts the working set with a point from each of about 2√n stretches of
// the input, so that no order of the rows can mislead it.
func (s *search) sample() {
	count := s.space.Len()
	if count*s.space.Dim() <= smallInput || count <= leastCollected {
		s.working = &s.all
		return
	}
	s.subset.ResetToSubset(&s.all)
	s.working, s.taken = &s.subset, slices.Grow(s.taken[:0], count/64+1)[:count/64+1]
	clear(s.taken)
	s.take(s.space.RemotePoint())
	size, random := 2*int(math.Sqrt(float64(count))), rand.NewPCG(1, 2)
	if size < s.space.Dim() {
		size = min(size, 48) // nearly all would be in the support, and few would stay there
	}
	stretch := float64(count) / float64(size)
	for i := range size {
		s.take(min(int((float64(i)+float64(random.Uint64()>>32)*0x1p-32)*stretch), count-1))
	}
	s.gather()
}

// pass adds the farthest of all the points to the working set. It also takes some
// that are just inside the ball, since the centre's next move may leave them outside.
func (s *search) pass(ctx context.Context) (grew bool, err error) {
	s.passes++
	ids, _ := s.fit.support()
	near, err := s.working.Farthest(ctx, s.fit.center(), 4*len(ids), -1)
	if err != nil {
		return false, err
	}
	floor := justInside(min(near[len(near)-1].Distance, s.fit.lowerBound()))
	// A deep shell saves a pass in few dimensions. In many, the centre moves too far for any.
	room := 160 * int(math.Sqrt(float64(s.space.Len()))) / (s.space.Dim() + 1) / (s.space.Dim() + 1)
	if floor > s.fit.lowerBound()*(1-1e-6) {
		room = 0 // so many points tie that no shell could get beneath them
	}
	collected, err := s.all.Collect(ctx, s.fit.center(), max(room, leastCollected, 2*len(ids)), floor)
	for _, point := range collected {
		s.take(point.Index)
	}
	before := len(s.members)
	s.gather()
	return len(s.members) > before, err
}

func (s *search) take(i int) { s.taken[i/64] |= 1 << (i % 64) }

// gather gives the working scanner its points in rising order, whichever core found them.
func (s *search) gather() {
	count := 0
	for _, word := range s.taken {
		count += bits.OnesCount64(word)
	}
	s.members = slices.Grow(s.members[:0], count)
	for at, word := range s.taken {
		for ; word != 0; word &= word - 1 {
			s.members = append(s.members, 64*at+bits.TrailingZeros64(word))
		}
	}
	s.working.Choose(s.members)
}

// report tells the caller how far the farthest working distance is above the lower bound.
func (s *search) report(farthest float64) {
	if s.progress != nil && s.fit.lowerBound() > 0 {
		s.progress(max(farthest/s.fit.lowerBound()-1, 0))
	}
}
