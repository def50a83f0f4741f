package solver

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/metric"
)

// median finds the Fermat-Weber point, by Weiszfeld's iteration with two changes.
// The nearest point's distance is kept exact, not replaced by a quadratic, so the
// iteration lands on a data point when that is the answer. And after each step it
// searches along the last two, which crosses the flat valley of nearly collinear points.
type median struct {
	space  *metric.Space
	points metric.Points // working, so that the nearest to the iterate is at the origin
	at     []float64
	// An entry for each point:
	atOrigin         []bool
	squares, scratch []float64
}

// Convergence takes some ten iterations; this many means that only rounding is left.
const maxMedianIterations = 2000

func newMedian(space *metric.Space, start []float64) *median {
	count := space.Len()
	return &median{space, space.Working(), start, make([]bool, count), make([]float64, count), make([]float64, count)}
}

func (m *median) find(ctx context.Context) error {
	before, previous := slices.Clone(m.at), slices.Clone(m.at)
	for range maxMedianIterations {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.measure(m.at)
		if nearest := floats.MinIdx(m.squares); !m.atOrigin[nearest] {
			floats.Sub(previous, m.points.At(nearest))
			floats.SubTo(before, m.at, m.points.At(nearest))
			m.moveOrigin(nearest)
			// If that point is only just the answer, the iteration would only creep toward it.
			if clear(m.at); !m.step() {
				clear(m.at)
				return nil
			}
			copy(m.at, before)
		}
		if copy(before, m.at); !m.step() {
			return nil
		}
		m.slide(floats.SubTo(previous, m.at, previous))
		before, previous = previous, before
	}
	return nil
}

func (m *median) measure(from []float64) { m.space.Farthest(m.squares, from, m.points) }

// moveOrigin also means that far outliers cost the answer no digits.
func (m *median) moveOrigin(i int) {
	m.space = m.space.WithOrigin(i)
	m.points = m.space.Working()
	m.measure(m.points.At(i))
	for k, square := range m.squares {
		m.atOrigin[k] = square == 0
	}
}

// step makes one iteration, and reports whether it moved by more than rounding.
func (m *median) step() (moved bool) {
	m.measure(m.at)
	weights, stiffness, holding := m.scratch, 0.0, 0.0
	for i, square := range m.squares {
		if weights[i] = 0; square == 0 || m.atOrigin[i] {
			holding++
			continue
		}
		weights[i] = 1 / math.Sqrt(square)
		stiffness += weights[i]
	}
	before := slices.Clone(m.at)
	combine(m.at, m.points.Coords(), weights)
	if pull := floats.Norm(m.at, 2); pull > holding {
		floats.Scale((1-holding/pull)/stiffness, m.at)
	} else {
		clear(m.at)
	}
	// A step times the stiffness is the sum of the unit pulls that are out of balance.
	return floats.Distance(m.at, before, 2)*stiffness > 1e-14*float64(len(weights))
}

// slide moves along a direction for as long as the sum of the distances falls.
func (m *median) slide(direction []float64) {
	kernel.Dots(m.scratch, m.points.Coords(), direction)
	low, lowSlope := 0.0, m.slope(direction, 0)
	if !(lowSlope < 0) {
		return
	}
	high, highSlope := 1.0, m.slope(direction, 1)
	for ; highSlope < 0; highSlope = m.slope(direction, high) {
		low, lowSlope, high = high, highSlope, 4*high
	}
	// Aim a little short of the root, since only a point before it is sure to be lower.
	for range 4 {
		t := low + 0.98*(high-low)*lowSlope/(lowSlope-highSlope)
		slope := m.slope(direction, t)
		if slope > 0 {
			high, highSlope, lowSlope = t, slope, lowSlope/2
			continue
		}
		closeEnough := slope > lowSlope/8
		if low, lowSlope = t, slope; closeEnough {
			break
		}
	}
	addScaled(m.at, low, direction)
}

// slope returns the derivative of the sum of the distances along a direction, t steps
// out. The scratch must hold each point's product with the direction.
func (m *median) slope(direction []float64, t float64) (slope float64) {
	there := floats.AddScaledTo(make([]float64, len(m.at)), m.at, t, direction)
	m.measure(there)
	along, length := dot(there, direction), floats.Norm(direction, 2)
	for i, square := range m.squares {
		if square > 0 {
			slope += (along - m.scratch[i]) / math.Sqrt(square)
		} else {
			slope += length
		}
	}
	return slope
}
