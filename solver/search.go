package solver

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/netsim/netsim/geom"
)

// search is the outer loop of Exact, for every divergence. It solves a small working
// set, passes over all the points to collect many that lie outside, adds them, and
// repeats. A few passes are enough, however many points there are.
type search struct {
	space   *geom.Space
	all     *geom.Scanner
	working *geom.Scanner // all, if the input is no larger than a sample would be
	taken   []uint64      // a bit for each point of the working set
	fit     fit
	passes  int
}

const (
	// An input of up to this many numbers stays in the fastest cache, so sampling it saves nothing.
	smallInput = 8192
	// harvest is the least number of points that a pass may add to the working set.
	harvest = 256
)

func (s *search) run(ctx context.Context) (geom.Ball, error) {
	s.fit = newFit(s.space, s.space, 0)
	s.sample()
	for {
		farthest, err := converge(ctx, s.fit, func(count int, floor float64) ([]geom.Far, error) {
			return s.working.Farthest(ctx, s.fit.center(), count, floor)
		})
		if err != nil {
			return geom.Ball{}, err
		}
		if s.working == s.all {
			return s.ball(ctx, farthest)
		}
		if farthest, err = s.pass(ctx); err != nil {
			return geom.Ball{}, err
		}
		violation, err := s.fit.improve(farthest[:min(len(farthest), s.fit.batch())])
		switch {
		case err != nil:
			return geom.Ball{}, err
		case violation == 0:
			return s.ball(ctx, farthest)
		case s.takeAll(farthest) == 0:
			return s.ball(ctx, nil) // only rounding is left
		}
	}
}

// sample starts the working set with a point from each of about 2√n stretches of
// the input, so that no order of the rows can mislead it.
func (s *search) sample() {
	count := s.space.Len()
	if count*s.space.Dim() <= smallInput || count <= harvest {
		s.working = s.all
		return
	}
	size := 2 * int(math.Sqrt(float64(count)))
	s.working, s.taken = s.all.Subset(size+2*harvest), make([]uint64, count/64+1)
	s.take(0)
	random := rand.NewPCG(1, 2)
	for i := range size {
		from, to := i*count/size, (i+1)*count/size
		s.take(from + int((random.Uint64()>>32)*uint64(to-from)>>32))
	}
}

// pass returns the farthest of all the points. It also takes some that are just
// inside the ball, since the next move of the centre may leave them outside.
func (s *search) pass(ctx context.Context) ([]geom.Far, error) {
	s.passes++
	ids, _ := s.fit.support()
	near, err := s.working.Farthest(ctx, s.fit.center(), 3*len(ids), -1)
	if err != nil {
		return nil, err
	}
	floor := justInside(min(near[len(near)-1].Distance, s.fit.lowerBound()))
	return s.all.Farthest(ctx, s.fit.center(), max(harvest, 2*len(ids)), floor)
}

func (s *search) takeAll(points []geom.Far) (added int) {
	for _, point := range points {
		if s.take(point.Index) {
			added++
		}
	}
	return added
}

func (s *search) take(i int) (isNew bool) {
	word, bit := &s.taken[i/64], uint64(1)<<(i%64)
	if *word&bit != 0 {
		return false
	}
	*word |= bit
	s.working.Add(i)
	return true
}

func (s *search) ball(ctx context.Context, farthest []geom.Far) (geom.Ball, error) {
	if err := s.space.CheckCenter(s.fit.center()); err != nil {
		return geom.Ball{}, err
	}
	ball, err := s.space.Ball(ctx, s.fit.center(), s.fit.lowerBound(), farthest)
	if err != nil {
		return geom.Ball{}, err
	}
	// A ball around balls can touch one of them at several nearby points.
	ids, weights := s.fit.support()
	ball.Support = slices.Clone(ids)
	slices.Sort(ball.Support)
	ball.Support = slices.Compact(ball.Support)
	ball.Weights = make([]float64, len(ball.Support))
	for k, id := range ids {
		at, _ := slices.BinarySearch(ball.Support, id)
		ball.Weights[at] += weights[k]
	}
	return ball, nil
}
