package plot

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

var errNoBall = errors.New("there is no ball to draw")

// Solve draws a subject with the ball that [solver.Exact] found for it. Gaussians are
// also drawn as density curves, with both their MINMAX and their MINAVG centre.
func Solve(ctx context.Context, w io.Writer, f Format, subject scene.Subject, ball geom.Ball) error {
	if ball.Center == nil {
		return errNoBall
	}
	p, err := newPlane(ctx, subject, ball)
	if err != nil {
		return err
	}
	p.title, p.note = titled("Smallest ball", subject), subject.Description()+"; radius "+p.radius(ball.Radius)
	if subject.Options.Objective == solver.MinAvg {
		p.title = titled("Ball about the MINAVG centre", subject)
	}
	p.addBalls("ball", ball)
	p.name(ball.Support)
	if !isGaussian(subject) {
		return figure{{{&p.panel}}}.write(w, f)
	}
	minMax, minAvg, err := bothCenters(ctx, subject, ball)
	if err != nil {
		return err
	}
	p.layers = p.layers[:len(p.layers)-1] // its centre is one of these two
	p.add(p.centers(solver.MinAvg, minAvg), p.centers(solver.MinMax, minMax))
	p.layers[len(p.layers)-1].name = "MINMAX centre"
	return figure{{{&p.panel}, {densities(subject, minMax, minAvg)}}}.write(w, f)
}

// addBalls frames exact balls, and draws them with the points. The centres are the last layer.
func (p *plane) addBalls(name string, balls ...geom.Ball) {
	centers := p.centers(p.subject.Options.Objective, balls...)
	if p.subject.Noun() == "ball" {
		name += " around them"
	}
	edges, inside := layer{name: name, color: centers.color, width: 1.4}, layer{color: centers.color, shade: 0.07}
	var contacts []int
	for k, ball := range balls {
		edge := p.view.Edge(ball.Center, ball.Radius)
		edges.lines, contacts = append(edges.lines, edge), append(contacts, ball.Support...)
		// A cap that reaches the far side of the Earth is not the inside of its edge on the map.
		if at := centers.marks[k]; p.view.Kind != scene.Map || math.Hypot(at[0], at[1])*p.view.UnitSize+ball.Radius < 3*geom.EarthRadius {
			inside.lines = append(inside.lines, edge)
		}
	}
	if len(balls) > maxTags {
		edges.width, centers.size, contacts = 0.7, 2.5, nil
	}
	p.frame(edges.lines...)
	p.add(inside)
	p.addPoints()
	p.add(edges)
	p.addContacts(slices.Compact(slices.Sorted(slices.Values(contacts))))
	p.add(centers)
}

func (p *plane) centers(objective solver.Objective, balls ...geom.Ball) layer {
	l := layer{name: "centre", color: scene.ExactColor, shape: cross, size: 4.5}
	if objective == solver.MinAvg {
		l = layer{name: "MINAVG centre", color: scene.MinAvgColor, shape: diamond, size: 4.5}
	}
	for _, ball := range balls {
		l.marks = append(l.marks, p.view.Project(ball.Center))
	}
	return l
}
