package solver

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
)

// newtonFit is the fit for a Bregman divergence. Near the centre any divergence is
// a squared distance in the right metric, so each step of Newton's method solves
// that Euclidean model with a basis, and then searches along the geodesic.
type newtonFit struct {
	space  *geom.Space
	points contacts
	// The support, and during a step the candidates too, with a row or entry each.
	ids       []int
	weights   []float64
	aim       []float64 // the model's best weights, where the next model starts
	distances []float64
	offsets   []float64 // from the centre
	flattened []float64 // the offsets in the model's metric

	at    []float64
	bound float64
	model basis

	point, next, turn, direction []float64
}

const (
	// newtonSlack is a few times the error of the safe forms.
	newtonSlack = 1e-13
	// Sweeps of the candidates level a model in a handful; only rounding reaches this many.
	maxSweeps = 64
)

func newNewtonFit(space *geom.Space, points contacts, first int) *newtonFit {
	dim := space.Dim()
	f := &newtonFit{
		space: space, points: points, ids: []int{first}, weights: []float64{1}, aim: []float64{1},
		at: make([]float64, dim), next: make([]float64, dim), turn: make([]float64, dim), direction: make([]float64, dim),
	}
	f.point = f.model.init(dim)
	points.Contact(f.point, first, nil)
	copy(f.at, f.point)
	space.Settle(f.at)
	f.distances = append(f.distances, space.Distance(f.at, f.point))
	f.bound = f.distances[0]
	return f
}

func (f *newtonFit) batch() int                  { return len(f.ids) + 2 + min(len(f.at)/4, 16) }
func (f *newtonFit) center() []float64           { return f.at }
func (f *newtonFit) lowerBound() float64         { return f.bound }
func (f *newtonFit) support() ([]int, []float64) { return f.ids, f.weights }

func (f *newtonFit) improve(candidates []geom.Far) (violation float64, err error) {
	for _, candidate := range candidates {
		if !slices.Contains(f.ids, candidate.Index) {
			f.ids, f.weights, f.aim = append(f.ids, candidate.Index), append(f.weights, 0), append(f.aim, 0)
			f.distances = append(f.distances, f.distanceTo(candidate.Index))
		}
	}
	largest := slices.Max(f.distances)
	if err := checkDistance(largest); err != nil {
		return 0, err
	}
	if violation = largest - f.bound; violation <= f.bound*newtonSlack {
		f.prune()
		return 0, nil
	}
	if err := f.solveModel(largest); err != nil {
		return 0, err
	}
	f.advance()
	f.prune()
	for k, id := range f.ids {
		f.distances[k] = f.distanceTo(id)
	}
	f.bound = floats.Dot(f.weights, f.distances) / floats.Sum(f.weights)
	return violation, checkDistance(f.bound)
}

func checkDistance(distance float64) error {
	switch {
	case math.IsNaN(distance):
		return geom.ErrNotANumber
	case math.IsInf(distance, 0):
		return geom.ErrOverflow
	}
	return nil
}

func (f *newtonFit) distanceTo(id int) float64 {
	f.points.Contact(f.point, id, nil)
	return f.space.Distance(f.at, f.point)
}

// prune forgets the points that have no weight.
func (f *newtonFit) prune() {
	kept := 0
	for k, weight := range f.weights {
		if weight > 0 {
			f.ids[kept], f.weights[kept], f.aim[kept], f.distances[kept] = f.ids[k], weight, f.aim[k], f.distances[k]
			kept++
		}
	}
	f.ids, f.weights, f.aim, f.distances = f.ids[:kept], f.weights[:kept], f.aim[:kept], f.distances[:kept]
}

// solveModel sets aim to the best weights of the Euclidean model at the centre,
// which it scales to make the given distance 1.
func (f *newtonFit) solveModel(unit float64) error {
	metric, err := f.space.Metric(f.at)
	if err != nil {
		return err
	}
	dim := len(f.at)
	f.offsets, f.flattened = resized(f.offsets, len(f.ids)*dim), resized(f.flattened, len(f.ids)*dim)
	f.model.empty()
	for k, id := range f.ids {
		offset, flattened := f.offsets[k*dim:][:dim], f.flattened[k*dim:][:dim]
		f.points.Contact(f.point, id, nil)
		f.space.Offset(offset, f.at, f.point)
		copy(flattened, offset)
		metric(flattened)
		floats.Scale(1/math.Sqrt(unit), flattened)
		if checkDistance(dot(flattened, flattened)) != nil {
			return geom.ErrOverflow
		}
		if f.aim[k] > 0 {
			f.model.enter(k, flattened, f.distances[k]/unit, f.aim[k])
		}
	}
	f.model.restart()
	f.model.unsettled++
	f.model.settle()
	for sweep, violation := 0, 1.0; sweep < maxSweeps && violation > 0; sweep++ {
		violation = 0
		for k, distance := range f.distances {
			violation += f.model.offer(k, f.flattened[k*dim:][:dim], distance/unit)
		}
		f.model.settle()
	}
	clear(f.aim)
	total := floats.Sum(f.model.weights)
	for m, k := range f.model.ids {
		f.aim[k] += f.model.weights[m] / total
	}
	return nil
}

// advance moves the weights toward the aim, and the centre with them, halving the
// step while it overshoots. It watches the bound's slope, which stays accurate long
// after the bound's own changes are lost to rounding.
func (f *newtonFit) advance() {
	slope := 0.0
	for k, distance := range f.distances {
		slope += (f.aim[k] - f.weights[k]) * (distance - f.bound)
	}
	combine(f.direction, f.offsets, f.aim)
	for share := 1.0; share > 0; share /= 2 {
		f.space.Shift(f.next, f.at, floats.ScaleTo(f.next, share, f.direction))
		f.space.Conjugate(f.turn, f.at, f.next)
		// The slope at the new centre is the old one less this.
		bend := dot(f.direction, f.turn)
		if math.IsNaN(f.space.Distance(f.at, f.next)) || !(bend <= 1.5*max(slope, 0)+f.bound*0x1p-56) {
			continue
		}
		for k, aim := range f.aim {
			f.weights[k] = (1-share)*f.weights[k] + share*aim
		}
		f.at, f.next = f.next, f.at
		return
	}
}
