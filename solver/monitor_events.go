package solver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/neuron"
)

// eventBuffer is the memory of the events' slices, so that a cycle allocates nothing.
type eventBuffer struct {
	before, w, next, centers, distances []float64
	ranks, order                        []int
	steps, allSteps                     int
}

// SawDistances ends the distance phase, given the bottom neurons' signals.
func (m *Monitor) SawDistances(signals []float64) error {
	listener, buffer := m.settings.Observer.OnDistance, &m.events
	if listener == nil {
		return nil
	}
	buffer.w, buffer.distances = m.world.space.Export(buffer.w, m.center(0)), append(buffer.distances[:0], signals...)
	event := DistanceEvent{Cycle: m.cycle + 1, W: buffer.w, Distances: buffer.distances, Drifted: m.drifted}
	if len(m.tops) > 1 {
		event.Centers, event.Nearest = m.exportCenters(), m.truth.nearest
	}
	if len(m.sense.Defects) > 0 {
		return guard.Notify(listener, event) // they are in the caller's unit already
	}
	heard, dim := m.centers, m.world.space.Dim()
	if m.settings.Delay > 0 {
		heard = m.past[0]
	}
	for _, i := range m.world.living {
		k := 0
		if event.Nearest != nil {
			k = min(event.Nearest[i], len(heard)/dim-1)
		}
		event.Distances[i] = m.world.InUnits(heard[k*dim:][:dim], signals[i])
	}
	return guard.Notify(listener, event)
}

// SawStep ends a step, from 0, of a competition other than RANKNET. It returns an error
// if that has gone on so long that it will surely never end.
func (m *Monitor) SawStep(step int, activities []float64) error {
	if most := 1000 + 100*m.Len(); step >= most {
		return fmt.Errorf("%w after %d steps of the competition", neuron.ErrNoWinner, most)
	}
	if m.settings.Observer.OnStep == nil {
		return nil
	}
	return guard.Notify(m.settings.Observer.OnStep, StepEvent{m.cycle + 1, step + 1, activities})
}

// SawRanks ends the rank phase. An event with no Ranks gets those of the signals.
func (m *Monitor) SawRanks(event RankEvent, signals []float64) error {
	m.events.steps, m.events.allSteps = event.Steps, m.events.allSteps+event.Steps
	if m.settings.Observer.OnRank == nil {
		return nil
	}
	if event.Cycle = m.cycle + 1; event.Ranks == nil {
		event.Ranks, event.GroupSize = m.events.rankBySorting(signals), len(signals)
	}
	return guard.Notify(m.settings.Observer.OnRank, event)
}

// rankBySorting gives the ranks that RANKNET would: of equal distances, the lowest
// index ranks highest.
func (b *eventBuffer) rankBySorting(distances []float64) []int {
	b.ranks, b.order = b.ranks[:0], b.order[:0]
	for i := range distances {
		b.ranks, b.order = append(b.ranks, 0), append(b.order, i)
	}
	slices.SortFunc(b.order, func(i, j int) int { return cmp.Or(cmp.Compare(distances[i], distances[j]), j-i) })
	for place, i := range b.order {
		b.ranks[i] = place + 1
	}
	return b.ranks
}

func (m *Monitor) reportUpdate(k int, move neuron.Move, distance, farthest float64) error {
	listener, buffer := m.settings.Observer.OnUpdate, &m.events
	if listener == nil {
		return nil
	}
	buffer.w, buffer.next = m.world.space.Export(buffer.w, buffer.before), m.world.space.Export(buffer.next, move.W)
	bounds := m.bounds()
	event := UpdateEvent{
		Cycle: m.cycle, W: buffer.w, Next: buffer.next, Winner: move.Winner.Point.Index, Distance: distance, Rate: move.Rate,
		Radius: bounds.Radius, LowerBound: bounds.LowerBound, Gap: bounds.Gap(), Farthest: farthest, Steps: buffer.steps,
		Center: k, Dead: m.world.dead, Drifted: m.drifted,
	}
	if len(m.tops) > 1 {
		event.Centers = m.exportCenters()
	}
	return guard.Notify(listener, event)
}

func (m *Monitor) exportCenters() []float64 {
	centers := m.events.centers[:0]
	for center := range slices.Chunk(m.centers, m.world.space.Dim()) {
		centers = append(centers, m.world.space.Export(centers[len(centers):], center)...)
	}
	m.events.centers = centers
	return centers
}
