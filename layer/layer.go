// Package layer makes the neurons of each layer, and wires their channels.
//
// A network is built from the top down: each constructor takes the axons that lead
// into the layer above, and offers its own inputs to the layer below. A layer's Groups
// go to a [clock.Barrier], and its Step releases them.
package layer

import "github.com/netsim/netsim/clock"

// Release ticks one of a layer's own groups, and returns when all its neurons have finished.
type Release func(group int, tick clock.Tick)

// members lists neurons for a barrier.
func members[Neuron any, Pointer interface {
	*Neuron
	clock.Member
}](neurons []Neuron) []clock.Member {
	list := make([]clock.Member, len(neurons))
	for i := range neurons {
		list[i] = Pointer(&neurons[i])
	}
	return list
}

// An execution trace lists each goroutine under the one of these that it began in.
func bottomNeuron(life func()) { life() }
func middleNeuron(life func()) { life() }
func topNeuron(life func())    { life() }

func middleGroup(neurons []clock.Member, together bool) clock.Group {
	return clock.Group{Name: "middle", Members: neurons, Together: together, Go: func(life func()) { go middleNeuron(life) }}
}
