package neuron

import (
	"fmt"
	"math"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
)

// Bottom is a neuron of the bottom layer. It holds one point.
type Bottom struct {
	Weights []float64 // the point, in the form that Sense measures; nil if the neuron is dead
	Sense   *Sense    // says what distance means
	Axon    Axon      // to the middle neuron above
	Last    float64   // its last report, which a defect may repeat
	Faults  *clock.Faults
	Point   Point
}

// Run is the neuron's life. Each tick carries W.
func (b *Bottom) Run(place clock.Place) {
	for tick := range clock.Ticks(place) {
		distance, err := b.measure(tick)
		if err == nil {
			err = b.Axon.Fire(Signal{&b.Point, distance})
		}
		if err != nil {
			b.fail(err)
		}
	}
}

// measure is Step 2 of the paper's algorithm: d = dist(W, P).
func (b *Bottom) measure(tick *clock.Tick) (distance float64, err error) {
	defer guard.Recover(&err) // the divergence, or a defect, may be a caller's
	if w := tick.Values; len(w) == len(b.Weights) && b.Sense.Defects == nil {
		distance = b.Sense.Space.Distance(w, b.Weights)
	} else {
		distance = b.experiment(tick)
	}
	if math.IsNaN(distance) {
		return 0, geom.ErrNotANumber
	}
	return distance, nil
}

// experiment is measure for a neuron that is dead, has defects, or hears several Ws.
func (b *Bottom) experiment(tick *clock.Tick) float64 {
	dim := len(b.Weights)
	if dim == 0 {
		return Dead()
	}
	nearest, distance := 0, 0.0
	for k := range len(tick.Values) / dim {
		if d := b.Sense.Space.Distance(tick.Values[k*dim:][:dim], b.Weights); k == 0 || d < distance {
			nearest, distance = k, d
		}
	}
	if b.Point.Nearest = nearest; len(b.Sense.Defects) == 0 {
		return distance
	}
	return b.Sense.Spoil(tick.Cycle, b.Point.Index, tick.Values[nearest*dim:][:dim], distance, &b.Last)
}

// Dead is the report of a dead neuron, which cannot win.
func Dead() float64 { return math.Inf(-1) }

func (b *Bottom) fail(err error) {
	b.Faults.Record(b.Point.Index, fmt.Errorf("row %d: %w", b.Point.Index+1, err))
}
