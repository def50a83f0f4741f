package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// review goes over cycles that the network has already run, while that waits at its
// latest. The sequential engine has the same trace, and is far quicker to get there.
type review struct {
	loop *solver.Loop
	events
}

// lookBack returns an earlier cycle than the network's, or as near as the frame budget allows.
func (s *session) lookBack(ctx context.Context, cycle int) (*frame, error) {
	if s.review == nil || cycle < s.review.update.Cycle {
		again, settings := new(review), s.config.Settings
		settings.Observer = s.observer(&again.events)
		var err error
		if again.loop, err = solver.NewLoop(ctx, s.painter.subject.Points, settings); err != nil {
			return nil, err
		}
		s.review = again
	}
	r := s.review
	if err := r.approach(ctx, r.loop, cycle); err != nil {
		return nil, err
	}
	// To observe the ranks would cost a sort in every cycle on the way.
	r.ranks = rankAgain(r.distances, r.update.Winner, s.ranks.GroupSize)
	return r.frame(ctx, s.painter)
}

// rankAgain returns the ranks that RANKNETs of a size give, level by level. The winner
// is named because a square root can make equals of distances that its neuron told apart.
func rankAgain(distances []float64, winner, groupSize int) network.RankEvent {
	strength := func(i, j int) int {
		switch {
		case i == winner:
			return 1
		case j == winner:
			return -1
		}
		return cmp.Or(cmp.Compare(distances[i], distances[j]), j-i) // the lowest index wins a tie
	}
	rivals := make([]int, len(distances))
	for i := range rivals {
		rivals[i] = i
	}
	var levels [][]int
	for len(levels) == 0 || len(rivals) > 1 {
		var ranks, winners []int
		for group := range slices.Chunk(rivals, max(groupSize, 2)) {
			order, own := slices.SortedFunc(slices.Values(group), strength), make([]int, len(group))
			for rank, i := range order {
				place, _ := slices.BinarySearch(group, i)
				own[place] = rank + 1
			}
			ranks, winners = append(ranks, own...), append(winners, order[len(order)-1])
		}
		levels, rivals = append(levels, ranks), winners
	}
	return network.RankEvent{Ranks: levels[0], Upper: levels[1:]}
}
