package layer

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/neuron"
)

// Arena is a middle layer that holds any competition, with a barrier for each step.
type Arena struct {
	neurons    []neuron.Competitor
	inputs     []neuron.Axon
	frame      []float64 // the signals, and then the activities, as a step began
	activities []float64 // which the neurons write, each its own
	activate   func(signal float64) float64
	undecided  chan struct{}
	isMesh     bool
}

// NewArena wires n competitors on a bus, or in a mesh. A neuron's first activity is
// activate of its signal.
func NewArena(n int, competition neuron.Competition, mesh bool, activate func(float64) float64, top neuron.Axon, faults *clock.Faults) *Arena {
	a := &Arena{
		neurons: make([]neuron.Competitor, n), frame: make([]float64, 2*n), activities: make([]float64, n),
		activate: activate, undecided: make(chan struct{}, n), isMesh: mesh,
	}
	signals, rivals := &neuron.Bus{From: 0, To: n}, &neuron.Bus{From: n, To: 2 * n}
	a.inputs = newInputs(a.frame[:n], faults, func(i int, m neuron.Middle) {
		m.Peers, m.Axon = signals, top
		a.neurons[i] = neuron.Competitor{
			Middle: m, Competition: competition, Rivals: rivals,
			Activate: activate, Activity: &a.activities[i], Undecided: a.undecided,
		}
	})
	if mesh {
		signals, rivals := meshPeers(n), meshPeers(n)
		for i := range a.neurons {
			a.neurons[i].Peers, a.neurons[i].Rivals = signals[i], rivals[i]
		}
	}
	return a
}

// Inputs implements [Middle].
func (a *Arena) Inputs() []neuron.Axon { return a.inputs }

// Distances implements [Middle].
func (a *Arena) Distances() []float64 { return a.frame[:len(a.neurons)] }

// Activities returns where the activities can be read after each step.
func (a *Arena) Activities() []float64 { return a.activities }

// Groups implements [Middle].
func (a *Arena) Groups() []clock.Group {
	return []clock.Group{middleGroup(members(a.neurons), a.isMesh)}
}

// Step implements [Middle]. The frame holds a copy of the activities, so that no
// neuron hears a peer's next one too soon.
func (a *Arena) Step(release Release, tick clock.Tick) (again bool) {
	if tick.Step == 0 {
		for i, signal := range a.Distances() {
			a.activities[i] = a.activate(signal)
		}
	}
	copy(a.frame[len(a.neurons):], a.activities)
	tick.Values = a.frame
	release(0, tick)
	again = len(a.undecided) > 0
	for range len(a.undecided) {
		<-a.undecided
	}
	return again
}

// Traffic implements [Middle], for the first step.
func (a *Arena) Traffic() (messages, comparisons int64) {
	n := int64(len(a.neurons))
	if a.isMesh {
		messages = 2 * n * n
	}
	return messages + 2*n + 1, n * n
}
