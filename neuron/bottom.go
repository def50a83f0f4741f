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
	Point   Point
	Weights []float64 // the point, in the form that Sense measures; nil if the neuron is dead
	Sense   *Sense    // says what distance means
	Axon    Axon      // to the middle neuron above
	Faults  *clock.Faults
	Last    float64 // its last report, which a defect may repeat
}

// Run is the neuron's life. Each tick carries W.
func (b *Bottom) Run(ticks clock.Ticks) {
	for tick := range ticks {
		distance, err := b.measure(tick.Cycle, tick.Values)
		if err == nil {
			err = b.Axon.Fire(Signal{&b.Point, distance})
		}
		if err != nil {
			b.Faults.Record(b.Point.Index, fmt.Errorf("row %d: %w", b.Point.Index+1, err))
		}
	}
}

// Dead is the report of a dead neuron, which cannot win.
func Dead() float64 { return math.Inf(-1) }

// measure is Step 2 of the paper's algorithm: d = dist(W, P).
func (b *Bottom) measure(cycle int, ws []float64) (distance float64, err error) {
	defer guard.Recover(&err) // the divergence, or a defect, may be a caller's
	p, dim := &b.Point, len(b.Weights)
	if b.Weights == nil {
		return Dead(), nil
	}
	distance, p.Nearest = b.Sense.Space.Distance(ws[:dim], b.Weights), 0
	for k := 1; k*dim < len(ws); k++ { // of several centres, it reports the nearest
		if d := b.Sense.Space.Distance(ws[k*dim:][:dim], b.Weights); d < distance {
			distance, p.Nearest = d, k
		}
	}
	if len(b.Sense.Defects) > 0 {
		distance = b.Sense.Spoil(cycle, p.Index, ws[p.Nearest*dim:][:dim], distance, &b.Last)
	}
	if math.IsNaN(distance) {
		return 0, geom.ErrNotANumber
	}
	return distance, nil
}
