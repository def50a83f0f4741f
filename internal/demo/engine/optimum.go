package engine

import (
	"context"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// centersEffort keeps the search for several balls to a fraction of a second.
const centersEffort = 20

// best is the answer that the network is after: a ball for each centre, the largest
// first. Supports count among all the points. It has no balls if it is unknown.
type best struct {
	balls    []geom.Ball
	unproved bool
	dead     []int
}

// findBest returns the best balls around the points that are not dead.
func findBest(ctx context.Context, subject scene.Subject, centers int, dead []int) (found best, err error) {
	found.dead = dead
	var living []int
	for i := range subject.Points.Len() {
		if _, is := slices.BinarySearch(dead, i); !is {
			living = append(living, i)
		}
	}
	if centers <= 1 {
		ball, err := solver.ExactSubset(ctx, subject.Points, living, subject.Options)
		found.balls = []geom.Ball{ball}
		return found, err
	}
	points, err := subject.Points.Subset(living)
	if err != nil {
		return found, err
	}
	cover, err := solver.Centers(ctx, points, centers, solver.CentersOptions{Options: subject.Options, Effort: centersEffort})
	for _, ball := range cover.Balls {
		for k, i := range ball.Support {
			ball.Support[k] = living[i]
		}
	}
	found.balls, found.unproved = cover.Balls, !cover.Proved
	return found, err
}

// largest returns the ball whose radius counts. Its Center is nil if that is unknown.
func (b best) largest() geom.Ball {
	if len(b.balls) == 0 {
		return geom.Ball{}
	}
	return b.balls[0]
}

func (p *painter) optimum(b best) optimum {
	painted := optimum{Contacts: p.indices(b.largest().Support), Dead: p.indices(b.dead), Unproved: b.unproved}
	for k, exact := range b.balls {
		if k == 0 {
			painted.Exact = p.ball(exact.Center, exact.Radius)
		} else {
			painted.Lesser = append(painted.Lesser, p.ball(exact.Center, exact.Radius))
		}
	}
	return painted
}

// survivors returns the optimum once some neurons have died. Deaths are few, so it keeps the last.
func (p *painter) survivors(ctx context.Context, dead []int) (*optimum, error) {
	if len(dead) == 0 {
		return nil, nil
	}
	if !slices.Equal(dead, p.mourned.dead) {
		found, err := findBest(ctx, p.subject, p.settings.Centers, dead)
		if err != nil {
			return nil, err
		}
		p.mourned = found
	}
	return new(p.optimum(p.mourned)), nil
}

// indices returns the places of some points among those that are drawn, if they are.
func (p *painter) indices(points []int) []int {
	drawn := []int{}
	for _, i := range points {
		if k := p.index(i); k >= 0 {
			drawn = append(drawn, k)
		}
	}
	return drawn
}
