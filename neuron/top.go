package neuron

import (
	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/solver"
)

// Top is the one neuron of the top layer. Its weight vector W is the ball's centre.
type Top struct {
	Learner *solver.Learner // W, the update rule, and the bounds on the radius
	In      <-chan Signal   // from the winning middle neuron
	Out     chan<- []float64
	Clock   clock.Member[struct{}]
	Faults  *clock.Faults
}

// Run is the neuron's life. It returns when the clock's channel is closed.
func (t *Top) Run() {
	t.Out <- t.Learner.W() // the clock takes it to the bottom layer, with the next tick
	for range t.Clock.Ticks() {
		winner := <-t.In
		// Eq. (4): W(t+1) = W(t) + α(t)·(P - W(t)), where P is the winner's point. The
		// Learner makes that move (solver/rules.go), and the sequential solver's too.
		if err := t.Learner.Learn(winner.Point.Index, winner.Point.Coords, winner.Distance); err != nil {
			t.Faults.Record(clock.Whole, err)
		}
		t.Out <- t.Learner.W()
	}
}
