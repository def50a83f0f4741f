package solver

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// newtonFit is the fit for a Bregman divergence. Near the centre any divergence is a
// squared distance on the right map, so each step of Newton's method solves that
// Euclidean model with a basis, and then searches along the geodesic. A map is
// kept for as long as its steps come out as it predicts.
type newtonFit struct {
	at      []float64
	bound   float64
	ids     []int // the support
	weights []float64

	local     localMap
	stale     bool      // the map must be redrawn before the next step
	model     basis     // its ids are places on the map
	shares    []float64 // the weight of each point on the map
	distances []float64 // of each, from the centre
	// The centre's steps from the anchor: geodesic, and conjugate.
	offset, turn []float64

	last struct{ bound, violation float64 } // before the last step
	idle int                                // steps in a row that gained little

	certificate metric.Certificate

	heights, aim                       []float64
	next, nextTurn, direction, scratch []float64
}

const (
	// newtonSlack is a few times the error of the safe forms.
	newtonSlack = 1e-13
	// A step on a map that misjudges curvature by this share still gains two bits,
	// for far less than a new map costs.
	mapTolerance = 0.25
	// Sweeps of the candidates level a model in a handful; only rounding reaches this many.
	maxSweeps = 64
)

func newNewtonFit(space *metric.Space, points metric.Contacts, first int) *newtonFit {
	f := &newtonFit{}
	for _, vector := range []*[]float64{&f.at, &f.offset, &f.turn, &f.next, &f.nextTurn, &f.direction, &f.scratch} {
		*vector = make([]float64, space.Dim())
	}
	f.local = localMap{space: space, points: points, point: f.model.init(space.Dim())}
	f.startAt(first)
	return f
}

// startAt makes the fit the ball of one point.
func (f *newtonFit) startAt(id int) {
	f.ids, f.weights, f.stale = append(f.ids[:0], id), append(f.weights[:0], 1), true
	f.local.points.Contact(f.at, id, nil)
	f.local.space.Constrain(f.at)
	f.bound = f.local.measure(f.at, id)
}

func (f *newtonFit) batch() int                  { return 4 + min(len(f.at)/8, 12) }
func (f *newtonFit) center() []float64           { return f.at }
func (f *newtonFit) lowerBound() float64         { return f.bound }
func (f *newtonFit) support() ([]int, []float64) { return f.ids, f.weights }

func (f *newtonFit) improve(candidates []metric.Far) (violation float64, err error) {
	if violation, err = f.newtonStep(candidates); violation == 0 && err == nil {
		return f.recenter(), nil
	}
	if !errors.Is(err, geom.ErrOverflow) {
		return violation, err
	}
	// No map at this centre can show the farthest point. One nearer the answer may.
	f.stale = true
	f.remeasure()
	id, distance := f.ids[floats.MaxIdx(f.distances)], floats.Max(f.distances)
	for _, candidate := range candidates {
		if candidate.Distance > distance {
			id, distance = candidate.Index, candidate.Distance
		}
	}
	if violation = distance - f.bound; math.IsNaN(violation) {
		violation = math.Inf(1)
	}
	if violation/newtonSlack < f.bound {
		return f.recenter(), nil
	}
	if f.stepToward(id); checkDistance(f.bound) != nil {
		f.startAt(id) // a point of little weight is out of range, and may not be at the end
	}
	return violation, checkDistance(f.bound)
}

func (f *newtonFit) newtonStep(candidates []metric.Far) (violation float64, err error) {
	if !f.stale {
		if violation, err = f.extendMap(candidates); err != nil {
			return 0, err
		}
	}
	// The map's distances are estimates, so only a fresh one may say that all is done.
	if f.stale || violation <= f.bound*newtonSlack {
		if violation, err = f.redrawMap(candidates); err != nil || violation == 0 {
			return 0, err
		}
	}
	// Far outside, or after two steps that gained little, the model is not to be trusted.
	if f.idle++; f.bound-f.last.bound > 1e-3*violation || violation < 0.9*f.last.violation || violation < 1e-10*f.bound {
		f.idle = 0
	}
	f.last.bound, f.last.violation = f.bound, violation
	if f.idle >= 2 || f.bound > 0 && violation > 1e3*f.bound {
		f.idle = 0
		f.stepToward(f.local.ids[floats.MaxIdx(f.distances)])
		return violation, checkDistance(f.bound)
	}
	f.solveModel()
	f.advance()
	f.local.estimate(f.distances, f.at, f.turn)
	f.ids, f.weights, f.bound = f.ids[:0], f.weights[:0], 0
	largest := 0.0
	for k, share := range f.shares {
		if share > 0 {
			f.ids, f.weights = append(f.ids, f.local.ids[k]), append(f.weights, share)
			largest = max(largest, f.local.distances[k])
			f.bound += share * f.distances[k]
		}
	}
	if !(largest <= 4*f.bound) { // the estimates have cancelled
		f.stale = true
		f.remeasure()
	}
	return violation, checkDistance(f.bound)
}

// remeasure sets the bound, and the distances of the support alone, by the safe forms.
func (f *newtonFit) remeasure() {
	f.distances = f.distances[:0]
	for _, id := range f.ids {
		f.distances = append(f.distances, f.local.measure(f.at, id))
	}
	f.bound = floats.Dot(f.weights, f.distances) / floats.Sum(f.weights)
}

// recenter moves the centre back to the support's weighted mean, if rounding has parted
// them by enough to make the bound untrue, and returns how far that was.
func (f *newtonFit) recenter() (moved float64) {
	_, mean := f.certificate.LowerBound(f.local.space, f.local.points, f.ids, f.weights)
	if moved = f.local.space.Distance(f.at, mean); !(moved > f.bound*newtonSlack) {
		return 0
	}
	copy(f.at, mean)
	f.stale = true
	f.remeasure()
	return moved
}
