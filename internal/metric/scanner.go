package metric

import (
	"context"
	"math"
	"slices"
)

// Scanner finds the points of a space that are farthest from a centre, in vector
// passes on all cores. Only one goroutine may use it at a time.
type Scanner struct {
	space  *Space
	rows   []float64 // a row for each point: its coordinates, or its line of the screen
	width  int
	count  int
	screen *screen // nil in a flat space, or where every distance takes the safe form
	grid   *grid   // stands in for the screen, for as long as it rules out most of the points

	parent    *Scanner // of a subset
	members   []int    // of a subset: the index of each row's point
	scattered bool     // of a subset: its rows stay with the parent

	center []float64 // as a pass sees it: embedded, but not in the frame
	found  []Far
	rest   float64   // no point that the last pass left out was farther
	moved  []float64 // the centre that Covers is asked about
}

// Scanner returns a scanner of all the points. In a flat space it copies nothing.
// Otherwise it may take the points' logarithms, once, and keep dim+1 numbers a point.
func (s *Space) Scanner(ctx context.Context) (*Scanner, error) {
	scanner := new(Scanner)
	return scanner, scanner.Reset(ctx, s)
}

// Reset makes it a scanner of all the points of a space, in the memory that it has.
func (s *Scanner) Reset(ctx context.Context, space *Space) (err error) {
	if s.resetPlain(space); space.Flat() {
		return nil
	}
	if s.grid, err = newGrid(ctx, space); s.grid != nil || err != nil {
		return err
	}
	return s.makeScreen(ctx)
}

func (s *Scanner) resetPlain(space *Space) {
	dim := space.Dim()
	*s = Scanner{
		space: space, rows: space.source.coords, width: dim, count: space.Len(),
		center: slices.Grow(s.center[:0], dim)[:dim], found: s.found[:0], moved: s.moved,
	}
}

// Farthest returns up to count points that are farther than floor from the centre
// w, as the caller would round it, the farthest first. The first is truly the
// farthest; the order of the others may be off by rounding. The result is the same
// at any number of cores, and is valid until the next call.
func (s *Scanner) Farthest(ctx context.Context, w []float64, count int, floor float64) ([]Far, error) {
	found, err := s.Collect(ctx, w, count, floor)
	sortFarthestFirst(found)
	return found, err
}

// Collect returns the points that Farthest would, in no order.
func (s *Scanner) Collect(ctx context.Context, w []float64, count int, floor float64) ([]Far, error) {
	s.space.leave(s.center, w)
	err := s.find(ctx, count, floor)
	return s.found, err
}

// Covers reports whether it is certain that no point left out of the last Collect is
// farther from w than the given distance, which is that of the farthest point taken.
// If w has moved by less than that collection was deep, that saves a pass.
func (s *Scanner) Covers(w []float64, distance float64) bool {
	s.moved = append(s.moved[:0], w...)
	center := s.moved
	s.space.leave(center, w)
	switch {
	case slices.Equal(center, s.center):
		return true
	case s.grid != nil:
		return s.rest+s.grid.extent.drift(s.space, s.center, center) < distance
	case s.screen != nil:
		return s.rest+s.screen.drift(s.space, s.center, center) < distance
	}
	// The triangle inequality, with room for rounding.
	return math.Sqrt(max(s.rest, 0))+math.Sqrt(s.space.between(s.center, center)) < math.Sqrt(distance)*(1-1e-10)
}

func (s *Scanner) find(ctx context.Context, count int, floor float64) (err error) {
	if s.grid != nil {
		if s.grid.aim(s.space, s.center); !s.grid.rulesOutMost(s.space, s.center, floor) {
			if err := s.makeScreen(ctx); err != nil {
				return err
			}
		}
	}
	switch frame := &s.space.frame; {
	case s.grid != nil:
		err = s.run(ctx, pass{method: bounded, shortlist: floor}, count, floor)
	case s.screen != nil:
		err = s.findScreened(ctx, count, floor)
	case s.space.Flat() && frame.ordinary && s.space.radii == nil:
		// The rows are not in the frame, so it is the floor and the results that are scaled.
		square := frame.scale * frame.scale
		err = s.run(ctx, pass{method: squares, vector: s.center}, count, floor/square)
		for i := range s.found {
			s.found[i].Distance *= square
		}
		s.rest *= square
	default:
		err = s.run(ctx, pass{method: oneByOne}, count, floor)
	}
	for i := range s.found {
		s.found[i].Index = s.index(s.found[i].Index)
	}
	return err
}

// distance returns the working distance of point i from the centre, by the safe form.
func (s *Scanner) distance(i int) float64 {
	if s.space.radii != nil {
		return s.space.distanceToBall(s.center, i)
	}
	return s.space.between(s.center, s.space.source.At(i))
}
