// Package layer makes the neurons of each layer, and wires their channels.
//
// A network is built from the top down: each constructor takes the axons that lead
// into the layer above, and offers its own Inputs to the layer below.
package layer

import "runtime"

// Neuron is a neuron that is wired, and waits for a goroutine.
type Neuron interface{ Run() }

// Layer is what every layer offers the network.
type Layer interface {
	Neurons() []Neuron
	// Run is the layer's phase. It blocks until every neuron has done its part.
	Run()
	// Close makes every neuron's Run return.
	Close()
}

// chains returns how many chains a barrier should have for neurons that do the given
// amount of work each, in numbers read. Work too short to be worth waking another
// core gets one. Otherwise each core gets several, so that a core that starts late,
// or is slow, can take fewer.
func chains(neurons, work int) int {
	const (
		wake      = 1000   // one neuron's wake takes about as long as reading this many
		chainWork = 64_000 // the least that is worth a chain
	)
	cores := runtime.GOMAXPROCS(0)
	if cores == 1 {
		return 1
	}
	return min(neurons*(wake+work)/chainWork, 16*cores)
}

// pointers lists neurons that lie side by side in memory, as their chains visit them.
func pointers[N any, P interface {
	*N
	Neuron
}](neurons []N) []Neuron {
	list := make([]Neuron, len(neurons))
	for i := range neurons {
		list[i] = P(&neurons[i])
	}
	return list
}
