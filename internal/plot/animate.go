package plot

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

// An animation shows the first cycles slowly, one by one, and then ever fewer.
const slowFrames, maxFrames = 12, 44

// framesOf returns which of the kept cycles an animation shows.
func framesOf(cycles []solver.UpdateEvent) (frames []int) {
	growth := math.Pow(float64(cycles[len(cycles)-1].Cycle)/slowFrames, 1.0/(maxFrames-slowFrames))
	due := 0.0
	for i, cycle := range cycles {
		if i < slowFrames || float64(cycle.Cycle) >= due {
			frames, due = append(frames, i), float64(cycle.Cycle)*growth
		}
	}
	return frames
}

func (r *runPicture) animate(ctx context.Context, w io.Writer) error {
	last := r.finish()
	size := last.size()
	size.Y = max(size.Y, r.during(len(r.run.Cycles)-1).size().Y)
	film := newFilm(size)
	for _, i := range framesOf(r.run.Cycles) {
		if err := ctx.Err(); err != nil {
			return err
		}
		shown := 160 * time.Millisecond
		if i < slowFrames {
			shown = 550 * time.Millisecond
		}
		film.add(r.during(i), shown)
	}
	film.add(last, 3*time.Second)
	return film.write(w)
}

// follow sets the trails.
func (r *runPicture) follow() {
	cycles := r.run.Cycles
	place := func(i int, centers [][]float64) {
		for k, center := range centers {
			at := r.backdrop.view.Project(center)
			if k == len(r.trails) {
				r.trails, r.starts = append(r.trails, slices.Repeat(path{{math.NaN()}}, len(cycles)+1)), append(r.starts, at)
			}
			r.trails[k][i] = at
		}
	}
	for i, cycle := range cycles {
		moment := scene.MomentOf(cycle)
		if place(i, moment.Before); i == len(cycles)-1 {
			place(i+1, moment.After)
		}
	}
}

// during returns the figure of kept cycle i, as the winner pulls on W.
func (r *runPicture) during(i int) figure {
	moment, view := scene.MomentOf(r.run.Cycles[i]), r.backdrop.view
	from, _ := moment.Move()
	pull := layer{name: "winner's pull", color: scene.WinnerColor, width: 1.4, size: 3.6}
	pull.lines, pull.marks = []path{view.Geodesic(from, r.run.Points.At(moment.Winner))}, []point{view.Points[moment.Winner]}
	status := fmt.Sprintf("Cycle %s: the farthest is at %s", text.Count(moment.Cycle, ""), r.backdrop.radius(moment.Farthest))
	return r.figure(i, moment.Balls(), moment.Dead, status, &pull)
}
