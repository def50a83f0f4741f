// Package layer makes the neurons of each layer, and wires their channels.
//
// A network is built from the top down: each constructor takes the axons that lead
// into the layer above, and offers its own Inputs to the layer below.
package layer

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
