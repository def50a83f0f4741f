// Package layer makes the neurons of each layer, and wires their channels.
//
// A network is built from the top down: each constructor takes the axons that lead
// into the layer above, and offers its own Inputs to the layer below.
package layer

// Neuron is a neuron that is wired, and waits for a goroutine.
type Neuron interface{ Run() }

// Layer is what every layer offers the network.
type Layer interface {
	// Neurons yields each neuron.
	Neurons(yield func(Neuron) bool)
	// Phase ticks the neurons, and blocks until each has done its part of the cycle.
	Phase()
	// Close makes every neuron's Run return.
	Close()
}
