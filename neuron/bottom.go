package neuron

import (
	"fmt"
	"math"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
)

// Bottom is a neuron of the bottom layer. It holds one point.
type Bottom struct {
	Point  Point
	Space  *geom.Space             // says what distance means
	Clock  clock.Member[[]float64] // each tick carries W
	Axon   Axon                    // to the middle neuron above
	Faults *clock.Faults
}

// Run is the neuron's life. It returns when the clock's channel is closed.
func (b *Bottom) Run() {
	for w := range b.Clock.Ticks() {
		distance, err := b.measure(w)
		if err != nil {
			b.Faults.Record(b.Point.Index, fmt.Errorf("row %d: %w", b.Point.Index+1, err))
		}
		// Even after a fault, so that every phase ends the same way.
		b.Axon.Fire(Signal{&b.Point, distance})
	}
}

// measure is Step 2 of the paper's algorithm: d = dist(W, P).
func (b *Bottom) measure(w []float64) (distance float64, err error) {
	defer geom.Recover(&err) // the divergence may be a caller's
	distance = b.Space.Distance(w, b.Point.Coords)
	if math.IsNaN(distance) {
		return 0, geom.ErrNotANumber
	}
	return distance, nil
}
