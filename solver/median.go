package solver

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/metric"
)

// median finds the Fermat-Weber point, by Weiszfeld's iteration with two changes.
// The nearest point's distance is kept exact, not replaced by a quadratic, so the
// iteration lands on a data point when that is the answer. And after each step it
// searches along the last two, which crosses the flat valley of nearly collinear points.
type median struct {
	// Its origin follows the nearest point, so far outliers cost the answer no digits.
	*pullMeter
	at []float64
}

const (
	// Convergence takes some ten iterations; this many means that only rounding is left.
	maxMedianIterations = 2000
	// balanced is the force, for each point, that rounding can leave out of balance.
	balanced = 1e-14
	// mostMisses is how many steps in a row may fail to halve that force, in a hurry.
	mostMisses = 6
	// Each sample has this many times the points of the last. It is prime, so that it is
	// seldom in step with a pattern in the rows.
	sampleGrowth = 61
	firstSample  = 128
)

// fermatWeber returns the ball about the point with the least mean Euclidean distance.
// Each of a few ever larger samples gives the next its start.
func fermatWeber(ctx context.Context, space *metric.Space) (geom.Ball, error) {
	stride := 1
	for space.Len()/stride/sampleGrowth >= firstSample {
		stride *= sampleGrowth
	}
	m := median{pullMeter: newPullMeter(space, stride)}
	for m.at = m.mean(); ; m.pullMeter = newPullMeter(m.space, m.stride/sampleGrowth) {
		m.hurry(ctx)
		if m.settle(ctx); m.err != nil {
			return geom.Ball{}, m.err
		}
		if m.stride == 1 {
			break
		}
	}
	ball, err := (*geom.Space)(m.space).Enclose(ctx, m.at, 0)
	// The last pass was within rounding of the answer.
	mean := (m.total.distance + m.total.atOrigin*floats.Norm(m.place, 2)) / float64(m.count)
	ball.LowerBound = min(m.space.ReportedDistance(m.at, mean*mean), ball.Radius)
	return ball, err
}

// hurry bends each step by those before it, which is Broyden's method (1965). That is fast
// where the sum is smooth, but not sure, so it gives up when it stops gaining.
func (m *median) hurry(ctx context.Context) {
	at, least := slices.Clone(m.at), math.Inf(1)
	var steps [][]float64
	for misses := 0; misses < mostMisses && least > balanced; misses++ {
		step := slices.Clone(at)
		if imbalance := m.step(ctx, step); imbalance < least/2 {
			least, misses = imbalance, -1
			copy(m.at, at)
		}
		floats.Sub(step, at)
		for k, earlier := range steps {
			if share := dot(earlier, step) / dot(earlier, earlier); k+1 < len(steps) {
				addScaled(step, share, steps[k+1])
			} else {
				floats.Scale(1/(1-share), step)
			}
		}
		if !(dot(step, step) < float64(4*len(step))) { // it leaves the points behind
			return
		}
		steps = append(steps, step)
		floats.Add(at, step)
	}
}

// settle goes downhill until the pulls balance.
func (m *median) settle(ctx context.Context) {
	before, previous, point := slices.Clone(m.at), slices.Clone(m.at), make([]float64, len(m.at))
	for iteration := 0; iteration < maxMedianIterations && m.err == nil; iteration++ {
		here := m.measure(ctx, m.at)
		hasNearer := here.stiffest > 0
		if hasNearer {
			m.space.Point(point, here.nearest)
			floats.Sub(previous, point)
			floats.Sub(m.at, point)
			m.moveOrigin(here.nearest)
		}
		// If the origin is only just the answer, the iteration would only creep toward it.
		if clear(point); (hasNearer || iteration == 0) && m.step(ctx, point) <= balanced {
			clear(m.at)
			return
		}
		if copy(before, m.at); m.step(ctx, m.at) <= balanced {
			return
		}
		m.slide(ctx, floats.SubTo(previous, m.at, previous))
		before, previous = previous, before
	}
}

// step moves a place by one iteration, and returns the force, for each point, that was out of balance.
func (m *median) step(ctx context.Context, place []float64) (imbalance float64) {
	p := m.measure(ctx, place)
	floats.AddScaledTo(place, p.force, p.stiffness, place)
	if pull, holding := floats.Norm(place, 2), p.atOrigin+p.atPlace; pull > holding {
		floats.Scale((1-holding/pull)/p.stiffness, place)
	} else {
		clear(place)
	}
	return floats.Distance(place, m.place, 2) * p.stiffness / float64(m.count)
}

// slide moves along a direction for as long as the sum of the distances falls.
func (m *median) slide(ctx context.Context, direction []float64) {
	low, lowSlope := 0.0, m.slope(ctx, direction, 0)
	if !(lowSlope < 0) {
		return
	}
	high, highSlope := 1.0, m.slope(ctx, direction, 1)
	for ; highSlope < 0 && m.err == nil; highSlope = m.slope(ctx, direction, high) {
		low, lowSlope, high = high, highSlope, 4*high
	}
	// Aim a little short of the root, since only a point before it is sure to be lower.
	for range 4 {
		t := low + 0.98*(high-low)*lowSlope/(lowSlope-highSlope)
		slope := m.slope(ctx, direction, t)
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
func (m *median) slope(ctx context.Context, direction []float64, t float64) float64 {
	there := slices.Clone(m.at)
	addScaled(there, t, direction)
	p, length := m.measure(ctx, there), floats.Norm(direction, 2)
	fromOrigin := length
	if distance := floats.Norm(there, 2); distance > 0 {
		fromOrigin = dot(there, direction) / distance
	}
	return p.atOrigin*fromOrigin + p.atPlace*length - dot(p.force, direction)
}
