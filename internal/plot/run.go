package plot

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

// Run draws a run: the plane, and the bounds closing on the radius. As a GIF it is an
// animation. A run that was interrupted may have no cycles, and no exact ball.
func Run(ctx context.Context, w io.Writer, f Format, run scene.Run) error {
	picture, err := newRunPicture(ctx, run)
	if err != nil {
		return err
	}
	if f == GIF && len(run.Cycles) > 0 {
		return picture.animate(ctx, w)
	}
	own, err := picture.ballPanels(ctx)
	if err != nil {
		return err
	}
	return append(picture.finish(), slices.Collect(slices.Chunk(own, 2))...).write(w, f)
}

// ballPanels gives each of several balls a panel, if a projection cannot show them together.
func (r *runPicture) ballPanels(ctx context.Context) ([]stack, error) {
	// On the first side W lacks every bin that some row does, and a view of its own rows may need one.
	lacksBins := r.run.Traits().Histograms() && r.run.Options.Side == geom.First && slices.Contains(r.run.Points.Coords(), 0)
	if r.backdrop.view.Kind != scene.Radial || lacksBins {
		return nil, nil
	}
	return panelEach(ctx, r.run.Subject, largestFirst(r.run.Groups()), func(p *plane, ball geom.Ball) {
		edge, center := p.view.Edge(ball.Center, ball.Radius), p.centers(solver.MinMax, ball)
		center.name, center.color = "W", scene.LearnedColor
		p.frame(edge)
		p.addPoints()
		p.add(layer{name: "W's ball", color: scene.LearnedColor, lines: []path{edge}, width: 1.1}, center)
	})
}

// runPicture holds what every moment of a run shares.
type runPicture struct {
	run       scene.Run
	backdrop  *plane
	trails    []path // of each W, before each kept cycle and after the last; NaN while it is idle
	starts    []point
	contacts  []int
	exact     float64 // the radius, or NaN
	densities *panel  // of Gaussians, or nil
}

func newRunPicture(ctx context.Context, run scene.Run) (*runPicture, error) {
	best, learned := run.BestBalls(), scene.BallsOf(run.Result.Result)
	var focus geom.Ball
	if all := slices.Concat(best, learned); len(all) > 0 && run.Config.Centers <= 1 {
		focus = all[0]
	}
	p, err := newPlane(ctx, run.Subject, focus)
	if err != nil {
		return nil, err
	}
	r := &runPicture{run: run, backdrop: p, exact: math.NaN()}
	r.follow()
	// A start far from the points must not shrink them to a speck.
	edges := append(p.view.Edges(best), p.view.Edges(learned)...)
	near := p.view.Frame(edges...).Grow(0.5)
	p.frame(append(edges, slices.DeleteFunc(slices.Concat(r.trails...), func(w point) bool { return !near.Contains(w) }))...)
	p.title, p.note = titled("Self-organization", run.Subject), run.Description()+"; "+scene.Describe(run.Config.Settings)
	if drifted := run.Result.Drifted; drifted != 0 {
		p.footer = sentences("The picture follows the points, which drifted by "+number(drifted, 4)+" along the first axis", p.footer)
	}
	if run.Config.Centers > 1 && p.view.Kind == scene.Radial {
		p.footer = sentences(p.footer, "That is the points' mean, so no ball can be drawn here")
	}
	plain := run.Config.Centers <= 1 && len(run.Result.Dead) == 0
	if plain {
		p.addVoronoi()
	}
	// It is wide and pale, so that it still shows when the network's ball lies on it.
	exact := layer{name: "exact ball", color: scene.ExactColor.Tint(0.5), lines: p.view.Edges(best), width: 3}
	if len(best) > 1 {
		exact.name, exact.width = "best balls found by solve", 2
	}
	if len(run.Result.Dead) > 0 {
		exact.name += ", of the survivors"
	}
	p.add(exact)
	p.addPoints(run.Result.Dead...)
	for _, ball := range best {
		if !(ball.Radius <= r.exact) {
			r.exact, r.contacts = ball.Radius, ball.Support
		}
	}
	if plain && len(best) > 0 && isGaussian(run.Subject) {
		minMax, minAvg, err := bothCenters(ctx, run.Subject, best[0])
		if err != nil {
			return nil, err
		}
		r.densities = densities(run.Subject, minMax, minAvg)
	}
	return r, nil
}

// finish returns the figure of the run's result.
func (r *runPicture) finish() figure {
	result := r.run.Result
	status := "Stopped before the first cycle"
	if result.Center != nil {
		status = fmt.Sprintf("Radius %s after %s", r.backdrop.radius(result.Radius), text.Count(result.Cycles, "cycle"))
	}
	if result.Stop == solver.Interrupted || result.Stop == solver.HitLimit || result.Stop == solver.LostPoints {
		status += ", unfinished"
	}
	return r.figure(len(r.run.Cycles), scene.BallsOf(result.Result), result.Dead, status, nil)
}

// figure returns the figure after some of the kept cycles, with the network's balls.
func (r *runPicture) figure(done int, balls []geom.Ball, dead []int, status string, pull *layer) figure {
	p := r.backdrop.clone()
	p.addDoomed(r.run.Result.Dead, dead)
	p.add(layer{name: "W's ball", color: scene.LearnedColor, lines: p.view.Edges(balls), width: 1.1})
	p.addContacts(r.contacts)
	trail := layer{name: "W's trail", color: scene.LearnedColor.Tint(0.8), width: 0.7}
	for _, line := range r.trails {
		trail.lines = append(trail.lines, line[:done+1])
	}
	centers := p.centers(solver.MinMax, balls...)
	centers.name, centers.color = "W", scene.LearnedColor
	p.add(trail, layer{name: "start", color: scene.LearnedColor, marks: r.starts[:min(len(r.starts), len(balls), maxTags)], shape: plus, size: 4}, centers)
	if pull != nil {
		p.add(*pull)
	} else if r.run.Label != nil {
		p.name(r.contacts)
	}
	row := []stack{{&p.panel}, r.convergence(min(done+1, len(r.run.Cycles)), status)}
	if r.densities != nil {
		curves := *r.densities
		for _, ball := range balls {
			curves.layers = append(slices.Clip(curves.layers), layer{
				name: "W", color: scene.LearnedColor, lines: []path{scene.Density(ball.Center, curves.x.low, curves.x.high)}, width: 0.9,
			})
		}
		row = append(row, stack{&curves})
	}
	return figure{row}
}
