package solver

import (
	"math"
	"slices"

	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/neuron"
)

// raiseBound takes a winner into the lower bound of one ball.
func (m *Monitor) raiseBound(winner *neuron.Point) (err error) {
	// A drift changes no distance between points, so its rounding is kept out of the bound.
	point := m.world.beforeDrift(winner)
	var bound float64
	var center []float64
	if m.corrective != nil {
		bound, center = m.corrective.fit.lowerBound(), m.corrective.fit.center()
	} else {
		bound = m.spread.add(m.world.space, point)
		center, err = m.spread.mean, checkDistance(bound)
	}
	if m.cycles == 0 {
		m.onlyWinner = slices.Clone(point)
	}
	if !slices.Equal(point, m.onlyWinner) {
		m.onlyWinner = nil
	} else if !lacksBin(center, point) {
		bound = 0 // one point has no spread, but for rounding
	}
	m.lowerBound = max(m.lowerBound, bound)
	return err
}

// winnersSpread is the winners' weighted mean distance from their own weighted mean.
// No ball that holds them is smaller, whichever points won and whatever W did.
//
// Their mean follows them at a rate of its own. At W's, which may fall too fast, early
// winners would never fade, and the bound would stall although W converged.
type winnersSpread struct {
	mean, next []float64
	spread     float64
	winners    int
}

// add takes in a winner, and returns the working bound.
func (b *winnersSpread) add(space *metric.Space, point []float64) float64 {
	if b.winners == 0 {
		b.mean, b.next = slices.Clone(point), make([]float64, len(point))
		space.Constrain(b.mean)
		b.spread = space.Distance(b.mean, point)
	} else {
		rate := learn.Harmonic{}.At(b.winners)
		space.Toward(b.next, b.mean, point, rate)
		b.spread = (1-rate)*(b.spread+space.Distance(b.next, b.mean)) + rate*space.Distance(b.next, point)
		b.mean, b.next = b.next, b.mean
	}
	b.winners++
	return b.spread
}

// lacksBin reports whether a centre has to leave empty a bin that a histogram fills.
func lacksBin(center, point []float64) bool {
	for j, x := range point {
		if x != 0 && center[j] == 0 {
			return true
		}
	}
	return false
}

// separation returns a working lower bound for k balls. Of any k+1 points two share a
// ball, so the closest pair gives one; it takes them farthest first, to keep them apart.
func (w *world) separation(k int) float64 {
	if k >= len(w.living) || !w.space.Interior() {
		return 0 // a bin that the whole set must leave empty, a pair need not
	}
	var chosen [][]float64
	var center []float64
	bound, middle := math.Inf(1), make([]float64, w.space.Dim())
	least, distances := slices.Repeat([]float64{math.Inf(1)}, len(w.living)), make([]float64, len(w.living))
	for next := w.space.RemotePoint(); len(chosen) <= k; next = firstLargest(least) {
		point, _ := w.point(w.living[next])
		for _, other := range chosen {
			w.space.Toward(middle, point, other, 0.5)
			bound = min(bound, w.space.Distance(middle, point)/2+w.space.Distance(middle, other)/2)
		}
		chosen, center = append(chosen, point), w.prepared.Center(center, point)
		w.prepared.Farthest(distances, center)
		for i, distance := range distances {
			least[i] = min(least[i], distance)
		}
	}
	if !(bound <= math.MaxFloat64) {
		return 0
	}
	return bound
}
