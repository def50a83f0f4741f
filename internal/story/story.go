// Package story says in words what the network is doing, for the page and the
// terminal view alike.
package story

import (
	"fmt"

	"github.com/netsim/netsim/internal/text"
)

// Phases returns the names of a cycle's phases, in order.
func Phases() [3]string { return [3]string{"Distance", "Rank", "Update"} }

// Speeds returns the speeds on offer, in cycles a second. 0 starts slowly and gathers pace.
func Speeds() []float64 { return []float64{0, 0.15, 0.4, 1, 3, 10, 30, 100, 1000, 10000} }

// Curved reports whether W's way to the winner bends, under the named divergence and side.
func Curved(divergence, side string) bool {
	switch divergence {
	case "euclidean", "squared-euclidean", "mahalanobis":
		return false
	case "gaussian", "great-circle", "cosine":
		return true
	}
	return side == "first"
}

// Cycle is what the sentences about one cycle depend on.
type Cycle struct {
	N      int     // living points
	Winner string  // as Point names it
	Rate   float64 // α; 0 if W jumps, as it does under the corrective rule

	Tree      bool // the middle layer has levels
	Steps     int  // that MAXNET took; 0 for RANKNET
	Imperfect bool // the bottom neurons have noise, few bits, delay or loss
	Curved    bool // W moves along a geodesic that is not a straight line
	Custom    bool // the rule is a caller's own
	Pulled    int  // which of several centres moved, from 1; 0 if there is only one
}

// Point names a point by its row, from 1, and its label, if it has one.
func Point(row int, label string) string {
	if label == "" {
		return fmt.Sprintf("point %d", row)
	}
	return fmt.Sprintf("point %d (%s)", row, label)
}

// Sentences returns one for each of the Phases.
func (c Cycle) Sentences() [3]string { return [3]string{c.distance(), c.rank(), c.update()} }

// Summary is the sentence for cycles that pass too quickly to show their phases.
func (c Cycle) Summary() string {
	winner, pulled := "the farthest point", "W"
	if c.Imperfect {
		winner = "the point that seems farthest"
	}
	if c.Pulled > 0 {
		pulled = "its nearest W"
	}
	if c.Custom {
		return fmt.Sprintf("In each cycle %s wins, and the rule moves %s.", winner, pulled)
	}
	if c.Rate == 0 && c.Pulled == 0 {
		return fmt.Sprintf("In each cycle %s wins, and W jumps to the centre of the winners.", winner)
	}
	return fmt.Sprintf("In each cycle %s wins, and pulls %s %s.", winner, pulled, c.way("it", 2))
}

func (c Cycle) distance() string {
	sentence := "The top neuron sends W down. Every bottom neuron measures how far its own point is from W"
	if c.Pulled > 0 {
		sentence = "The top neurons send their Ws down. Every bottom neuron measures how far its own point is from the nearest"
	}
	if c.Imperfect {
		return sentence + ", and may report it wrongly."
	}
	return sentence + ", all at once."
}

func (c Cycle) rank() string {
	switch {
	case c.Steps > 0:
		return fmt.Sprintf("The middle neurons inhibit each other. After %s the one for %s is left, and wins.", text.Count(c.Steps, "step"), c.Winner)
	case c.Tree:
		return "Each middle neuron counts the distances in its group that do not exceed its own. " +
			"The groups’ winners compete above, and " + c.Winner + " wins."
	}
	return fmt.Sprintf("Each middle neuron counts the distances that do not exceed its own. The one for %s counts all %s, and wins.",
		c.Winner, text.Count(c.N, ""))
}

func (c Cycle) update() string {
	winner := "the winner, " + c.Winner
	switch {
	case c.Custom:
		return "The top neuron applies its rule to W and " + winner + "."
	case c.Pulled > 0:
		return fmt.Sprintf("Top neuron %d moves its W %s. The others stay.", c.Pulled, c.way(winner, 3))
	case c.Rate == 0:
		return "The top neuron remembers " + winner + ", and jumps to the exact centre of the winners so far."
	}
	return "The top neuron moves W " + c.way(winner, 3) + "."
}

func (c Cycle) way(to string, digits int) string {
	if c.Rate == 0 || c.Rate == 1 {
		return "all the way to " + to
	}
	along := ""
	if c.Curved {
		along = " along the geodesic"
	}
	return fmt.Sprintf("a share α = %s of the way%s to %s", text.Number(c.Rate, digits), along, to)
}

// Ending says why a run ended, given the name that results use for the reason. Its
// first words tell success from failure.
func Ending(stop string, cycles int) string {
	format, known := map[string]string{
		"gap":         "Converged after %s: the radius is within the tolerance of its lower bound, so no ball can be much smaller.",
		"support":     "Converged after %s: the winner is one that W already remembers, so W is the exact centre.",
		"step":        "Came to rest after %s: W has almost stopped moving, which need not mean that it has arrived.",
		"arrived":     "Converged after %s: there is only one place, and W has all but reached it.",
		"rested":      "Came to rest after %s: the centres no longer gain, though another start may do better.",
		"lost":        "Did not converge: after %s the points have drifted away from W.",
		"cycles":      "Ran the %s asked for.",
		"max-cycles":  "Did not converge in %s, which is the limit: the gap has not closed.",
		"interrupted": "Did not finish: the run was interrupted after %s.",
	}[stop]
	if !known {
		format = "The run ended after %s."
	}
	return fmt.Sprintf(format, text.Count(cycles, "cycle"))
}
