package neuron

import (
	"fmt"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/learn"
)

// Top is a neuron of the top layer. Its weight vector W is a ball's centre.
type Top struct {
	W       []float64
	Rule    learn.Update
	Rate    learn.Rate
	Lessons int // the t of α(t)

	In     <-chan Signal // from the winning middle neuron
	Out    chan<- Move   // the clock takes the new W down, with the next tick
	Faults *clock.Faults

	next []float64
}

// Move is what a top neuron did.
type Move struct {
	Winner Signal
	Rate   float64
	W      []float64 // the new one, until the neuron moves again
}

// Run is the neuron's life.
func (t *Top) Run(place clock.Place) {
	for range clock.Ticks(place) {
		if len(t.In) == 0 {
			continue // the winner was nearer to another top neuron
		}
		move, err := t.Learn(<-t.In)
		t.Faults.Record(clock.NoMember, err)
		t.Out <- move
	}
}

// Learn is Step 4 of the paper's algorithm: it moves W toward the winner. The rule
// [learn.Paper] is Eq. (4).
func (t *Top) Learn(winner Signal) (move Move, err error) {
	defer guard.Recover(&err) // the rule, or the rate, may be a caller's
	rate := t.Rate.At(t.Lessons)
	if !(rate >= 0 && rate <= 1) {
		return Move{}, fmt.Errorf("the rate is %v; it must be from 0 to 1", rate)
	}
	t.next = append(t.next[:0], t.W...)
	err = t.Rule(t.next, learn.Lesson{W: t.W, Winner: winner.Point.Coords, Index: winner.Point.Index, Rate: rate})
	t.W, t.next = t.next, t.W
	t.Lessons++
	return Move{winner, rate, t.W}, err
}
