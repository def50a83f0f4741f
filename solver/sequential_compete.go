package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/netsim/netsim/neuron"
)

// compete takes each middle neuron through the steps of a competition, in turn.
func (l *Loop) compete(ctx context.Context, signals []float64) (outcome RankEvent, err error) {
	n := len(signals)
	contest := neuron.Contest{Cycle: l.cycle + 1, Signals: signals, Activities: make([]float64, n)}
	for i, signal := range signals {
		contest.Activities[i] = l.Activity(signal)
	}
	next, undecided := slices.Clone(contest.Activities), livingOf(n, nil)
	var winners []int
	for ; len(undecided) > 0; contest.Step++ {
		left := undecided[:0]
		for _, contest.Place = range undecided {
			if err := ctx.Err(); err != nil {
				return outcome, err
			}
			var verdict neuron.Verdict
			switch next[contest.Place], verdict, err = contest.Under(l.settings.Competition); {
			case err != nil:
				return outcome, fmt.Errorf("middle neuron %d: %w", contest.Place+1, err)
			case verdict == neuron.Won:
				winners = append(winners, contest.Place)
			case verdict == neuron.Undecided:
				left = append(left, contest.Place)
			}
		}
		undecided = left
		copy(contest.Activities, next)
		if err := l.SawStep(contest.Step, next); err != nil {
			return outcome, err
		}
	}
	if len(winners) != 1 {
		return outcome, neuron.NotOneWinner(n, winners)
	}
	return RankEvent{Winner: winners[0], Steps: contest.Step}, nil
}
