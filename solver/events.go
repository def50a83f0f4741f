package solver

// Observer hears about each phase of a cycle, once the phase is over. A nil function
// costs nothing, and no observer changes a run. The goroutine that runs the cycle makes
// the calls, and waits for them; an error or a panic ends the run with an error.
//
// Events are in the caller's coordinates and units. Cycles count from 1 and points
// from 0. An event's slices are valid only during the call, and must not be changed.
type Observer struct {
	OnDistance func(DistanceEvent) error
	OnStep     func(StepEvent) error // not under RANKNET, whose one step gives the ranks
	OnRank     func(RankEvent) error
	OnUpdate   func(UpdateEvent) error
}

// DistanceEvent is what the bottom layer computed.
type DistanceEvent struct {
	Cycle int
	W     []float64 // of the first top neuron
	// Distances are what the neurons reported, defects included. A dead one's is -Inf.
	Distances []float64
	// With several centres: the W of each that is not idle, row after row, and which
	// of them is truly nearest to each point.
	Centers []float64
	Nearest []int
	Drifted float64 // how far the points have moved along the first axis
}

// StepEvent is one step of a competition.
type StepEvent struct {
	Cycle, Step int       // both from 1
	Activities  []float64 // after the step
}

// RankEvent is what the middle layer computed.
type RankEvent struct {
	Cycle int
	// Ranks holds each point's rank, from 1 for the nearest. In a tree, it is the rank
	// among the GroupSize neighbouring points of its RANKNET. Another competition
	// computes none, so the monitor ranks the distances.
	Ranks     []int
	GroupSize int
	// Upper holds a tree's higher levels: the ranks of each group's winner, and so on up.
	Upper  [][]int
	Winner int
	Steps  int // that the competition took; 1 for RANKNET
}

// UpdateEvent is what the top layer did.
type UpdateEvent struct {
	Cycle    int
	W, Next  []float64 // before and after the update
	Winner   int
	Distance float64 // of the winner from the nearest W, in truth
	Rate     float64 // 0 under the corrective rule; 1 when an idle neuron jumps
	// The radius of the run's ball so far, the greatest lower bound, and their
	// [geom.Ball.Gap]. That radius is the least Farthest, or the last if the settings are
	// Imperfect. Both start again when the points change.
	Radius, LowerBound, Gap float64
	Farthest                float64 // the true radius of this cycle's W, or of all of them
	Steps                   int     // that the competition took

	// With several centres: the one that moved, and the W of each that is not idle,
	// after the update, row after row.
	Center  int
	Centers []float64

	Dead    []int   // in rising order; this slice never changes, so it may be kept
	Drifted float64 // how far the points have moved along the first axis
}

// JoinObservers returns an observer that calls each of the given ones in turn.
func JoinObservers(observers ...Observer) (joined Observer) {
	for _, o := range observers {
		joined = Observer{
			both(joined.OnDistance, o.OnDistance), both(joined.OnStep, o.OnStep),
			both(joined.OnRank, o.OnRank), both(joined.OnUpdate, o.OnUpdate),
		}
	}
	return joined
}

func both[Event any](first, second func(Event) error) func(Event) error {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return func(event Event) error {
		if err := first(event); err != nil {
			return err
		}
		return second(event)
	}
}
