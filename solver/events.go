package solver

import (
	"fmt"

	"github.com/netsim/netsim/geom"
)

// Observer hears about each phase of a cycle, once the phase is over. A nil function
// costs nothing. The goroutine that runs the cycle makes the calls, and waits for
// them; an error or a panic ends the run with an error.
//
// Events are in the caller's coordinates and units. Cycles count from 1 and points
// from 0. An event's slices are valid only during the call.
type Observer struct {
	OnDistance func(DistanceEvent) error
	OnRank     func(RankEvent) error
	OnUpdate   func(UpdateEvent) error
}

// DistanceEvent is what the bottom layer computed.
type DistanceEvent struct {
	Cycle     int
	W         []float64
	Distances []float64
}

// RankEvent is what the middle layer computed.
type RankEvent struct {
	Cycle int
	// Ranks holds each point's rank, from 1 for the nearest. In a tree, it is the
	// rank among the GroupSize neighbouring points of its RANKNET.
	Ranks     []int
	GroupSize int
	// Upper holds a tree's higher levels: the ranks of each group's winner, and so on up.
	Upper [][]int
}

// UpdateEvent is what the top neuron did.
type UpdateEvent struct {
	Cycle    int
	W, Next  []float64 // before and after the update
	Winner   int
	Distance float64 // of the winner from W
	Rate     float64 // 0 under the corrective rule
	// The least Distance and the greatest lower bound so far, and their [geom.Ball.Gap].
	Radius, LowerBound, Gap float64
}

type eventBuffer struct{ w, next, distances []float64 }

// ReportDistances tells the observer the working distances of the cycle under way.
func (l *Learner) ReportDistances(distances []float64) error {
	listener, buffer := l.settings.Observer.OnDistance, &l.eventBuffer
	if listener == nil {
		return nil
	}
	buffer.w, buffer.distances = l.space.Export(buffer.w, l.w), buffer.distances[:0]
	for _, distance := range distances {
		buffer.distances = append(buffer.distances, l.space.Reach(l.w, distance))
	}
	return Notify(listener, DistanceEvent{l.cycles + 1, buffer.w, buffer.distances})
}

// ReportRanks tells the observer the ranks of the cycle under way, level by level.
func (l *Learner) ReportRanks(levels [][]int, groupSize int) error {
	listener := l.settings.Observer.OnRank
	if listener == nil {
		return nil
	}
	return Notify(listener, RankEvent{l.cycles + 1, levels[0], groupSize, levels[1:]})
}

// ReportUpdate tells the observer about the cycle that Learn has just ended.
func (l *Learner) ReportUpdate() error {
	listener, buffer := l.settings.Observer.OnUpdate, &l.eventBuffer
	if listener == nil {
		return nil
	}
	buffer.w, buffer.next = l.space.Export(buffer.w, l.previous), l.space.Export(buffer.next, l.w)
	bounds := l.bounds()
	return Notify(listener, UpdateEvent{
		Cycle: l.cycles, W: buffer.w, Next: buffer.next,
		Winner: l.last.winner, Distance: l.last.distance, Rate: l.last.rate,
		Radius: bounds.Radius, LowerBound: bounds.LowerBound, Gap: bounds.Gap(),
	})
}

// Notify calls one of an observer's functions, and turns a panic into an error.
func Notify[Event any](listener func(Event) error, event Event) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("observer: %w", err)
		}
	}()
	defer geom.Recover(&err)
	return listener(event)
}
