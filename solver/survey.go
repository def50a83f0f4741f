package solver

import (
	"fmt"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/neuron"
)

// survey is each point's working distance from the nearest of some centres.
type survey struct {
	distances []float64 // a dead point's is neuron.Dead
	nearest   []int
	farthest  int       // the first of them
	other     []float64 // from one more centre
}

// measure fills a survey from prepared centres.
func (w *world) measure(s *survey, centers []float64) error {
	n, count, width := w.points.Len(), len(w.living), len(w.prepared.Point(0))
	if len(s.distances) != n {
		*s = survey{distances: make([]float64, n), nearest: make([]int, n)}
	}
	s.farthest = w.prepared.Farthest(s.distances[:count], centers[:width])
	if len(centers) > width || s.other != nil { // or there were several, and nearest must be cleared
		w.keepNearest(s, centers, width)
	}
	if len(w.dead) > 0 {
		for k, i := range slices.Backward(w.living) {
			s.distances[i], s.nearest[i] = s.distances[k], s.nearest[k]
		}
		for _, i := range w.dead {
			s.distances[i], s.nearest[i] = neuron.Dead(), 0
		}
		s.farthest = w.living[s.farthest]
	}
	if math.IsNaN(s.distances[s.farthest]) {
		return fmt.Errorf("row %d: %w", s.farthest+1, geom.ErrNotANumber)
	}
	return nil
}

func (w *world) keepNearest(s *survey, centers []float64, width int) {
	clear(s.nearest)
	s.other = resized(s.other, len(w.living))
	for k := 1; k*width < len(centers); k++ {
		w.prepared.Farthest(s.other, centers[k*width:][:width])
		for i, distance := range s.other {
			if distance < s.distances[i] {
				s.distances[i], s.nearest[i] = distance, k
			}
		}
	}
	s.farthest = firstLargest(s.distances[:len(w.living)])
}

// firstLargest returns the first of the largest values, or of those that are NaN.
func firstLargest(values []float64) (first int) {
	for i, value := range values {
		if math.IsNaN(value) {
			return i
		}
		if value > values[first] {
			first = i
		}
	}
	return first
}

// trueDistance returns that of point i from the nearest W, in the caller's unit.
func (m *Monitor) trueDistance(i int) float64 {
	distance := m.world.InUnits(m.center(m.truth.nearest[i]), m.truth.distances[i])
	if !m.nearestMayDiffer() {
		return distance
	}
	_, point := m.world.point(i)
	for k := range len(m.present) / len(point) {
		distance = min(distance, m.world.InUnits(m.center(k), m.world.Distance(m.present[k*len(point):][:len(point)], point)))
	}
	return distance
}

// nearestMayDiffer reports whether the W that a neuron finds nearest may not be. The Ws
// of a sphere lie at different depths, so the shortest chord need not be the least angle.
func (m *Monitor) nearestMayDiffer() bool {
	return len(m.tops) > 1 && geom.TraitsOf(m.settings.Divergence).Spherical()
}

// farthest returns the true radius of this cycle's centers, in the caller's unit.
func (m *Monitor) farthest() float64 {
	radius := m.trueDistance(m.truth.farthest)
	if !m.nearestMayDiffer() {
		return radius
	}
	within := resized(m.truth.other, max(m.placed, 1)) // for each W, a chord known to be within the radius
	clear(within)
	for i, chord := range m.truth.distances {
		switch k := m.truth.nearest[i]; {
		case chord <= within[k]:
		case m.world.InUnits(m.center(k), chord) <= radius:
			within[k] = chord
		default:
			radius = max(radius, m.trueDistance(i))
		}
	}
	return radius
}
