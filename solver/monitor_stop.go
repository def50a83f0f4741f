package solver

import (
	"math"
	"slices"
)

// Stop says why a run ended.
type Stop string

// The reasons, by the names that results use.
const (
	Running     Stop = ""
	GapClosed   Stop = "gap"         // the bounds agree to the tolerance
	StepSmall   Stop = "step"        // W moved by less than the tolerance
	SupportWon  Stop = "support"     // the corrective rule has nothing left to learn
	Arrived     Stop = "arrived"     // there is one point, and W has all but reached it
	Rested      Stop = "rested"      // several centres no longer gain: a local optimum
	RanCycles   Stop = "cycles"      // the number of cycles asked for
	HitLimit    Stop = "max-cycles"  // with ErrNotConverged
	LostPoints  Stop = "lost"        // they drifted away; with ErrNotConverged
	Interrupted Stop = "interrupted" // with the context's error
)

// history is what the stop rules need to know of the cycles so far.
type history struct {
	first   float64 // the radius in the first
	step    float64 // how far W last moved, in the caller's unit; only for StopOnStep
	settled bool    // the farthest point won, and W stayed
	least   float64 // the radius when it last fell by the tolerance
	rested  int     // cycles since then
	optimum float64 // the exact radius of drifting points
	behind  int     // cycles since W was last close to their centre
}

const (
	// W is close to drifting points while its radius is within a tenth of the exact one.
	// It has lost them if it has fallen behind, and is outside their ball.
	closeRadius, lostRadius = 1.1, 2
	// Several centres have rested after this many cycles with no gain, and this many for each.
	restCycles, restCyclesEach = 300, 20
)

// note takes in a cycle, before the centers do.
func (m *Monitor) note(radius float64, farthestWon bool, next []float64) {
	if m.cycles == 1 {
		m.first, m.least = radius, radius
	}
	if m.settings.Stop == StopOnStep {
		m.step = m.world.space.ReportedRadius(m.world.space.Distance(next, m.centers))
	}
	m.settled = m.corrective != nil && m.cycles > 1 && farthestWon && slices.Equal(next, m.centers)
	if m.rested++; radius < m.least*(1-m.settings.Tolerance) || m.placed < len(m.tops) {
		m.least, m.rested = radius, 0
	}
	if m.behind++; radius <= closeRadius*m.optimum {
		m.behind = 0
	}
}

// lostAt returns the cycle at which W fell behind drifting points that it has lost, or 0.
func (m *Monitor) lostAt() int {
	if m.speed == 0 || m.cycles == 0 || m.radius <= max(lostRadius*m.optimum, m.first) {
		return 0
	}
	return m.cycle - m.behind + 1
}

// Stopped returns why the run should end now, or Running.
func (m *Monitor) Stopped() Stop {
	s := &m.settings
	switch {
	case m.cycles == 0 || m.cycle < s.Cycles:
		return Running
	case s.Cycles > 0:
		return RanCycles
	case slices.ContainsFunc(s.Kills, func(k Kill) bool { return k.Cycle > m.cycle }):
		return Running
	}
	if stop := m.metRule(); stop != Running || m.cycle < s.MaxCycles {
		return stop
	}
	return HitLimit
}

func (m *Monitor) metRule() Stop {
	s := &m.settings
	switch {
	case s.Stop == StopOnStep && m.stepIsSmall():
		return StepSmall
	case m.lostAt() > 0 && m.behind > restCycles:
		return LostPoints
	case m.speed != 0:
		return Running // W must keep up, however close it is now
	case s.Stop == StopOnGap && m.radius <= math.MaxFloat64 && m.bounds().Gap() <= s.Tolerance:
		return GapClosed
	case m.settled:
		return SupportWon
	case s.Stop == StopOnGap && m.world.space.AllSame() && m.radius < s.Tolerance*m.first:
		return Arrived // the lower bound is 0, so no gap can close
	case len(m.tops) > 1 && m.rested >= restCycles+restCyclesEach*len(m.tops)+2*s.Delay:
		return Rested
	}
	return Running
}

func (m *Monitor) stepIsSmall() bool {
	radius := m.radius
	switch {
	case m.corrective != nil:
		// A jump is to the centre of the winners' ball, and the W before it may have been far off.
		radius = m.bounds().LowerBound
	case m.world.space.AllSame():
		radius = m.first
	}
	return m.radius == 0 || m.step/radius < m.settings.Tolerance && radius <= math.MaxFloat64
}
