package demo

import (
	"context"
	"slices"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/scene"
)

// maxPeels is enough to see the radius become steady.
const maxPeels = 12

// peeling is the paper's Figs. 7 and 8, part of the way through.
type peeling struct {
	Radii    []float64 `json:"radii"` // of every round
	Done     int       `json:"done"`
	Outlines []path    `json:"outlines,omitempty"` // of the rounds that are done
	Removed  []place   `json:"removed,omitempty"`
	Outliers []place   `json:"outliers,omitempty"`
}

// onion is a set of points with some rounds of contact points taken off. Nil is one
// that is not being peeled.
type onion struct {
	analysis.Peeling
	done int
	core scene.Subject // the points that are left
}

func peel(ctx context.Context, whole scene.Subject, rounds int) (*onion, error) {
	found, err := analysis.Outliers(ctx, whole.Points, analysis.OutlierOptions{
		Divergence: whole.Options.Divergence, Side: whole.Options.Side,
		Scale: analysis.ScaleNone, MaxPeels: maxPeels, // the picture's own units
	})
	if err != nil {
		return nil, err
	}
	o := &onion{Peeling: found, done: max(0, min(rounds, len(found.Peels)-1)), core: whole}
	var kept []int
	for i, round := range found.PeelOf() {
		if round == 0 || round > o.done {
			kept = append(kept, i)
		}
	}
	o.core.Options = found.Options
	o.core.Row = func(i int) int { return whole.RowOf(kept[i]) }
	o.core.Label = func(i int) string { return whole.LabelOf(kept[i]) }
	o.core.Points, err = whole.Points.Subset(kept)
	return o, err
}

// removed returns the points that have been taken off.
func (o *onion) removed() (points [][]float64) {
	if o == nil {
		return nil
	}
	for _, round := range o.Peels[:o.done] {
		for _, i := range round.Removed {
			points = append(points, o.Points.At(i))
		}
	}
	return points
}

func (o *onion) paint(p *painter) *peeling {
	if o == nil {
		return nil
	}
	painted := &peeling{Radii: o.Radii(), Done: o.done}
	for _, round := range o.Peels[:o.done] {
		if p.kind != solid { // wires inside wires are a tangle
			painted.Outlines = slices.Concat(painted.Outlines, p.outline(round.Ball.Center, round.Ball.Radius))
		}
	}
	for _, point := range o.removed() {
		painted.Removed = append(painted.Removed, p.place(point))
	}
	for _, outlier := range o.Outliers {
		painted.Outliers = append(painted.Outliers, p.place(o.Points.At(outlier.Index)))
	}
	return painted
}
