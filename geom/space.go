package geom

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/netsim/netsim/geom/internal/kernel"
)

// Space is a set of points under a divergence and a side. Unless a method says
// otherwise, its vectors are in working coordinates and its distances are working
// distances. It never changes, so many goroutines may use it at once.
//
// Its methods are for writing solvers and drawing pictures. To find a ball, pass the
// points and the divergence to package solver or network.
type Space struct {
	ruler
	divergence Divergence
	side       Side
	input      Points    // as the caller gave them
	source     Points    // the same, after the embedding if there is one
	radii      []float64 // of a space of balls
	margin     float64   // taken from each of them, and added to the result
}

// NewSpace checks that the points are in the divergence's domain, and binds them
// to it. A point that is not gets a [*PointError].
func NewSpace(ctx context.Context, points Points, divergence Divergence, side Side) (space *Space, err error) {
	defer Recover(&err)
	if len(points.coords) == 0 {
		return nil, ErrNoPoints
	}
	if side != First && side != Second {
		return nil, fmt.Errorf("unknown side %d", side)
	}
	if divergence == nil {
		divergence = Euclidean{}
	}
	if _, isGenerator := divergence.(*Generator); !isGenerator && reflect.TypeOf(divergence).Kind() == reflect.Pointer {
		return nil, fmt.Errorf("the divergence is a %T; pass it by value", divergence)
	}
	s := &Space{divergence: divergence, side: side, input: points, source: points}
	if err := divergence.bind(ctx, s); err != nil {
		return nil, err
	}
	return s, nil
}

// Len returns the number of points.
func (s *Space) Len() int { return s.input.Len() }

// Dim returns the number of working coordinates.
func (s *Space) Dim() int { return s.source.dim }

// Divergence returns the divergence, which is never nil.
func (s *Space) Divergence() Divergence { return s.divergence }

// Flat reports whether the working distance is the squared Euclidean one. If so,
// the points lie within about 1 of the origin.
func (s *Space) Flat() bool { return s.curved == nil }

// Single reports whether all the points are the same.
func (s *Space) Single() bool { return s.source.halfExtent == 0 }

// Remote returns a point that is far from the others, and so is a good one to start from.
func (s *Space) Remote() int { return s.source.remote }

// Point sets dst to the working coordinates of point i.
func (s *Space) Point(dst []float64, i int) { s.enter(dst, s.source.At(i)) }

func (s *Space) enter(dst, embedded []float64) {
	if s.Flat() {
		s.frame.enter(dst, embedded)
	} else {
		copy(dst, embedded)
	}
}

func (s *Space) leave(embedded, w []float64) {
	if s.Flat() {
		s.frame.leave(embedded, w)
	} else {
		copy(embedded, w)
	}
}

// Working returns all the points in working coordinates.
func (s *Space) Working() Points {
	if !s.Flat() {
		return s.source
	}
	working := Points{s.Dim(), make([]float64, len(s.source.coords)), s.source.halfExtent * s.frame.scale, s.source.remote}
	for i := range s.Len() {
		s.Point(working.At(i), i)
	}
	return working
}

// Distance returns how far point p is from the centre w.
func (s *Space) Distance(w, p []float64) float64 {
	if s.Flat() {
		return kernel.Sum(kernel.Squares, p, w)
	}
	return s.curved.distance(w, p)
}

// Farthest sets distances[i] to the [Space.Distance] of working point i from w, on
// the caller's goroutine. It returns the first of the farthest, or of those whose
// distance is NaN.
func (s *Space) Farthest(distances, w []float64, working Points) int {
	largest := math.Inf(-1)
	if s.Flat() {
		largest = kernel.Sums(kernel.Squares, distances, working.coords, w)
	} else {
		for i := range distances {
			distances[i] = s.curved.distance(w, working.At(i))
			largest = max(largest, distances[i])
		}
	}
	if math.IsNaN(largest) {
		return max(0, slices.IndexFunc(distances, math.IsNaN))
	}
	return kernel.FirstAbove(distances, justBelow(largest))
}

func justBelow(x float64) float64 { return math.Nextafter(x, math.Inf(-1)) }

// Import returns the working coordinates of a centre given in the caller's.
func (s *Space) Import(center []float64) ([]float64, error) {
	if len(center) != s.input.dim {
		return nil, fmt.Errorf("it has %d coordinates, and the points have %d", len(center), s.input.dim)
	}
	if _, err := NewPoints(len(center), center); err != nil {
		return nil, errors.New("a coordinate is not a finite number")
	}
	if fault := s.check(center); fault != nil {
		return nil, errors.New(fault.Reason)
	}
	w := make([]float64, s.Dim())
	s.enter(w, s.embedded(center))
	if s.Flat() && !(Dot(w, w) < 1e100) {
		return nil, errors.New("it is too far from the points to measure")
	}
	if !s.Flat() && s.curved.bins.isStuck(w) {
		return nil, errors.New("a bin that is empty in the start would stay empty on the first side")
	}
	s.Settle(w)
	return w, nil
}

// Export returns w in the caller's coordinates, in dst if that has room.
func (s *Space) Export(dst, w []float64) []float64 {
	dst = slices.Grow(dst[:0], s.input.dim)[:s.input.dim]
	switch {
	case s.Single() && s.radii == nil:
		copy(dst, s.input.At(0))
	case s.embedding == nil:
		s.leave(dst, w)
	default:
		embedded := make([]float64, len(w))
		s.leave(embedded, w)
		s.embedding.restore(dst, embedded)
	}
	return dst
}

// Reach converts a point's working distance from w to the caller's unit.
func (s *Space) Reach(w []float64, distance float64) float64 {
	if s.unit == metres {
		return s.reachOnSurface(w, distance)
	}
	return s.report(distance)
}

// Radius converts the working radius of a smallest ball, or a lower bound on it,
// to the caller's unit. It differs from Reach only on the Earth, where the centre
// of the ball lies under that of the cap.
func (s *Space) Radius(distance float64) float64 {
	if s.unit == metres {
		return capRadius(math.Sqrt(distance) / s.frame.scale)
	}
	return s.report(distance)
}
