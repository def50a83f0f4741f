package layer

import (
	"math"

	"github.com/netsim/netsim/neuron"
)

// MaxNet is Lippmann's competition, which the paper's RANKNET replaces. In each step
// every neuron is inhibited by all the others:
//
//	y_i ← max(0, y_i - (sum of the other y_j) / n)
//
// It ends when one neuron is active, or all the active ones are equal, and so chooses
// RANKNET's winner. With the runner-up a share g behind, that takes about 0.3·n·ln(2/g) steps.
type MaxNet struct{}

func (MaxNet) String() string { return "maxnet" }

// MaxPoints is the most that it takes, since a cycle's time grows as their square.
func (MaxNet) MaxPoints() int { return 1024 }

// Step implements [neuron.Competition].
func (MaxNet) Step(c neuron.Contest) (float64, neuron.Verdict) {
	weight, inhibition := 1/float64(len(c.Activities)), 0.0
	for _, y := range c.Activities {
		if y > 0 {
			inhibition += float64(y * weight)
		}
	}
	own := c.Activities[c.Place]
	next, verdict := inhibit(own, weight, inhibition), neuron.Won
	for peer, y := range c.Activities {
		switch {
		case y > own && next == 0:
			return 0, neuron.Lost
		case y > own || y < own && inhibit(y, weight, inhibition) > 0:
			return next, neuron.Undecided
		case y == own && !c.Precedes(peer):
			verdict = neuron.Lost // if this is the last step
		}
	}
	return next, verdict
}

// inhibit returns an activity after a step, given the weighted sum of all, its own included.
func inhibit(y, weight, all float64) float64 {
	if y <= 0 || math.IsInf(y, 1) {
		return max(y, 0)
	}
	others := max(all-float64(y*weight), math.SmallestNonzeroFloat64)
	next := y - others
	if y-next > others {
		next = math.Nextafter(next, y) // rounding up cannot make two activities equal
	}
	return max(next, 0)
}
