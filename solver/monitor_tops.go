package solver

import (
	"fmt"
	"slices"

	"github.com/netsim/netsim/learn"
)

// placeFirst gives the first top neuron its W, and makes the others idle. If there is
// one for every point, the first will jump too.
func (m *Monitor) placeFirst(w []float64) {
	m.centers, m.placed = w, 1
	if len(m.tops) > 1 && len(m.tops) >= m.Len() {
		m.placed = 0
	}
}

// beginTops gives each top neuron its W, its rate and a fresh rule.
func (m *Monitor) beginTops() {
	for k := range m.tops {
		top := &m.tops[k]
		top.W, top.Rate = slices.Clone(m.wOf(k)), m.settings.Rate
		switch {
		case m.settings.Rule == Corrective:
			m.corrective = &winnersBall{space: m.world.public()}
			top.Rule, top.Rate = m.corrective.update, learn.Constant(0)
		case k < m.placed:
			top.Rule = m.beginRule()
		default:
			top.Rule, top.Rate = m.jump, learn.Constant(1)
		}
	}
}

// beginRule returns a top neuron's update. A caller's rule is kept to the domain, since
// outside it a radius means nothing, and can be below the least.
func (m *Monitor) beginRule() learn.Update {
	space, update := m.world.space, m.settings.Rule.Begin(m.world.public())
	if _, isPaper := m.settings.Rule.(learn.Paper); isPaper {
		return update
	}
	var center []float64
	return func(next []float64, lesson learn.Lesson) error {
		if err := update(next, lesson); err != nil {
			return err
		}
		space.Constrain(next)
		center = space.Export(center, next)
		if err := space.Check(center); err != nil {
			return fmt.Errorf("the rule gave a W that cannot be a centre: %w", err)
		}
		return nil
	}
}

// jump is the rule of an idle top neuron.
func (m *Monitor) jump(next []float64, lesson learn.Lesson) error {
	copy(next, lesson.Winner)
	m.world.space.Constrain(next)
	return nil
}

// place takes in the new W of top neuron k. One that was idle now learns by the rule.
func (m *Monitor) place(k int, w []float64) {
	if k < m.placed {
		copy(m.center(k), w)
		return
	}
	m.centers = append(slices.Clip(m.centers[:k*len(w)]), w...)
	m.tops[k].Rule, m.tops[k].Rate = m.beginRule(), m.settings.Rate
	m.placed++
}

// wOf returns the W of top neuron k. An idle one has that of the last in play.
func (m *Monitor) wOf(k int) []float64 { return m.center(min(k, max(m.placed-1, 0))) }

func (m *Monitor) center(k int) []float64 {
	dim := m.world.space.Dim()
	return m.centers[k*dim:][:dim]
}
