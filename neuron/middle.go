package neuron

import (
	"fmt"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron/internal/limiter"
)

// Middle is a neuron of a RANKNET, the layer that finds the farthest point in one step.
type Middle struct {
	Place  int           // among the neurons of its RANKNET, from 0
	In     <-chan Signal // from the neuron below
	Peers  Peers
	Axon   Axon // to the neuron above, which its peers share
	Probe  *int // if not nil, an observer reads the rank here
	Faults *clock.Faults
}

// Run is the neuron's life. On a bus, each tick carries the layer's frame.
func (m *Middle) Run(place clock.Place) {
	for tick := range clock.Ticks(place) {
		own, err := receive(m.In) // after an error it carries on, because its peers may be waiting
		distances := m.Peers.Hear(tick.Values, own.Distance)
		rank := Rank(distances, m.Place, own.Distance)
		if m.Probe != nil {
			*m.Probe = rank
		}
		// Eq. (3): the farthest point is the one whose distance has rank n.
		if rank == len(distances) && err == nil {
			err = m.Axon.Fire(own)
		}
		if err != nil {
			m.fail(err)
		}
	}
}

// Rank sums one hard limiter for each distance d_j, with d_i as the threshold (Fig. 6):
//
//	H(d_j) = 1 if d_j < d_i, or if d_j = d_i and j ≥ i; otherwise 0.
//
// The paper prints the comparison reversed, and has no rule for ties. With this
// one the ranks are always a permutation of 1..n, and a tie goes to the lowest index.
func Rank(distances []float64, i int, threshold float64) int {
	return limiter.Sum(distances, i, threshold)
}

func (m *Middle) fail(err error) {
	m.Faults.Record(m.Place, fmt.Errorf("middle neuron %d: %w", m.Place+1, err))
}
