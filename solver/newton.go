package solver

import (
	"slices"

	"gonum.org/v1/gonum/floats"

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

func newNewtonFit(space *metric.Space, points contacts, first int) *newtonFit {
	f := &newtonFit{ids: []int{first}, weights: []float64{1}, stale: true}
	for _, vector := range []*[]float64{&f.at, &f.offset, &f.turn, &f.next, &f.nextTurn, &f.direction, &f.scratch} {
		*vector = make([]float64, space.Dim())
	}
	f.local = localMap{space: space, points: points, point: f.model.init(space.Dim())}
	points.Contact(f.at, first, nil)
	space.Constrain(f.at)
	f.bound = f.local.measure(f.at, first)
	return f
}

func (f *newtonFit) batch() int                  { return 4 + min(len(f.at)/8, 12) }
func (f *newtonFit) center() []float64           { return f.at }
func (f *newtonFit) lowerBound() float64         { return f.bound }
func (f *newtonFit) support() ([]int, []float64) { return f.ids, f.weights }

func (f *newtonFit) improve(candidates []metric.Far) (violation float64, err error) {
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

// extendMap adds the candidates that are new, and returns how far outside the worst point is.
func (f *newtonFit) extendMap(candidates []metric.Far) (violation float64, err error) {
	for _, candidate := range candidates {
		if id := candidate.Index; !slices.Contains(f.local.ids, id) {
			if err := f.local.add(id, f.local.measure(f.local.anchor, id)); err != nil {
				return 0, err
			}
			f.shares = append(f.shares, 0)
		}
	}
	f.distances = resized(f.distances, len(f.shares))
	f.local.estimate(f.distances, f.at, f.turn)
	return slices.Max(f.distances) - f.bound, nil
}

// redrawMap measures the support and the candidates by the safe forms. Unless all
// are inside, it draws them on a new map at the centre.
func (f *newtonFit) redrawMap(candidates []metric.Far) (violation float64, err error) {
	f.remeasure()
	ids := slices.Clone(f.ids)
	for _, candidate := range candidates {
		if id := candidate.Index; !slices.Contains(f.ids, id) {
			ids, f.distances = append(ids, id), append(f.distances, f.local.measure(f.at, id))
		}
	}
	largest := slices.Max(f.distances)
	if err := checkDistance(largest); err != nil || largest-f.bound <= f.bound*newtonSlack {
		return 0, err
	}
	// The last model's solution is where the next one starts.
	warm := map[int]float64{}
	for m, k := range f.model.ids {
		warm[f.local.ids[k]] = f.model.weights[m]
	}
	if err := f.local.redraw(f.at, largest); err != nil {
		return 0, err
	}
	f.model.empty()
	for k, id := range ids {
		if err := f.local.add(id, f.distances[k]); err != nil {
			return 0, err
		}
		if warm[id] > 0 && k < len(f.ids) {
			f.model.enter(k, f.local.image(k), f.distances[k]/largest, warm[id])
		}
	}
	if len(f.model.ids) == 0 {
		f.model.enter(0, f.local.image(0), f.distances[0]/largest, 1)
	}
	floats.Scale(1/floats.Sum(f.model.weights), f.model.weights)
	f.shares = append(append(f.shares[:0], f.weights...), make([]float64, len(ids)-len(f.ids))...)
	clear(f.offset)
	clear(f.turn)
	f.stale = false
	return largest - f.bound, nil
}
