package solver

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/metric"
)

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
	if err := checkDistance(largest); err != nil {
		return 0, err
	}
	if largest-f.bound <= f.bound*newtonSlack {
		return 0, nil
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
