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

// Run is the neuron's life. After an error it still goes on to its barrier.
func (b *Bottom) Run(place clock.Place) {
	for err := b.work(place); err != nil; err = b.work(place) {
		b.Faults.Record(b.Point.Index, fmt.Errorf("row %d: %w", b.Point.Index+1, err))
	}
}

// work is Step 2 of the paper's algorithm, d = dist(W, P), for the W of each tick.
func (b *Bottom) work(place clock.Place) (err error) {
	defer guard.Recover(&err) // the divergence, or a defect, may be a caller's
	for tick := range clock.Ticks(place) {
		var distance float64
		if w := tick.Values; len(w) == len(b.Weights) && b.Sense.Defects == nil {
			distance = b.Sense.Space.Distance(w, b.Weights)
		} else {
			distance = b.experiment(tick)
		}
		if math.IsNaN(distance) {
			return geom.ErrNotANumber
		}
		if err := b.Axon.Fire(Signal{&b.Point, distance}); err != nil {
			return err
		}
	}
	return nil
}

// experiment returns the report of a neuron that is dead, has defects, or hears several Ws.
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
