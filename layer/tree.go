package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// NewTree returns RANKNETs of fanIn neurons on buses, whose winners compete a level
// up, until one is left. That takes about n·fanIn comparisons in place of n². Groups
// are in order and each breaks ties toward its lowest place, so the winner is the bus's.
func NewTree(hands *clock.Hands, n, fanIn int, top neuron.Axon) *Middle {
	if n <= fanIn {
		return NewBus(hands, n, top)
	}
	upper := NewTree(hands, (n+fanIn-1)/fanIn, fanIn, top)
	lowest := newBusLevel(hands, n, fanIn, upper.Inputs())
	return &Middle{levels: append([]*level{lowest}, upper.levels...), groupSize: fanIn}
}
