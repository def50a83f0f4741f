package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// NewMesh returns the paper's RANKNET, literally: each of its n neurons sends a
// message to every one, so a cycle has n² of them.
func NewMesh(hands *clock.Hands, n int, top neuron.Axon) *Middle {
	l := newLevel(clock.NewMeeting[[]float64](hands, n), n)
	inboxes := make([]chan neuron.Message, n)
	for i := range l.neurons {
		inboxes[i] = make(chan neuron.Message, n)
		m := &l.neurons[i]
		m.Place, m.Axon = i, top
		m.Peers = &neuron.Mesh{Place: i, Inboxes: inboxes, Heard: make([]float64, n)}
	}
	return &Middle{levels: []*level{l}, groupSize: n, isMesh: true}
}
