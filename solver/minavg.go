package solver

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
)

// minAverage returns the ball about the centre with the least mean distance.
func minAverage(ctx context.Context, space *geom.Space) (geom.Ball, error) {
	center, err := space.Mean(ctx)
	if err != nil {
		return geom.Ball{}, err
	}
	if _, ok := space.Divergence().(geom.Euclidean); ok {
		m := median{space: space, at: center, point: make([]float64, len(center))}
		if err := m.find(ctx); err != nil {
			return geom.Ball{}, err
		}
		space, center = m.space, m.at
	}
	ball, err := space.Ball(ctx, center, 0, nil)
	if err != nil {
		return geom.Ball{}, err
	}
	point := make([]float64, len(center))
	for i := range space.Len() {
		space.Point(point, i)
		ball.LowerBound += space.Radius(space.Distance(center, point)) / float64(space.Len())
	}
	ball.LowerBound = min(ball.LowerBound, ball.Radius)
	return ball, ctx.Err()
}

// median finds the Fermat-Weber point, by Weiszfeld's iteration with two changes.
// The nearest point's distance is kept exact, not replaced by a quadratic, so the
// iteration lands on a data point when that is the answer. And after each step it
// searches along the last two, which crosses the flat valley of nearly collinear points.
type median struct {
	space *geom.Space
	at    []float64
	point []float64
}

// Convergence takes some ten iterations; this many means that only rounding is left.
const maxMedianIterations = 2000

func (m *median) find(ctx context.Context) error {
	before, previous := slices.Clone(m.at), slices.Clone(m.at)
	origin := -1
	for range maxMedianIterations {
		if err := ctx.Err(); err != nil {
			return err
		}
		if nearest := m.nearest(); nearest != origin {
			// The nearest point becomes the origin, so that far outliers cost no digits.
			m.space.Point(m.point, nearest)
			floats.Sub(previous, m.point)
			floats.SubTo(before, m.at, m.point)
			m.space, origin = m.space.About(nearest), nearest
			// If it is only just the answer, the iteration would only creep toward it.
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

func (m *median) nearest() (nearest int) {
	least := math.Inf(1)
	for i := range m.space.Len() {
		m.space.Point(m.point, i)
		if distance := m.space.Distance(m.at, m.point); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}

// step makes one iteration, and reports whether it moved by more than rounding.
func (m *median) step() (moved bool) {
	before, pull, stiffness, atOrigin := slices.Clone(m.at), make([]float64, len(m.at)), 0.0, 0.0
	for i := range m.space.Len() {
		m.space.Point(m.point, i)
		distance := math.Sqrt(m.space.Distance(m.at, m.point))
		if distance == 0 || dot(m.point, m.point) == 0 {
			atOrigin++
			continue
		}
		addScaled(pull, 1/distance, m.point)
		stiffness += 1 / distance
	}
	if strength := floats.Norm(pull, 2); strength > atOrigin {
		floats.ScaleTo(m.at, (1-atOrigin/strength)/stiffness, pull)
	} else {
		clear(m.at)
	}
	// A step times the stiffness is the sum of the unit pulls that are out of balance.
	return floats.Distance(m.at, before, 2)*stiffness > 1e-14*float64(m.space.Len())
}

// slide moves along a direction for as long as the sum of the distances falls.
func (m *median) slide(direction []float64) {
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

// slope returns the derivative of the sum of the distances along a direction, t steps out.
func (m *median) slope(direction []float64, t float64) (slope float64) {
	there := floats.AddScaledTo(make([]float64, len(m.at)), m.at, t, direction)
	for i := range m.space.Len() {
		m.space.Point(m.point, i)
		addScaled(m.point, -1, there)
		if distance := math.Sqrt(dot(m.point, m.point)); distance > 0 {
			slope -= dot(m.point, direction) / distance
		} else {
			slope += floats.Norm(direction, 2)
		}
	}
	return slope
}
