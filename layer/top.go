package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// Top is the layer that holds W: one neuron, or one for each centre.
type Top struct {
	neurons []neuron.Top
	winners chan neuron.Signal
	inputs  []chan<- neuron.Signal // of each neuron
	moves   chan neuron.Move
}

// NewTop wires neurons that have their W and their rule, above a middle layer of n.
func NewTop(neurons []neuron.Top, n int, faults *clock.Faults) *Top {
	l := &Top{neurons: neurons, winners: make(chan neuron.Signal, n), moves: make(chan neuron.Move, 1)}
	for i := range neurons {
		in := make(chan neuron.Signal, 1)
		l.inputs = append(l.inputs, in)
		neurons[i].In, neurons[i].Out, neurons[i].Faults = in, l.moves, faults
	}
	return l
}

// Input returns the axon that the middle layer's winner fires.
func (l *Top) Input() neuron.Axon { return neuron.Axon{To: l.winners} }

// Winner takes the signal that the rank phase has left, or says why there is not one.
func (l *Top) Winner() (neuron.Signal, error) {
	if len(l.winners) == 1 {
		return <-l.winners, nil
	}
	var fired []int
	for range len(l.winners) {
		fired = append(fired, (<-l.winners).Point.Index)
	}
	return neuron.Signal{}, neuron.NotOneWinner(cap(l.winners), fired)
}

// Groups returns the one group of neurons.
func (l *Top) Groups() []clock.Group {
	return []clock.Group{{Name: "top", Members: members(l.neurons), Go: func(life func()) { go topNeuron(life) }}}
}

// Step is the update phase, in which the winner pulls one neuron.
func (l *Top) Step(release Release, tick clock.Tick, winner neuron.Signal, pulled int) neuron.Move {
	l.inputs[pulled] <- winner
	release(0, tick)
	if len(l.moves) == 0 {
		return neuron.Move{} // a caller's barrier did not wake it
	}
	return <-l.moves
}
