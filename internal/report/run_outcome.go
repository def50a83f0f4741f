package report

import (
	"fmt"
	"math"

	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/solver"
)

const (
	settlingCycles  = 500 // how long a run must be before a lasting error counts as its last word
	followingExcess = 0.1 // how far above the optimum W may be, and still be said to follow a drift
)

// Outcome says in plain words what happened.
func (r Run) Outcome() string {
	plan, result := r.Plan, r.Result
	excess := 0.0
	if result.Radius != r.Optimum.Radius { // both may be 0
		excess = result.Radius/r.Optimum.Radius - 1
	}
	lasting := r.hasLastingDefect() || learn.Caveat(plan.Rate) != ""
	switch stop := result.Stop; {
	case result.LostAt > 0:
		return "lost the points at cycle " + text.Count(result.LostAt, "")
	case stop == solver.GapClosed || stop == solver.SupportWon || stop == solver.Arrived:
		return "converged"
	case r.Optimum.Balls == nil:
		return "interrupted before the exact ball was found"
	case stop == solver.Interrupted:
		return "interrupted " + r.above(excess)
	case result.Drifted != 0 && excess <= followingExcess:
		return "follows the points, " + r.above(excess)
	case stop == solver.Rested && !lasting:
		return "rested on a local optimum, " + r.above(excess)
	case stop != solver.HitLimit && excess <= plan.WithDefaults().Tolerance && r.Optimum.Proved:
		return "converged"
	case lasting && result.Drifted == 0 && (stop == solver.Rested || result.Cycles >= settlingCycles):
		return "settled " + r.above(excess)
	}
	return "ended " + r.above(excess)
}

// hasLastingDefect reports one that leaves an error which more cycles do not remove.
func (r Run) hasLastingDefect() bool {
	return r.Plan.Noise > 0 || r.Plan.Bits > 0 || r.Plan.Loss == 1
}

func (r Run) above(excess float64) string {
	best := "the optimum"
	if !r.Optimum.Proved {
		best = "solve's radius"
	} else if r.Plan.Centers > 1 {
		best = "the best"
	}
	switch {
	case math.IsInf(excess, 1):
		return "short of a radius of 0"
	case math.Abs(excess) < 1e-12:
		return "level with " + best
	case excess < 0:
		return fmt.Sprintf("%s%% below %s", text.Number(-100*excess, 2), best)
	case excess >= 0.995:
		return fmt.Sprintf("at %s times %s", text.Number(1+excess, 3), best)
	}
	return fmt.Sprintf("%s%% above %s", text.Number(100*excess, 2), best)
}

func (r Run) whyStopped() string {
	tolerance := r.Plan.WithDefaults().Tolerance
	switch r.Result.Stop {
	case solver.GapClosed:
		return fmt.Sprintf("the gap is within the tolerance, %g", tolerance)
	case solver.StepSmall:
		return fmt.Sprintf("W moved by less than %g of the radius, which does not bound the gap", tolerance)
	case solver.SupportWon:
		return "a support point won, so the ball is exact to rounding"
	case solver.Arrived:
		return fmt.Sprintf("W has come to the one point, within %g of the way", tolerance)
	case solver.Rested:
		return "the radius has rested"
	case solver.RanCycles:
		return "as many as were asked for"
	case solver.LostPoints:
		return "W has fallen behind, and is outside the points' ball"
	case solver.HitLimit:
		return fmt.Sprintf("the cycle limit came before the tolerance, %g", tolerance)
	}
	return "interrupted; this is the ball so far"
}

// Advice says what to try when a run has not converged.
func (r Run) Advice() string {
	switch plan := r.Plan; {
	case r.Result.LostAt > 0 && plan.Drift >= 1:
		return "W can follow a drift only while its rate is above it, and no rate is above 1, so lower --drift"
	case r.Result.LostAt > 0:
		return "W can follow a drift only while its rate is above it, so try a --rate constant:A with A above the --drift, and --cycles"
	case plan.Drift != 0:
		return "drifting points have no last ball, so say how long to follow them with --cycles"
	case plan.Loss == 1:
		return "every report after the first is lost, so one neuron always wins; lower --loss, or give --cycles"
	case r.hasLastingDefect():
		return "these defects leave an error that more cycles do not remove, so raise --tol, or give --cycles"
	case plan.Rule == solver.Corrective || plan.Centers > 1:
		return "raise --max-cycles or --tol"
	}
	return "raise --max-cycles or --tol, or use --rule corrective in place of any --rate"
}
