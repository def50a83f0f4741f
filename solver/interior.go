package solver

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/dense"
	"github.com/netsim/netsim/internal/metric"
)

// interior finds the smallest Euclidean ball by Mehrotra's interior-point method (1992).
// Every point has a positive weight and a positive slack, which is how far inside the
// ball it is, and each step shrinks all their products together. A step factorises a
// matrix of order d+1, but some twenty are enough however many points are in the support.
//
// A point z is held as the row (z, 1), and the ball as (2c, r² - |c|²). The slack
// r² - |z - c|² is then row·ball - |z|², which is linear.
type interior struct {
	origin    []float64
	rows      []float64
	ball      []float64
	curvature []float64 // of r² in each number of the ball
	matrix    *dense.Symmetric
	move      []float64 // the step of the ball

	// An entry for each point:
	weights, slacks       []float64
	weightStep, slackStep []float64
	ratios                []float64 // weight over slack
	targets               []float64 // the weight to aim at, if the slack stayed as it is
}

const (
	// tieBreak is the most that is added to a slack at random, as a share of r². Points
	// that tie would all keep some weight, and this chooses at most d+1 of them.
	tieBreak = 1e-13
	// negligibleWeight, in all, may be left on the points outside the support.
	negligibleWeight = 1e-13
	// Hard problems take forty steps; this many means that rounding has spoilt them.
	mostInteriorSteps = 100
)

// start gives the points equal weights. The origin should be near their centre.
func (p *interior) start(space *metric.Space, ids []int, origin []float64) {
	dim, count := space.Dim(), len(ids)
	if p.matrix == nil {
		p.matrix, p.curvature = dense.NewSymmetric(dim+1), append(slices.Repeat([]float64{0.5}, dim), 0)
	}
	p.origin, p.ball, p.move = origin, make([]float64, dim+1), make([]float64, dim+1)
	p.rows = slices.Grow(p.rows[:0], count*(dim+1))[:count*(dim+1)]
	for _, vector := range []*[]float64{&p.weights, &p.slacks, &p.weightStep, &p.slackStep, &p.ratios, &p.targets} {
		*vector = make([]float64, count)
	}
	for k, id := range ids {
		row := p.rows[k*(dim+1):][:dim+1]
		space.Point(row[:dim], id)
		addScaled(row, -1, origin)
		p.weights[k], p.slacks[k], row[dim] = 1/float64(count), dot(row[:dim], row[:dim]), 1
	}
	largest, random := slices.Max(p.slacks), rand.New(rand.NewPCG(1, 2))
	p.ball[dim] = largest*(1+tieBreak) + (largest - slices.Min(p.slacks))
	for k, square := range p.slacks {
		p.slacks[k] = p.ball[dim] - square + largest*tieBreak*random.Float64()
	}
}

// solve steps until the support is plain, and reports whether that happened. progress may be nil.
func (p *interior) solve(ctx context.Context, progress func(gap float64)) (solved bool, err error) {
	for range mostInteriorSteps {
		for k, weight := range p.weights {
			p.ratios[k] = weight / p.slacks[k]
		}
		if err := p.matrix.SetGram(ctx, p.curvature, p.rows, p.ratios); err != nil {
			return false, err
		}
		if err := p.matrix.Factor(ctx); err != nil {
			return false, err
		}
		// The predictor aims all the products at 0. The weights that it keeps are the support.
		clear(p.targets)
		p.aim()
		kept, dropped := 0, 0.0
		for k, weight := range p.weights {
			if p.keeps(k) {
				kept++
			} else {
				dropped += weight
			}
		}
		gap, square := dot(p.weights, p.slacks), p.square()
		if dropped < negligibleWeight && kept <= len(p.ball) && gap < tieBreak*square {
			return true, nil
		}
		if progress != nil {
			progress(gap / square)
		}
		p.correct(gap)
	}
	return false, nil
}

// square returns the squared radius.
func (p *interior) square() float64 {
	twice := p.ball[:len(p.origin)]
	return p.ball[len(twice)] + dot(twice, twice)/4
}

// result returns the ball's centre and its squared radius.
func (p *interior) result() (center []float64, square float64) {
	center = slices.Clone(p.origin)
	addScaled(center, 0.5, p.ball[:len(center)])
	return center, p.square()
}

// support returns those of the points' ids that keep their weights, and the weights.
func (p *interior) support(ids []int) (kept []int, weights []float64) {
	for k, id := range ids {
		if p.keeps(k) {
			kept, weights = append(kept, id), append(weights, p.weights[k])
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return kept, weights
}

// keeps reports whether the predictor leaves point k most of its weight.
func (p *interior) keeps(k int) bool { return p.weightStep[k] > -p.weights[k]/2 }
