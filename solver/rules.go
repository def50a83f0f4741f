package solver

import (
	"context"
	"slices"

	"github.com/netsim/netsim/geom"
)

// updateRule moves W in answer to each cycle's winner.
type updateRule interface {
	// update sets next to the new W after cycle t, counting from 0.
	update(next, w []float64, t, winner int, point []float64) (outcome, error)
}

type outcome struct {
	rate       float64
	lowerBound float64 // on the working radius
	settled    bool    // the winner was nothing new
}

// paperRule is Datta and Parui's update.
//
// The lower bound is the winners' weighted mean distance from their own weighted
// mean. W is not that mean, because it keeps a trace of its start; the shadow starts
// at the first winner and makes the same moves, so it is.
type paperRule struct {
	space        *geom.Space
	rate         Rate
	shadow, next []float64
	bound        float64
}

func (r *paperRule) update(next, w []float64, t, _ int, point []float64) (outcome, error) {
	rate := r.rate.At(t)
	// Eq. (4): W(t+1) = W(t) + α(t)·(P - W(t)), along the geodesic of the space.
	r.space.Toward(next, w, point, rate)

	if t == 0 {
		r.shadow, r.next = slices.Clone(point), make([]float64, len(point))
		r.space.Settle(r.shadow)
		r.bound = r.space.Distance(r.shadow, point)
	} else {
		r.space.Toward(r.next, r.shadow, point, rate)
		r.bound = (1-rate)*(r.bound+r.space.Distance(r.next, r.shadow)) + rate*r.space.Distance(r.next, point)
		r.shadow, r.next = r.next, r.shadow
	}
	return outcome{rate: rate, lowerBound: r.bound}, checkDistance(r.bound)
}

// correctiveRule jumps to the exact centre of the winners so far, with the fit that
// Exact uses. It sees no point that has not won.
type correctiveRule struct {
	space   *geom.Space
	winners []int
	points  [][]float64
	fit     fit
	ranked  []geom.Far
}

// Contact gives the fit the point of the k-th winner.
func (r *correctiveRule) Contact(dst []float64, k int, _ []float64) { copy(dst, r.points[k]) }

func (r *correctiveRule) update(next, w []float64, t, winner int, point []float64) (outcome, error) {
	if !slices.Contains(r.winners, winner) {
		r.winners, r.points = append(r.winners, winner), append(r.points, point)
		if t == 0 {
			r.fit = newFit(r.space, r, 0)
		}
		// A neuron always completes its phase, so this is not cancelled.
		if _, err := converge(context.Background(), r.fit, 0, r.farthest); err != nil {
			return outcome{}, err
		}
	}
	copy(next, r.fit.center())
	return outcome{lowerBound: r.fit.lowerBound(), settled: t > 0 && slices.Equal(next, w)}, nil
}

// farthest returns every winner above the floor: they are too few to be worth choosing among.
func (r *correctiveRule) farthest(_ int, floor float64) ([]geom.Far, error) {
	r.ranked = r.ranked[:0]
	for k, point := range slices.Backward(r.points) {
		if distance := r.space.Distance(r.fit.center(), point); !(distance <= floor) {
			r.ranked = append(r.ranked, geom.Far{Index: k, Distance: distance})
		}
	}
	return r.ranked, nil
}
