package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/internal/bench"
)

// model gives the seconds of a cycle as a sum of terms, each a count times a cost.
type model struct {
	cached float64 // how many goroutines fit in the caches
	serial float64 // the share of a wake that more cores do not shorten
	costs  []float64
}

func termNames() []string {
	return []string{"wake", "miss", "coordinate", "limiter", "message"}
}

// terms returns how much of each cost a cycle pays, with its work shared among the cores.
func (m model) terms(r bench.Result) []float64 {
	goroutines, cores := float64(r.Goroutines), float64(min(r.Cores, max(r.N/clock.LeastShare, 1)))
	messages := 0.0
	if r.Wiring == "mesh" {
		messages = float64(r.Comparisons)
	}
	return []float64{
		goroutines * (m.serial + (1-m.serial)/cores),
		max(goroutines-m.cached, 0) / cores,
		float64(r.N) * float64(r.Dim) / cores,
		float64(r.Comparisons) / cores,
		messages / cores,
	}
}

func (m model) predict(r bench.Result) float64 { return floats.Dot(m.costs, m.terms(r)) }

// fit returns the model with the least squared relative error. The two constants that
// are not linear come from a grid.
func fit(results []bench.Result) (best model) {
	least := math.Inf(1)
	for cached := 500.0; cached <= 128_000; cached *= 2 {
		for serial := range 21 {
			m := model{cached: cached, serial: float64(serial) / 20}
			m.solve(results)
			sum := 0.0
			for _, r := range results {
				sum += math.Pow(m.predict(r)/r.Median-1, 2)
			}
			if sum < least {
				best, least = m, sum
			}
		}
	}
	return best
}

// solve sets the costs by least squares. A cost that comes out negative, or that the
// results cannot tell from the others, is left at 0.
func (m *model) solve(results []bench.Result) {
	m.costs = make([]float64, len(termNames()))
	var used []int
	for term := range m.costs {
		if costs, ok := m.leastSquares(results, append(used, term)); ok && slices.Min(costs) > 0 {
			used = append(used, term)
			for k, term := range used {
				m.costs[term] = costs[k]
			}
		}
	}
}

func (m model) leastSquares(results []bench.Result, terms []int) (costs []float64, ok bool) {
	if len(terms) > len(results) {
		return nil, false
	}
	a := mat.NewDense(len(results), len(terms), nil)
	for i, r := range results {
		all := m.terms(r)
		for k, term := range terms {
			a.Set(i, k, all[term]/r.Median)
		}
	}
	var x mat.VecDense
	err := x.SolveVec(a, mat.NewVecDense(len(results), slices.Repeat([]float64{1}, len(results))))
	return x.RawVector().Data, err == nil
}
