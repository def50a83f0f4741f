package plot

import (
	"context"
	"fmt"
	"io"
	"slices"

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
	return picture.finish().write(w, f)
}

// runPicture holds what every moment of a run shares.
type runPicture struct {
	run       scene.Run
	backdrop  *plane
	trail     path   // of W, before each kept cycle and after the last
	densities *panel // of Gaussians, or nil
}

func newRunPicture(ctx context.Context, run scene.Run) (*runPicture, error) {
	about := run.Exact
	if about.Center == nil {
		about = run.Result.Ball
	}
	p, err := newPlane(ctx, run.Subject, about)
	if err != nil {
		return nil, err
	}
	r := &runPicture{run: run, backdrop: p}
	for i, cycle := range run.Cycles {
		if r.trail = append(r.trail, p.view.Project(cycle.W)); i == len(run.Cycles)-1 {
			r.trail = append(r.trail, p.view.Project(cycle.Next))
		}
	}
	exact, learned := p.outline(run.Exact.Center, run.Exact.Radius), p.outline(run.Result.Center, run.Result.Radius)
	// A start far from the points must not shrink them to a speck.
	near := p.view.Frame(exact, learned).Grow(0.5)
	p.frame(exact, learned, slices.DeleteFunc(slices.Clone(r.trail), func(w point) bool { return !near.Contains(w) }))
	p.title = titled("Self-organization", run.Subject)
	p.note = fmt.Sprintf("%s; %v rule", p.describe(), solver.PartName(run.Config.WithDefaults().Rule))
	if run.Config.Rule != solver.Corrective {
		p.note += fmt.Sprintf(", rate %v", solver.PartName(run.Config.WithDefaults().Rate))
	}
	p.addVoronoi()
	if exact != nil {
		// It is wide and pale, so that it still shows when the network's ball lies on it.
		p.add(layer{name: "exact ball", color: scene.ExactColor.Tint(0.5), lines: []path{exact}, width: 3})
	}
	p.addPoints()
	if exact != nil && isGaussian(run.Subject) {
		minMax, minAvg, err := bothCenters(ctx, run.Subject, run.Exact)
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
	if result.Stop == solver.Interrupted || result.Stop == solver.HitLimit {
		status += ", unfinished"
	}
	return r.moment(len(r.run.Cycles), result.Center, result.Radius, status, nil)
}

// during returns the figure of kept cycle i, as the winner pulls on W.
func (r *runPicture) during(i int) figure {
	cycle, view := r.run.Cycles[i], r.backdrop.view
	pull := layer{color: scene.WinnerColor, width: 1.4, size: 3.6}
	pull.lines, pull.marks = []path{view.Geodesic(cycle.W, r.run.Points.At(cycle.Winner))}, []point{view.Points[cycle.Winner]}
	status := fmt.Sprintf("Cycle %s: the farthest is at %s", text.Count(cycle.Cycle, ""), r.backdrop.radius(cycle.Distance))
	return r.moment(i, cycle.W, cycle.Distance, status, &pull)
}

// moment returns the figure after some of the kept cycles, with W and its ball.
func (r *runPicture) moment(done int, w []float64, radius float64, status string, pull *layer) figure {
	p := r.backdrop.clone()
	if ball := p.outline(w, radius); ball != nil {
		p.add(layer{name: "W's ball", color: scene.LearnedColor, lines: []path{ball}, width: 1.1})
	}
	p.addContacts(r.run.Exact.Support)
	if len(r.trail) > 0 {
		p.add(layer{name: "W's trail", color: scene.LearnedColor.Tint(0.8), lines: []path{r.trail[:done+1]}, width: 0.7},
			layer{name: "start", color: scene.LearnedColor, marks: r.trail[:1], shape: plus, size: 4})
	}
	if w != nil {
		p.add(layer{name: "W", color: scene.LearnedColor, marks: []point{p.view.Project(w)}, shape: cross, size: 4.5})
	}
	if pull != nil {
		pull.name = "winner's pull"
		p.add(*pull)
	} else if r.run.Label != nil {
		p.name(r.run.Exact.Support)
	}
	row := []stack{{&p.panel}, convergence(r.run, min(done+1, len(r.run.Cycles)), status, p)}
	if r.densities != nil {
		curves := *r.densities
		if w != nil {
			curves.layers = append(slices.Clip(curves.layers), layer{
				name: "W", color: scene.LearnedColor, lines: []path{scene.Density(w, curves.x.low, curves.x.high)}, width: 0.9,
			})
		}
		row = append(row, stack{&curves})
	}
	return figure{row}
}
