package neuron

import (
	"github.com/netsim/netsim/clock"
)

// Competitor is a middle neuron of a [Competition] that may take many steps.
type Competitor struct {
	Middle      // whose Peers tell it the signals
	Competition Competition
	Rivals      Peers                        // tell it the activities
	Activate    func(signal float64) float64 // gives its first activity
	Activity    *float64                     // its own slot, which the layer reads between steps
	Undecided   chan<- struct{}              // asks the layer for another step; never blocks
}

// Run is the neuron's life. It has a tick for each step.
func (c *Competitor) Run(place clock.Place) {
	var (
		own     Signal
		contest Contest
		verdict Verdict
		err     error
	)
	for tick := range clock.Ticks(place) {
		if tick.Step == 0 {
			own, err = receive(c.In)
			contest = Contest{Cycle: tick.Cycle, Place: c.Place, Signals: c.Peers.Hear(tick.Values, own.Distance)}
			*c.Activity, verdict = c.Activate(own.Distance), Undecided
		}
		contest.Step, contest.Activities = tick.Step, c.Rivals.Hear(tick.Values, *c.Activity)
		if verdict != Undecided {
			continue
		}
		if err == nil {
			*c.Activity, verdict, err = contest.Under(c.Competition)
		}
		switch verdict {
		case Won:
			err = c.Axon.Fire(own)
		case Undecided:
			c.Undecided <- struct{}{}
		}
		if err != nil {
			c.fail(err)
		}
	}
}
