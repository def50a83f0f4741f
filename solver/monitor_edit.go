package solver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/guard"
)

// Points returns all the points, the dead ones too, where they now are.
func (m *Monitor) Points() (geom.Points, error) { return m.world.now() }

// Add gives a new point the last index. Like every edit it leaves W and the rate as
// they are, starts the bounds again, and changes nothing if it fails.
func (m *Monitor) Add(ctx context.Context, point []float64) error {
	if err := cmp.Or(m.settings.CheckSize(m.Len()+1), m.checkDim(point)); err != nil {
		return err
	}
	return m.replace(ctx, m.Len(), m.Len(), point, m.world.dead)
}

// Move puts point i somewhere else.
func (m *Monitor) Move(ctx context.Context, i int, point []float64) error {
	if err := cmp.Or(checkPoints(m.Len(), i), m.checkDim(point)); err != nil {
		return err
	}
	return m.replace(ctx, i, i+1, point, m.world.dead)
}

// Remove takes point i away, with its neurons. Each later point's index falls by one.
func (m *Monitor) Remove(ctx context.Context, i int) error {
	if err := checkPoints(m.Len(), i); err != nil {
		return err
	}
	if err := m.replace(ctx, i, i+1, nil, renumbered(m.world.dead, i)); err != nil {
		return err
	}
	m.settings.Kills = slices.Clone(m.settings.Kills) // they were the caller's
	for k, kill := range m.settings.Kills {
		m.settings.Kills[k].Points = renumbered(kill.Points, i)
	}
	return nil
}

// renumbered returns the indices that some points have once one is removed.
func renumbered(points []int, removed int) (left []int) {
	for _, i := range points {
		if i < removed {
			left = append(left, i)
		} else if i > removed {
			left = append(left, i-1)
		}
	}
	return left
}

// Restart begins a new run from the present W: the cycles count from 1, and the rate
// starts again. Dead neurons stay dead.
func (m *Monitor) Restart(ctx context.Context) error {
	if err := m.replace(ctx, 0, 0, nil, m.world.dead); err != nil {
		return err
	}
	m.cycle, m.begun, m.past, m.events.allSteps = 0, 0, nil, 0
	m.speed, m.drifted = m.settings.Drift*m.optimum, 0
	for k := range m.tops {
		m.tops[k].Lessons = 0
	}
	return nil
}

// RestartFrom is Restart with the first top neuron at a new W, and any others idle.
func (m *Monitor) RestartFrom(ctx context.Context, start []float64) error {
	if _, err := m.importStart(start); err != nil {
		return err
	}
	if err := m.Restart(ctx); err != nil {
		return err
	}
	w, err := m.importStart(start) // a drift has moved the working coordinates
	if err != nil {
		return err
	}
	m.placeFirst(w)
	m.enter(m.world, m.optimum)
	return nil
}

// replace puts a point, or none, in the place of those from one index to another.
func (m *Monitor) replace(ctx context.Context, from, to int, point []float64, dead []int) (err error) {
	defer guard.Recover(&err)
	points, err := m.world.now()
	if err != nil {
		return err
	}
	dim, coords := points.Dim(), points.Coords()
	if points, err = geom.NewPoints(dim, slices.Concat(coords[:from*dim], point, coords[to*dim:])); err != nil {
		return err
	}
	return m.become(ctx, points, dead, m.settings.Divergence, Edited)
}

// Kill makes some bottom neurons die now, as a [Kill] would as the next cycle begins.
func (m *Monitor) Kill(ctx context.Context, points ...int) (err error) {
	defer guard.Recover(&err)
	if err := checkPoints(m.Len(), points...); err != nil {
		return err
	}
	dead := slices.Compact(slices.Sorted(slices.Values(slices.Concat(m.world.dead, points))))
	now, err := m.world.now()
	if err != nil || len(dead) == len(m.world.dead) {
		return err
	}
	// A matrix that was fitted to the points outlives them.
	return m.become(ctx, now, dead, m.world.public().Divergence(), Died)
}

func (m *Monitor) killDue(ctx context.Context, cycle int) error {
	var doomed []int
	for _, kill := range m.settings.Kills {
		if kill.Cycle != cycle {
			continue
		}
		if doomed = append(doomed, kill.Points...); kill.Support {
			cover, err := m.solve(ctx, m.world)
			if err != nil {
				return err
			}
			doomed = append(doomed, largest(cover.Balls).Support...)
		}
	}
	if doomed == nil {
		return nil
	}
	return m.Kill(ctx, doomed...)
}

// become carries every W over to the world of other points.
func (m *Monitor) become(ctx context.Context, points geom.Points, dead []int, divergence geom.Divergence, change Change) error {
	w, optimum, err := m.explore(ctx, points, dead, divergence)
	if err != nil {
		return err
	}
	carry := func(centers []float64) (carried []float64) {
		for center := range slices.Chunk(centers, m.world.space.Dim()) {
			moved, err := w.space.Import(m.world.space.Export(nil, center))
			if err != nil { // it cannot reach these points, as when it lacks a bin that they all have
				moved = w.centerAt(w.living[0])
			}
			carried = append(carried, moved...)
		}
		return carried
	}
	m.centers = carry(m.centers)
	for i := range m.past {
		m.past[i] = carry(m.past[i])
	}
	m.change = max(m.change, change)
	m.enter(w, optimum)
	return nil
}

func (m *Monitor) checkDim(point []float64) error {
	if dim := m.world.points.Dim(); len(point) != dim {
		return fmt.Errorf("the point has %d coordinates, and the others have %d", len(point), dim)
	}
	return nil
}

func checkPoints(n int, points ...int) error {
	for _, i := range points {
		if i < 0 || i >= n {
			return fmt.Errorf("there is no point %d among %d, counting from 0", i, n)
		}
	}
	return nil
}
