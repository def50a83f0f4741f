package plot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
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

// How many of several balls are drawn, the largest first: together, or in a panel each.
const maxBalls, maxBallPanels = 1000, 6

// Groups draws several balls. A projection is true about one centre only, so where the
// points need one, each ball has a panel with its own members.
func Groups(ctx context.Context, w io.Writer, f Format, subject scene.Subject, groups []scene.Group) error {
	if len(groups) == 0 {
		return errNoBall
	}
	groups = slices.Clone(groups)
	for k := range groups {
		groups[k].Name = cmp.Or(groups[k].Name, fmt.Sprint("ball ", k+1))
	}
	slices.SortStableFunc(groups, func(a, b scene.Group) int { return cmp.Compare(b.Ball.Radius, a.Ball.Radius) })
	if subject.Kind() == scene.Radial {
		return groupPanels(ctx, w, f, subject, groups)
	}
	p, err := newPlane(ctx, subject, geom.Ball{})
	if err != nil {
		return err
	}
	p.title = titled(text.Count(len(groups), "ball"), subject)
	p.note = subject.Description() + "; largest radius " + p.radius(groups[0].Ball.Radius)
	var balls []geom.Ball
	for _, g := range groups[:min(len(groups), maxBalls)] {
		if balls = append(balls, g.Ball); len(groups) <= maxTags {
			p.tags = append(p.tags, tag{at: p.view.Project(g.Ball.Center), words: g.Name})
		}
	}
	name := "balls"
	if len(balls) < len(groups) {
		name = "the " + text.Count(len(balls), "largest ball")
	}
	p.addBalls(name, balls...)
	return figure{{{&p.panel}}}.write(w, f)
}

func groupPanels(ctx context.Context, w io.Writer, f Format, subject scene.Subject, groups []scene.Group) error {
	var stacks []stack
	for k, g := range groups[:min(len(groups), maxBallPanels)] {
		p, err := newPlane(ctx, subject, g.Ball)
		if err != nil {
			return err
		}
		all := p.view.Points
		p.view.Points = slices.Repeat(path{{math.NaN()}}, len(all))
		for _, i := range slices.Concat(g.Members, g.Ball.Support) {
			p.view.Points[i] = all[i]
		}
		p.title = titled(g.Name, subject)
		p.note = fmt.Sprintf("%s of %s; radius %s, number %d of %s by size", text.Count(len(g.Members), ""), subject.Description(),
			p.radius(g.Ball.Radius), k+1, text.Count(len(groups), ""))
		p.addBalls("ball", g.Ball)
		p.name(g.Ball.Support)
		stacks = append(stacks, stack{&p.panel})
	}
	return inRows(stacks).write(w, f)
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
		// A cap that holds the far side of the Earth lies outside its edge on the map.
		if at := centers.marks[k]; p.view.Kind != scene.Map || math.Hypot(at[0], at[1])*p.view.UnitSize+ball.Radius < math.Pi*geom.EarthRadius {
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
