package metric

import (
	"math"
	"slices"

	"github.com/netsim/netsim/internal/kernel"
)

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
	return firstOf(distances, largest)
}

func firstOf(distances []float64, largest float64) int {
	if math.IsNaN(largest) {
		return max(0, slices.IndexFunc(distances, math.IsNaN))
	}
	return kernel.FirstAbove(distances, justBelow(largest))
}

func justBelow(x float64) float64 { return math.Nextafter(x, math.Inf(-1)) }

// between returns the working distance between embedded points, with the same
// rounding as a pass.
func (s *Space) between(center, point []float64) float64 {
	if !s.Flat() {
		return s.curved.distance(center, point)
	}
	return s.frame.squaredDistance(center, point)
}
