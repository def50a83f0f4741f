package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/neuron"
)

// Bottom is the layer with a neuron for each point.
type Bottom struct {
	*clock.Barrier[[]float64]
	neurons []neuron.Bottom
	w       <-chan []float64
}

// NewBottom wires neuron i to axon i. Each phase begins with a W from the channel.
func NewBottom(hands *clock.Hands, space *geom.Space, w <-chan []float64, above []neuron.Axon, faults *clock.Faults) *Bottom {
	points := space.Working()
	l := &Bottom{
		Barrier: clock.NewBarrier[[]float64](hands, len(above)),
		neurons: make([]neuron.Bottom, len(above)),
		w:       w,
	}
	for i, axon := range above {
		l.neurons[i] = neuron.Bottom{
			Point: neuron.Point{Index: i, Coords: points.At(i)},
			Space: space, Clock: l.Member(i), Axon: axon, Faults: faults,
		}
	}
	return l
}

// Neurons yields each neuron.
func (l *Bottom) Neurons(yield func(Neuron) bool) {
	for i := range l.neurons {
		if !yield(&l.neurons[i]) {
			return
		}
	}
}

// Phase is the distance phase.
func (l *Bottom) Phase() { l.Release(<-l.w) }
