package plot

import (
	"context"
	"errors"
	"io"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// Solve draws a subject with the ball that [solver.Exact] found for it. Gaussians are
// also drawn as density curves, with both their MINMAX and their MINAVG centre.
func Solve(ctx context.Context, w io.Writer, f Format, subject scene.Subject, ball geom.Ball) error {
	if ball.Center == nil {
		return errors.New("there is no ball to draw")
	}
	p, err := newPlane(ctx, subject, ball)
	if err != nil {
		return err
	}
	title, center := "Smallest ball", layer{name: "centre", color: scene.ExactColor, shape: cross, size: 4.5}
	if subject.Options.Objective == solver.MinAvg {
		title, center = "Ball about the MINAVG centre", minAvgMark(nil)
	}
	center.marks = []point{p.view.Project(ball.Center)}
	p.title = titled(title, subject)
	p.note = p.describe() + "; radius " + p.radius(ball.Radius)

	outline := []path{p.outline(ball.Center, ball.Radius)}
	p.frame(outline...)
	p.add(layer{color: center.color, lines: outline, shade: 0.07})
	p.addPoints()
	name := "ball"
	if p.noun() == name {
		name = "ball around them"
	}
	p.add(layer{name: name, color: center.color, lines: outline, width: 1.4})
	p.addContacts(ball.Support)
	p.name(ball.Support)
	if !isGaussian(subject) {
		p.add(center)
		return figure{{{&p.panel}}}.write(w, f)
	}
	minMax, minAvg, err := bothCenters(ctx, subject, ball)
	if err != nil {
		return err
	}
	p.add(minAvgMark([]point{p.view.Project(minAvg.Center)}),
		layer{name: "MINMAX centre", color: scene.ExactColor, marks: []point{p.view.Project(minMax.Center)}, shape: cross, size: 4.5})
	return figure{{{&p.panel}, {densities(subject, minMax, minAvg)}}}.write(w, f)
}

func minAvgMark(marks []point) layer {
	return layer{name: "MINAVG centre", color: scene.MinAvgColor, marks: marks, shape: diamond, size: 4.5}
}
