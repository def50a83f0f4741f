package solver

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/neuron"
)

// Change is what an engine must do for its bottom neurons as a cycle begins.
type Change int

// The changes.
const (
	Unchanged Change = iota
	Died             // give each its Point again
	Edited           // that too; there may be more or fewer, and they forget their last reports
)

// Begin starts a cycle: neurons die and points drift, if they are due to. It returns
// the bottom layer's tick. If it returns the error of a cancelled ctx, it may be called again.
func (m *Monitor) Begin(ctx context.Context) (tick clock.Tick, change Change, err error) {
	defer guard.Recover(&err)
	tick.Cycle = m.cycle + 1
	if m.begun < tick.Cycle {
		if err := m.killDue(ctx, tick.Cycle); err != nil {
			return tick, Unchanged, err
		}
		m.begun = tick.Cycle
		if m.speed != 0 {
			m.world.drift(m.speed)
			if m.drifted += m.speed; math.IsInf(m.drifted, 0) {
				return tick, Unchanged, errors.New("the points have drifted farther than a 64-bit float can hold")
			}
		}
		m.remember()
	}
	m.present = m.world.prepare(m.present, m.centers)
	if tick.Values = m.present; m.settings.Delay > 0 {
		m.heard = m.world.prepare(m.heard, m.past[0])
		tick.Values = m.heard
	}
	if !m.trustsWinner() {
		err = m.world.measure(&m.truth, m.present)
	}
	change, m.change = m.change, Unchanged
	return tick, change, err
}

// trustsWinner reports whether the winner is sure to be the farthest point, and its
// signal the radius. If not, the monitor measures for itself.
func (m *Monitor) trustsWinner() bool {
	return len(m.sense.Defects) == 0 && m.settings.Delay == 0 && len(m.tops) == 1 && m.settings.UsesRankNet()
}

// remember keeps this cycle's centers for a delay, in the memory of the oldest.
func (m *Monitor) remember() {
	if m.settings.Delay == 0 {
		return
	}
	var oldest []float64
	if len(m.past) > m.settings.Delay {
		oldest, m.past = m.past[0], m.past[1:]
	}
	m.past = append(m.past, append(oldest[:0], m.centers...))
}

// Pulled returns the top neuron that a winner pulls: the first idle one, or else the
// one that its bottom neuron found nearest.
func (m *Monitor) Pulled(winner neuron.Signal) (int, error) {
	switch {
	case winner.Point.Coords == nil:
		return 0, fmt.Errorf("neuron %d won, and it is dead", winner.Point.Index+1)
	case m.placed < len(m.tops):
		return m.placed, nil
	}
	return winner.Point.Nearest, nil
}

// SawMove ends a cycle in which top neuron k moved, and tightens the bounds.
func (m *Monitor) SawMove(k int, move neuron.Move) (err error) {
	defer guard.Recover(&err)
	if move.W == nil {
		return fmt.Errorf("top neuron %d did not move", k+1)
	}
	distance, farthest, wasFarthest := 0.0, 0.0, true
	if index := move.Winner.Point.Index; m.trustsWinner() {
		distance = m.world.InUnits(m.centers, move.Winner.Distance)
		farthest = distance
	} else {
		distance, farthest = m.trueDistance(index), m.farthest()
		wasFarthest = m.truth.distances[index] == m.truth.distances[m.truth.farthest]
	}
	if farthest < m.radius || m.settings.Imperfect() {
		m.radius, m.best = farthest, append(m.best[:0], m.centers...)
	}
	if len(m.tops) == 1 {
		if err := m.raiseBound(move.Winner.Point); err != nil {
			return err
		}
	}
	m.cycle, m.cycles = m.cycle+1, m.cycles+1
	m.note(farthest, wasFarthest, m.tops[k].W)

	m.events.before = append(m.events.before[:0], m.wOf(k)...)
	m.place(k, move.W)
	return m.reportUpdate(k, move, distance, farthest)
}
