package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// Middle is the layer that finds the farthest point: one RANKNET, or a tree of them.
type Middle struct {
	levels    []*level // from the bottom up
	groupSize int
	isMesh    bool
}

// level is middle neurons that share a barrier.
type level struct {
	*clock.Barrier[[]float64]
	neurons []neuron.Middle
	inputs  []neuron.Axon
	frame   []float64 // on a bus, a slot for each input
}

// newLevel makes neurons that have their inputs, but no peers or axons yet.
func newLevel(barrier *clock.Barrier[[]float64], size int) *level {
	l := &level{
		Barrier: barrier,
		neurons: make([]neuron.Middle, size),
		inputs:  make([]neuron.Axon, size),
	}
	for i := range size {
		in := make(chan neuron.Signal, 1)
		l.neurons[i], l.inputs[i] = neuron.Middle{In: in, Clock: l.Member(i)}, neuron.Axon{To: in}
	}
	return l
}

// Inputs returns an axon for each bottom neuron.
func (m *Middle) Inputs() []neuron.Axon { return m.levels[0].inputs }

// GroupSize returns the number of neurons in a full RANKNET.
func (m *Middle) GroupSize() int { return m.groupSize }

// ProbeDistances returns where the inputs' distances can be read after each distance
// phase. Like ProbeRanks, it must be called before the layer below is wired.
func (m *Middle) ProbeDistances() []float64 { return m.levels[0].addFrame() }

// ProbeRanks returns where each level's ranks can be read after each rank phase.
func (m *Middle) ProbeRanks() (levels [][]int) {
	for _, l := range m.levels {
		ranks := make([]int, len(l.neurons))
		for i := range l.neurons {
			l.neurons[i].Probe = &ranks[i]
		}
		levels = append(levels, ranks)
	}
	return levels
}

// addFrame gives each input a slot, and returns them all.
func (l *level) addFrame() []float64 {
	if l.frame == nil {
		l.frame = make([]float64, len(l.inputs))
		for i := range l.inputs {
			l.inputs[i].Slot = &l.frame[i]
		}
	}
	return l.frame
}

// Neurons yields the neurons of every level.
func (m *Middle) Neurons(yield func(Neuron) bool) {
	for _, l := range m.levels {
		for i := range l.neurons {
			if !yield(&l.neurons[i]) {
				return
			}
		}
	}
}

// Phase is the rank phase, with a barrier for each level.
func (m *Middle) Phase() {
	for _, l := range m.levels {
		l.Release(l.frame)
	}
}

// Close stops every level.
func (m *Middle) Close() {
	for _, l := range m.levels {
		l.Close()
	}
}

// Traffic counts what a cycle sends and compares in this layer: ticks, signals in
// and out, and messages between peers; and hard limiters.
func (m *Middle) Traffic() (messages, comparisons int64) {
	messages = 1 // the winner, to the top
	for _, l := range m.levels {
		size := len(l.neurons)
		groups, rest := int64(size/m.groupSize), int64(size%m.groupSize)
		limiters := groups*int64(m.groupSize)*int64(m.groupSize) + rest*rest
		messages, comparisons = messages+2*int64(size), comparisons+limiters
		if m.isMesh {
			messages += limiters
		}
	}
	return messages, comparisons
}
