package solver

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
)

// Sequential runs Datta and Parui's Algorithm MSC as a loop, with no goroutines in
// a cycle. Its events and result equal the network's, bit for bit.
//
// At the cycle limit it returns the best ball with [ErrNotConverged], and if ctx is
// cancelled, the best ball with the context's error.
func Sequential(ctx context.Context, points geom.Points, settings Settings) (Result, error) {
	// Step 1: choose the first W.
	learner, err := NewLearner(ctx, points, settings)
	if err != nil {
		return Result{}, err
	}
	space := learner.Space()
	working, distances := space.Working(), make([]float64, space.Len())
	var ranks, order []int
	if settings.Observer.OnRank != nil {
		ranks, order = make([]int, space.Len()), make([]int, space.Len())
	}
	// Step 5: repeat until the stop rule is met.
	return learner.Train(ctx, func(ctx context.Context) (err error) {
		defer geom.Recover(&err)
		if err := ctx.Err(); err != nil {
			return err
		}
		// Steps 2 and 3: measure every distance, and find the farthest point, Eq. (3).
		winner := space.Farthest(distances, learner.W(), working)
		if math.IsNaN(distances[winner]) {
			return fmt.Errorf("row %d: %w", winner+1, geom.ErrNotANumber)
		}
		if err := learner.ReportDistances(distances); err != nil {
			return err
		}
		if ranks != nil {
			rankBySorting(ranks, order, distances)
			if err := learner.ReportRanks([][]int{ranks}, len(ranks)); err != nil {
				return err
			}
		}
		// Step 4: move W toward that point, Eq. (4).
		if err := learner.Learn(winner, working.At(winner), distances[winner]); err != nil {
			return err
		}
		return learner.ReportUpdate()
	})
}

// rankBySorting gives the ranks that RANKNET would: of equal distances, the lowest
// index ranks highest.
func rankBySorting(ranks, order []int, distances []float64) {
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(distances[a], distances[b]), b-a) })
	for place, i := range order {
		ranks[i] = place + 1
	}
}
