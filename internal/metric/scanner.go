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

	parent  *Scanner // of a subset
	members []int    // of a subset: the index of each row's point

	center []float64 // as a pass sees it: embedded, but not in the frame
	found  []Far
	rest   float64 // no point that the last pass left out was farther

	// Room for the centre and the result, which saves a small problem two allocations.
	smallCenter [3]float64
	smallFound  [1]Far
}

// Scanner returns a scanner of all the points. In a flat space it copies nothing.
// Otherwise it takes the points' logarithms, once, and keeps dim+1 numbers a point.
func (s *Space) Scanner(ctx context.Context) (*Scanner, error) {
	scanner := s.plainScanner()
	if s.Flat() {
		return scanner, nil
	}
	var err error
	scanner.screen, scanner.rows, err = newScreen(ctx, s)
	scanner.width++
	return scanner, err
}

func (s *Space) plainScanner() *Scanner {
	scanner := &Scanner{space: s, rows: s.source.coords, width: s.Dim(), count: s.Len()}
	scanner.center, scanner.found = slices.Grow(scanner.smallCenter[:0], s.Dim())[:s.Dim()], scanner.smallFound[:0]
	return scanner
}

// Subset returns a scanner of some of the points, which Choose sets.
func (s *Scanner) Subset() *Scanner {
	return &Scanner{space: s.space, width: s.width, screen: s.screen, parent: s, center: make([]float64, len(s.center))}
}

// gathers reports whether a subset copies its rows together. Long rows fill the
// vectors where they lie.
func (s *Scanner) gathers() bool { return s.width < 48 }

// Choose sets the points of a subset, by their indices in the space. It keeps the slice.
func (s *Scanner) Choose(members []int) {
	s.members, s.count = members, len(members)
	if !s.gathers() {
		return
	}
	s.rows = slices.Grow(s.rows[:0], s.count*s.width)[:s.count*s.width]
	rows, all, width := s.rows, s.parent.rows, s.width
	for k, i := range members {
		// Rows this short are copied faster by a loop than by a call.
		for j, x := range all[i*width:][:width] {
			rows[k*width+j] = x
		}
	}
}

func (s *Scanner) row(i int) []float64 { return s.rows[i*s.width : (i+1)*s.width] }

// index returns the index in the space of the point in a row.
func (s *Scanner) index(row int) int {
	if s.parent == nil {
		return row
	}
	return s.members[row]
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
	center := make([]float64, len(w))
	s.space.leave(center, w)
	switch {
	case slices.Equal(center, s.center):
		return true
	case s.screen != nil:
		return s.rest+s.screen.drift(s.space, s.center, center) < distance
	}
	// The triangle inequality, with room for rounding.
	return math.Sqrt(max(s.rest, 0))+math.Sqrt(s.space.between(s.center, center)) < math.Sqrt(distance)*(1-1e-10)
}

func (s *Scanner) find(ctx context.Context, count int, floor float64) (err error) {
	switch frame := &s.space.frame; {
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
	distance := s.space.between(s.center, s.space.source.At(i))
	if s.space.radii != nil {
		return s.space.reachAround(i, distance)
	}
	return distance
}
