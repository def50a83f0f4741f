package layer

import (
	"math"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// Bottom is the layer with a neuron for each point.
type Bottom struct{ neurons []neuron.Bottom }

// NewBottom wires neuron i to axon i. The neurons have no points until Place.
func NewBottom(sense *neuron.Sense, above []neuron.Axon, faults *clock.Faults) *Bottom {
	l := &Bottom{neurons: make([]neuron.Bottom, len(above))}
	for i, axon := range above {
		l.neurons[i] = neuron.Bottom{Sense: sense, Axon: axon, Faults: faults}
	}
	l.Forget()
	return l
}

// Place gives each neuron its point and its weights, which are nil if it is dead. The
// neurons must be asleep.
func (l *Bottom) Place(point func(i int) (coords, weights []float64)) {
	for i := range l.neurons {
		coords, weights := point(i)
		l.neurons[i].Point, l.neurons[i].Weights = neuron.Point{Index: i, Coords: coords}, weights
	}
}

// Forget clears each neuron's last report. The neurons must be asleep.
func (l *Bottom) Forget() {
	for i := range l.neurons {
		l.neurons[i].Last = math.NaN()
	}
}

// Groups returns the one group of neurons.
func (l *Bottom) Groups() []clock.Group {
	return []clock.Group{{Name: "bottom", Members: members(l.neurons), Go: func(life func()) { go bottomNeuron(life) }}}
}

// Step is the distance phase. The tick carries W.
func (l *Bottom) Step(release Release, tick clock.Tick) { release(0, tick) }
