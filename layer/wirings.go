package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// NewMesh returns the paper's RANKNET, literally: each of its n neurons sends a
// message to every one, so a cycle has n² of them.
func NewMesh(n int, top neuron.Axon, faults *clock.Faults) *RankNets {
	l := newLevel(n, faults)
	for i, peers := range meshPeers(n) {
		l.neurons[i].Peers, l.neurons[i].Axon = peers, top
	}
	return &RankNets{levels: []*level{l}, groupSize: n, isMesh: true}
}

func meshPeers(n int) []neuron.Peers {
	peers, inboxes := make([]neuron.Peers, n), make([]chan neuron.Message, n)
	for i := range peers {
		inboxes[i] = make(chan neuron.Message, n)
		peers[i] = &neuron.Mesh{Place: i, Inboxes: inboxes, Heard: make([]float64, n)}
	}
	return peers
}

// NewBus returns one RANKNET whose n neurons all read one frame of distances. It
// makes the mesh's n² comparisons, with one message to each neuron in place of n.
func NewBus(n int, top neuron.Axon, faults *clock.Faults) *RankNets {
	return NewTree(n, n, top, faults)
}

// NewTree returns RANKNETs of fanIn neurons on buses, whose winners compete a level
// up, until one is left. That takes about n·fanIn comparisons in place of n². Groups
// are in order and each breaks ties toward its lowest place, so the winner is the bus's.
func NewTree(n, fanIn int, top neuron.Axon, faults *clock.Faults) *RankNets {
	levels := []*level{newLevel(n, faults)}
	for size := n; size > fanIn; {
		size = (size + fanIn - 1) / fanIn
		upper := newLevel(size, faults)
		levels[len(levels)-1].wireBuses(fanIn, upper.inputs)
		levels = append(levels, upper)
	}
	levels[len(levels)-1].wireBuses(fanIn, []neuron.Axon{top})
	return &RankNets{levels: levels, groupSize: min(n, fanIn)}
}

// wireBuses divides a level into RANKNETs of groupSize. The winner of group g fires axon g.
func (l *level) wireBuses(groupSize int, above []neuron.Axon) {
	for g, axon := range above {
		bus := &neuron.Bus{From: g * groupSize, To: min((g+1)*groupSize, len(l.neurons))}
		for i := bus.From; i < bus.To; i++ {
			m := &l.neurons[i]
			m.Place, m.Peers, m.Axon = i-bus.From, bus, axon
		}
	}
}
