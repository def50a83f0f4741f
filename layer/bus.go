package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// NewBus returns one RANKNET whose n neurons all read one frame of distances. It
// makes the mesh's n² comparisons, with one message to each neuron in place of n.
func NewBus(hands *clock.Hands, n int, top neuron.Axon) *Middle {
	return &Middle{levels: []*level{newBusLevel(hands, n, n, []neuron.Axon{top})}, groupSize: n}
}

// newBusLevel divides its neurons into RANKNETs of groupSize. The winner of group g
// fires axon g.
func newBusLevel(hands *clock.Hands, size, groupSize int, above []neuron.Axon) *level {
	l := newLevel(clock.NewBarrier[[]float64](hands, size), size)
	l.addFrame()
	for g, axon := range above {
		bus := &neuron.Bus{From: g * groupSize, To: min((g+1)*groupSize, size)}
		for i := bus.From; i < bus.To; i++ {
			m := &l.neurons[i]
			m.Place, m.Peers, m.Axon = i-bus.From, bus, axon
		}
	}
	return l
}
