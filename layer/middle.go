package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// Middle is the layer that finds the winner: a [RankNets] or an [Arena].
type Middle interface {
	// Inputs returns an axon for each bottom neuron. Each also fills that neuron's
	// slot in Distances.
	Inputs() []neuron.Axon
	// Distances returns where the inputs can be read after each distance phase.
	Distances() []float64
	// Groups returns the neurons, for a barrier.
	Groups() []clock.Group
	// Step runs one step of the rank phase, and reports whether it needs another.
	Step(release Release, tick clock.Tick) (again bool)
	// Traffic counts what one step sends and compares: ticks, signals in and out, and
	// messages between peers; and values heard from peers.
	Traffic() (messages, comparisons int64)
}

// newInputs gives each of some middle neurons a channel from below, and a slot in a frame.
func newInputs(frame []float64, faults *clock.Faults, each func(i int, m neuron.Middle)) []neuron.Axon {
	inputs := make([]neuron.Axon, len(frame))
	for i := range inputs {
		in := make(chan neuron.Signal, 1)
		inputs[i] = neuron.Axon{To: in, Slot: &frame[i]}
		each(i, neuron.Middle{Place: i, In: in, Faults: faults})
	}
	return inputs
}
