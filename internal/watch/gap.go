package watch

import (
	"fmt"
	"math"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
)

// figures writes the radius, the bounds on it, and their gap.
func (m *model) figures() []string {
	f := m.frame()
	radius, lower, gap := f.Radius, f.LowerBound, f.Gap
	if m.phase == done {
		radius, lower, gap = m.result.Radius, m.result.LowerBound, geom.Ball{Radius: m.result.Radius, LowerBound: m.result.LowerBound}.Gap()
	}
	exact, name := 0.0, "exact"
	for _, ball := range f.optimum {
		exact = max(exact, ball.Radius)
	}
	if len(f.optimum) > 1 {
		name = "best"
	}
	length := func(x float64) string {
		if m.view.Unit != "" {
			return text.Number(x/m.view.UnitSize, 5) + " " + m.view.Unit
		}
		return text.Number(x, 6)
	}
	return []string{
		fmt.Sprintf("%s %-11s %s %s", paint(scene.LearnedColor, "radius"), length(radius), paint(scene.ExactColor, name), length(exact)),
		fmt.Sprintf("gap %-8s %s %s", strings.Replace(text.Number(gap, 2), "+Inf", "∞", 1), paint(scene.BoundColor, "lower bound"), length(lower)),
	}
}

// gapChart draws the gap against the cycle, both on logarithmic scales, down to the tolerance.
func (m *model) gapChart(width, height int) []string {
	const labelWidth, least = 6, 1e-16
	f := m.frame()
	at := func(cycle int, gap float64) scene.Point {
		return scene.Point{math.Log10(float64(cycle)), math.Log10(max(gap, least))}
	}
	var line scene.Path
	for _, step := range m.log {
		if step.cycle < f.Cycle {
			line = append(line, at(step.cycle, step.gap))
		}
	}
	line = append(line, at(f.Cycle, f.Gap))
	box := scene.Bounds(line, scene.Path{at(1, 1), at(100, m.Plan.Tolerance)})
	box = scene.Box{Min: scene.Point{0, math.Floor(box.Min[1] + 0.05)}, Max: scene.Point{math.Ceil(box.Max[0]), math.Ceil(box.Max[1])}}
	c := newCanvas(width-labelWidth-1, height-1, box.Grow(0.015))
	c.line(line, ink)
	c.dot(line[len(line)-1], ink)
	lines := c.lines()
	for row := range lines {
		label := ""
		switch row {
		case 0:
			label = text.Number(math.Pow(10, box.Max[1]), 5)
		case len(lines) - 1:
			label = text.Number(math.Pow(10, box.Min[1]), 5)
		case len(lines) / 2:
			label = "gap"
		}
		lines[row] = paint(scene.PointColor, fmt.Sprintf("%*s│", labelWidth, label)) + lines[row]
	}
	last := " " + text.Count(int64(math.Round(math.Pow(10, box.Max[0]))), "cycle")
	return append(lines, paint(scene.PointColor, fmt.Sprintf("%*s└1%s%s", labelWidth, "", strings.Repeat("─", max(c.columns-1-len(last), 0)), last)))
}
