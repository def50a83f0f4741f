package solver

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// solveModel sets aim to the best weights of the map's Euclidean model, whose
// heights are such that its prices at the centre are the true distances.
func (f *newtonFit) solveModel() {
	f.heights = resized(f.heights, len(f.distances))
	dots(f.heights, f.local.images, f.local.project(f.scratch, f.offset))
	for k, distance := range f.distances {
		f.heights[k] = distance/f.local.unit + 2*f.heights[k]
	}
	f.model.setHeights(f.heights)
	for sweep, violation := 0, 1.0; sweep < maxSweeps && violation > 0; sweep++ {
		violation = 0
		for k, height := range f.heights {
			violation += f.model.offer(k, f.local.image(k), height)
		}
		f.model.levelPrices()
	}
	f.aim = resized(f.aim, len(f.distances))
	clear(f.aim)
	total := floats.Sum(f.model.weights)
	for m, k := range f.model.ids {
		f.aim[k] += f.model.weights[m] / total
	}
}

// advance moves the weights toward the aim, and the centre with them, halving the
// step while it overshoots. It watches the bound's slope, which stays accurate long
// after the bound's own changes are lost to rounding.
func (f *newtonFit) advance() {
	space, anchor := f.local.space, f.local.anchor
	slope := 0.0
	for k, distance := range f.distances {
		slope += (f.aim[k] - f.shares[k]) * (distance - f.bound)
	}
	combine(f.direction, f.local.offsets, f.aim)
	floats.Sub(f.direction, f.offset)
	image := f.local.project(f.scratch, f.direction)
	predicted, noise := 2*dot(image, image)*f.local.unit, f.bound*0x1p-56
	f.stale = true
	for length := 1.0; length > 0; length /= 2 {
		space.Shift(f.next, anchor, floats.AddScaledTo(f.scratch, f.offset, length, f.direction))
		space.Conjugate(f.nextTurn, anchor, f.next)
		// The slope at the new centre is the old one less this.
		bend := dot(f.direction, floats.SubTo(f.scratch, f.nextTurn, f.turn))
		// The bound rises by length·slope less this, which a slope that levels off would hide.
		loss := space.Distance(f.at, f.next)
		if !(bend <= 1.5*max(slope, 0)+noise && loss <= 0.9*length*max(slope, 0)+1e-6*f.bound) {
			continue
		}
		for k, aim := range f.aim {
			f.shares[k] = (1-length)*f.shares[k] + length*aim
		}
		addScaled(f.offset, length, f.direction)
		f.at, f.next, f.turn, f.nextTurn = f.next, f.at, f.nextTurn, f.turn
		f.stale = length < 1 || math.Abs(bend-predicted) > mapTolerance*predicted+f.bound*0x1p-90
		return
	}
}

// stepToward is the slow, sure step (Frank and Wolfe's): it moves the centre along the
// geodesic toward one point, as far as raises the bound. It needs no model, and it
// can give either end a weight as small as a float holds.
func (f *newtonFit) stepToward(id int) {
	space, point := f.local.space, f.direction
	f.remeasure()
	f.local.points.Contact(point, id, nil)
	rising := func() bool { return space.Distance(f.next, point) > f.bound+space.Distance(f.next, f.at) }
	// Step from the end that the answer is nearer to, by a share of 2^-exponent.
	near, far := f.at, point
	space.Toward(f.next, near, far, 0.5)
	fromPoint := rising()
	if fromPoint {
		near, far = f.scratch, f.at
		copy(near, point)
		space.Constrain(near)
	}
	short, long := 1060.0, 1.0
	for range 60 {
		exponent := (short + long) / 2
		if space.Toward(f.next, near, far, math.Exp2(-exponent)); rising() != fromPoint {
			short = exponent
		} else {
			long = exponent
		}
	}
	space.Toward(f.next, near, far, math.Exp2(-short))
	kept, given := 1-math.Exp2(-short), math.Exp2(-short)
	if fromPoint {
		kept, given = given, kept
	}
	floats.Scale(kept, f.weights)
	if k := slices.Index(f.ids, id); k >= 0 {
		f.weights[k] += given
	} else {
		f.ids, f.weights = append(f.ids, id), append(f.weights, given)
	}
	f.at, f.next, f.stale = f.next, f.at, true
	f.remeasure()
}

func (f *newtonFit) roundingError() (roundingError float64) {
	for _, id := range f.local.ids {
		f.local.points.Contact(f.direction, id, nil)
		roundingError = max(roundingError, f.local.space.RoundingError(f.at, f.direction))
	}
	return roundingError
}
