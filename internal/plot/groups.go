package plot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
)

// How many of several balls are drawn, the largest first: together, or in a panel each.
const maxBalls, maxBallPanels = 1000, 6

// Groups draws several balls. A projection is true about one centre only, so where the
// points need one, each ball has a panel with its own members.
func Groups(ctx context.Context, w io.Writer, f Format, subject scene.Subject, groups []scene.Group) error {
	if len(groups) == 0 {
		return errNoBall
	}
	groups = largestFirst(groups)
	if subject.Kind() == scene.Radial {
		return groupPanels(ctx, w, f, subject, groups)
	}
	p, err := newPlane(ctx, subject, geom.Ball{})
	if errors.Is(err, geom.ErrNoCommonBin) { // only each ball's own points have one
		return groupPanels(ctx, w, f, subject, groups)
	} else if err != nil {
		return fmt.Errorf("the balls cannot share one picture: %w", err)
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

// largestFirst sorts a copy of the groups, and numbers those that have no name.
func largestFirst(groups []scene.Group) []scene.Group {
	groups = slices.Clone(groups)
	for k := range groups {
		groups[k].Name = cmp.Or(groups[k].Name, fmt.Sprint("ball ", k+1))
	}
	slices.SortStableFunc(groups, func(a, b scene.Group) int { return cmp.Compare(b.Ball.Radius, a.Ball.Radius) })
	return groups
}

func groupPanels(ctx context.Context, w io.Writer, f Format, subject scene.Subject, groups []scene.Group) error {
	stacks, err := panelEach(ctx, subject, groups, func(p *plane, ball geom.Ball) {
		p.addBalls("ball", ball)
		p.name(ball.Support)
	})
	if err != nil {
		return err
	}
	return inRows(stacks).write(w, f)
}

// panelEach gives each of the first groups a panel with its own members, for fill to draw in.
func panelEach(ctx context.Context, subject scene.Subject, groups []scene.Group, fill func(*plane, geom.Ball)) (stacks []stack, err error) {
	for k, g := range groups[:min(len(groups), maxBallPanels)] {
		own, ball, err := subject.Part(g)
		if err != nil {
			return nil, err
		}
		p, err := newPlane(ctx, own, ball)
		if err != nil {
			return nil, err
		}
		p.title = titled(g.Name, subject)
		p.note = fmt.Sprintf("%s; radius %s, number %d of %s by size", own.Description(), p.radius(ball.Radius), k+1, text.Count(len(groups), ""))
		fill(p, ball)
		stacks = append(stacks, stack{&p.panel})
	}
	return stacks, nil
}
