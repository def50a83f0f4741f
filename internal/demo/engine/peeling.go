package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// maxPeels is enough to see the radius become steady.
const maxPeels = 12

// round is a ball, and the points that were then taken off, by their index in the whole.
type round = analysis.Peel

func removedBy(rounds []round) (indices []int) {
	for _, r := range rounds {
		indices = append(indices, r.Removed...)
	}
	return indices
}

// peel takes the setup's rounds off the core.
func (w *world) peel(ctx context.Context) error {
	all, err := w.rounds(ctx)
	if err != nil {
		return fmt.Errorf("cannot peel these points: %w", err)
	}
	w.peeled = all[:min(w.setup.Peel, len(all)-1)]
	w.core, _, err = w.without(w.peeled)
	return err
}

// rounds returns those that the setup has fixed, and then those that peeling goes on to.
func (w *world) rounds(ctx context.Context) (all []round, err error) {
	for _, rows := range w.setup.Peeled[:min(len(w.setup.Peeled), w.setup.Peel, maxPeels-1)] {
		left, _, err := w.without(all)
		if err != nil {
			return nil, err
		}
		var fixed round
		if fixed.Ball, err = solver.Exact(ctx, left.Points, left.Options); err != nil {
			return nil, err
		}
		for _, row := range rows {
			if row < 1 || row > w.whole.Points.Len() {
				return nil, fmt.Errorf("there is no point %d", row)
			}
			fixed.Removed = append(fixed.Removed, row-1)
		}
		all = append(all, fixed)
	}
	left, kept, err := w.without(all)
	if err != nil {
		return nil, err
	}
	found, err := analysis.Outliers(ctx, left.Points, analysis.OutlierOptions{
		Divergence: left.Options.Divergence, Side: left.Options.Side,
		Scale: analysis.ScaleNone, MaxPeels: maxPeels - len(all), // the picture's own units
	})
	for _, next := range found.Peels {
		for k, i := range next.Removed {
			next.Removed[k] = kept[i]
		}
		all = append(all, next)
	}
	return all, err
}

// without returns the points that some rounds leave, and their indices in the whole.
func (w *world) without(rounds []round) (left scene.Subject, kept []int, err error) {
	removed := removedBy(rounds)
	for i := range w.whole.Points.Len() {
		if !slices.Contains(removed, i) {
			kept = append(kept, i)
		}
	}
	left = w.whole
	left.Row = func(i int) int { return w.whole.RowOf(kept[i]) }
	left.Label = func(i int) string { return w.whole.LabelOf(kept[i]) }
	left.Points, err = w.whole.Points.Subset(kept)
	return left, kept, err
}

func (w *world) marker(p *painter, i int) marker {
	return marker{Row: w.whole.RowOf(i), Label: shorten(w.whole.LabelOf(i)), At: p.place(w.whole.Points.At(i))}
}

func (w *world) paintPeeled(p *painter) (painted []peeledRound) {
	for _, r := range w.peeled {
		var one peeledRound
		if p.kind != solid { // wires inside wires are a tangle
			one.Outline = p.outline(r.Ball.Center, r.Ball.Radius)
		}
		for _, i := range r.Removed {
			one.Removed = append(one.Removed, w.marker(p, i))
		}
		painted = append(painted, one)
	}
	return painted
}

// peeling returns the radius of every round, and the points that netsim outliers names.
func (w *world) peeling(ctx context.Context, p *painter) *peeling {
	painted := &peeling{Radii: []number{}, Outliers: []marker{}}
	all, err := w.rounds(ctx)
	if err != nil {
		painted.Fault = "These points cannot be peeled: " + err.Error()
		return painted
	}
	for _, r := range all {
		painted.Radii = append(painted.Radii, number(r.Ball.Radius))
	}
	verdict, err := analysis.Outliers(ctx, w.whole.Points, analysis.OutlierOptions{Divergence: w.divergence, Side: w.config.Side})
	if err != nil {
		painted.Fault = "No outliers are ringed: " + err.Error()
	}
	for _, outlier := range verdict.Outliers {
		painted.Outliers = append(painted.Outliers, w.marker(p, outlier.Index))
	}
	return painted
}
