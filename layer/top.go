package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// Top is the layer of one neuron, which holds W.
type Top struct {
	*clock.Barrier[struct{}]
	Input  neuron.Axon
	W      <-chan []float64 // gives the W of each cycle
	neuron neuron.Top
}

// NewTop wires a neuron around the learner.
func NewTop(hands *clock.Hands, learner *solver.Learner, faults *clock.Faults) *Top {
	in, out := make(chan neuron.Signal, 1), make(chan []float64, 1)
	l := &Top{Barrier: clock.NewBarrier[struct{}](hands, 1), Input: neuron.Axon{To: in}, W: out}
	l.neuron = neuron.Top{Learner: learner, In: in, Out: out, Clock: l.Member(0), Faults: faults}
	return l
}

// Neurons yields the one neuron.
func (l *Top) Neurons(yield func(Neuron) bool) { yield(&l.neuron) }

// Phase is the update phase.
func (l *Top) Phase() { l.Release(struct{}{}) }
