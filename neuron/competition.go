package neuron

import "github.com/netsim/netsim/internal/guard"

// Competition is how middle neurons find a winner. Nil means [RankNet]. Results use
// its String method, if it has one.
//
// Each neuron has an activity, which starts as its distance. In each step, behind a
// barrier, every undecided neuron hears all the activities and decides for itself.
// When none is undecided, exactly one must have won.
type Competition interface {
	// Step returns one neuron's next activity, and its verdict. Every neuron calls it,
	// at once, so it keeps no state.
	Step(Contest) (activity float64, verdict Verdict)
}

// Verdict is what a neuron makes of a step.
type Verdict int

// The verdicts. After Lost or Won, a neuron's activity stays as it is.
const (
	Undecided Verdict = iota
	Lost
	Won
)

// Contest is what one neuron knows in one step. It must not change the slices.
type Contest struct {
	Cycle int
	Step  int // from 0
	Place int // the neuron's own, in the slices
	// Activities start as the distances, in the unit of the radius. A dead neuron's is -Inf.
	Activities []float64
	// Signals are the distances as they came from below. They are in the order of the
	// first activities, but can tell apart two that the unit's rounding made equal.
	Signals []float64
}

// Precedes reports whether the neuron goes before a peer in RANKNET's order, which
// has no ties.
func (c Contest) Precedes(peer int) bool {
	own, other := c.Signals[c.Place], c.Signals[peer]
	return own > other || own == other && c.Place <= peer
}

// Under returns the neuron's step under a competition, which may be a caller's and panic.
func (c Contest) Under(competition Competition) (activity float64, verdict Verdict, err error) {
	defer guard.Recover(&err)
	activity, verdict = competition.Step(c)
	return activity, verdict, nil
}

// RankNet is the paper's competition, which takes one step. A network builds it from
// [Middle] neurons.
type RankNet struct{}

func (RankNet) String() string { return "ranknet" }

// Step implements [Competition]. The activity that it leaves is the rank.
func (RankNet) Step(c Contest) (float64, Verdict) {
	rank := Rank(c.Signals, c.Place, c.Signals[c.Place])
	if rank == len(c.Signals) {
		return float64(rank), Won
	}
	return float64(rank), Lost
}
