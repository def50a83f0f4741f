package watch

import (
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
)

// Past these, dots hide lines; the Voronoi diagram is too slow; and marks hide the picture.
const crowd, maxVoronoiPoints, maxMarks = 300, 2000, 24

// balls returns the network's: those that this cycle measured, or in the end the result's.
func (m *model) balls() []geom.Ball {
	if m.phase == done {
		return scene.BallsOf(m.result.Result)
	}
	return m.frame().Balls()
}

// plane draws the points, and what the network makes of them.
func (m *model) plane(columns, rows int) []string {
	f, view, balls := m.frame(), m.view, m.balls()
	c := newCanvas(columns, rows, m.camera(balls, float64(2*columns)/float64(4*rows)))
	if m.voronoi && len(view.Points) <= maxVoronoiPoints && len(f.optimum) == 1 && f.Dead == nil {
		for _, cell := range view.Voronoi(c.box, 40) {
			c.stroke(scene.GuideColor, cell.Edges...)
		}
	}
	for _, at := range scene.Without(view.Points, f.Dead) {
		c.dot(at, scene.PointColor)
	}
	c.opaque = len(view.Points) > crowd
	if m.exact {
		c.stroke(scene.ExactColor, view.Edges(f.optimum)...)
	}
	for _, step := range m.log {
		if m.trail && (step.cycle < f.Cycle || step.cycle == f.Cycle && m.phase == done) {
			c.line(scene.Path{step.from, step.to}, scene.LearnedColor.Tint(0.6))
		}
	}
	c.stroke(scene.LearnedColor, view.Edges(balls)...)
	m.markPoints(c)

	var centers []scene.Point
	for _, ball := range balls {
		centers = append(centers, view.Project(ball.Center))
	}
	if from, to := f.Move(); m.winnerKnown() {
		c.line(view.Geodesic(from, m.Subject.Points.At(f.Winner)), scene.WinnerColor)
		c.mark(view.Points[f.Winner], '◆', scene.WinnerColor)
		if m.phase == updatePhase {
			centers = slices.Replace(centers, f.Center, min(f.Center+1, len(centers)), view.Along(from, to, m.progress))
		}
	}
	for _, at := range centers {
		c.mark(at, 'W', scene.LearnedColor)
	}
	return c.lines()
}

func (m *model) markPoints(c *canvas) {
	f := m.frame()
	var contacts []int
	for _, ball := range f.optimum {
		contacts = append(contacts, ball.Support...)
	}
	if len(m.view.Points) <= maxMarks {
		for _, at := range m.view.Points {
			c.mark(at, '•', scene.PointColor)
		}
	}
	if m.exact && len(contacts) <= maxMarks {
		for _, i := range contacts {
			c.mark(m.view.Points[i], 'o', scene.ContactColor)
		}
	}
	for _, i := range f.Dead[:min(len(f.Dead), crowd)] {
		c.mark(m.view.Points[i], '×', ink)
	}
}

// camera returns the box to show. It widens to keep W in sight, and zooms in on W.
func (m *model) camera(balls []geom.Ball, aspect float64) scene.Box {
	box, w := m.home, m.view.Project(balls[0].Center)
	if !box.Contains(w) {
		box = scene.Bounds(box.Corners(), scene.Path{w}).Grow(0.04)
	}
	if m.view.EqualAspect {
		box = box.Fit(aspect)
	}
	if m.zoom != 1 && scene.Finite(w) {
		for j, half := range box.Half() {
			if j == 0 || m.view.Kind != scene.Line {
				box.Min[j], box.Max[j] = w[j]-half/m.zoom, w[j]+half/m.zoom
			}
		}
	}
	return box.Grow(0)
}
