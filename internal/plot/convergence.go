package plot

import (
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// leastGap is where a logarithmic axis shows a gap of 0.
const leastGap = 1e-16

// convergence returns the charts of a run's bounds and of their gap. The axes fit the
// whole run, and the lines show its first kept cycles.
func (r *runPicture) convergence(shown int, status string) stack {
	run, of := r.run, r.backdrop
	series := func(name string, color scene.Color, width vg.Length, value func(solver.UpdateEvent) float64) layer {
		line := make(path, len(run.Cycles))
		for i, cycle := range run.Cycles {
			line[i] = point{float64(cycle.Cycle), value(cycle)}
		}
		return lineLayer(name, color, width, line)
	}
	cycles := axis{whole: true, log: len(run.Cycles) > 30}
	bounds := &panel{title: "Convergence", note: status, x: cycles, y: of.radiusAxis(), height: 118, grid: true}
	unit := of.view.UnitSize
	bounds.add(
		series("farthest", scene.WinnerColor, 0.7, func(e solver.UpdateEvent) float64 { return e.Farthest / unit }),
		series("radius", scene.LearnedColor, 1.4, func(e solver.UpdateEvent) float64 { return e.Radius / unit }),
		series("lower bound", scene.BoundColor, 1.4, func(e solver.UpdateEvent) float64 { return e.LowerBound / unit }))
	bounds.fit()
	// A start far from the points must not flatten the rest.
	if top := 5 * run.Result.Radius / unit; top > 0 && bounds.y.high > top {
		bounds.y.low, bounds.y.high = -top/20, top
	}

	gap := &panel{x: cycles, y: axis{label: "gap", log: true}, height: 108, grid: true}
	gap.x.label = "cycle"
	gap.add(series("radius / lower bound − 1", ink, 1.2, func(e solver.UpdateEvent) float64 { return max(e.Gap, leastGap) }))
	if slices.ContainsFunc(run.Cycles, func(e solver.UpdateEvent) bool { return e.Gap < leastGap }) {
		gap.layers[0].name += " (0 is drawn at " + number(leastGap, 1) + ")"
	}
	gap.fit()
	gap.x.low, gap.x.high, gap.x.hidden = bounds.x.low, bounds.x.high, bounds.x.hidden

	for _, p := range []*panel{bounds, gap} {
		for i := range p.layers {
			l := &p.layers[i]
			l.lines, l.marks = []path{l.lines[0][:shown]}, l.marks[:min(shown, len(l.marks))]
		}
	}
	if name := "exact"; r.exact >= 0 {
		if run.Config.Centers > 1 {
			name = "solve"
		}
		level := path{{bounds.x.low, r.exact / unit}, {bounds.x.high, r.exact / unit}}
		bounds.add(layer{name: name, color: scene.ExactColor, lines: []path{level}, width: 0.9, dashed: true})
	}
	return stack{bounds, gap}
}
