package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// RankNets is the paper's middle layer: one RANKNET, or a tree of them.
type RankNets struct {
	levels    []*level // from the bottom up
	groupSize int
	isMesh    bool
}

// level is middle neurons that are ticked together.
type level struct {
	neurons []neuron.Middle
	inputs  []neuron.Axon
	frame   []float64 // a slot for each input
}

// newLevel makes neurons that have their inputs, but no peers or axons yet.
func newLevel(size int, faults *clock.Faults) *level {
	l := &level{neurons: make([]neuron.Middle, size), frame: make([]float64, size)}
	l.inputs = newInputs(l.frame, faults, func(i int, m neuron.Middle) { l.neurons[i] = m })
	return l
}

// Inputs implements [Middle].
func (r *RankNets) Inputs() []neuron.Axon { return r.levels[0].inputs }

// Distances implements [Middle].
func (r *RankNets) Distances() []float64 { return r.levels[0].frame }

// GroupSize returns the number of neurons in a full RANKNET.
func (r *RankNets) GroupSize() int { return r.groupSize }

// ProbeRanks returns where each level's ranks can be read after each rank phase.
func (r *RankNets) ProbeRanks() (levels [][]int) {
	for _, l := range r.levels {
		ranks := make([]int, len(l.neurons))
		for i := range l.neurons {
			l.neurons[i].Probe = &ranks[i]
		}
		levels = append(levels, ranks)
	}
	return levels
}

// Groups implements [Middle], with a group for each level.
func (r *RankNets) Groups() (groups []clock.Group) {
	for _, l := range r.levels {
		groups = append(groups, middleGroup(members(l.neurons), r.isMesh))
	}
	return groups
}

// Step implements [Middle], with a barrier for each level.
func (r *RankNets) Step(release Release, tick clock.Tick) (again bool) {
	for group, l := range r.levels {
		tick.Values = l.frame
		release(group, tick)
	}
	return false
}

// Traffic implements [Middle]. A comparison is a hard limiter.
func (r *RankNets) Traffic() (messages, comparisons int64) {
	messages = 1 // the winner, to the top
	for _, l := range r.levels {
		size := len(l.neurons)
		groups, rest := int64(size/r.groupSize), int64(size%r.groupSize)
		limiters := groups*int64(r.groupSize)*int64(r.groupSize) + rest*rest
		messages, comparisons = messages+2*int64(size), comparisons+limiters
		if r.isMesh {
			messages += limiters
		}
	}
	return messages, comparisons
}
