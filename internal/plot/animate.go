package plot

import (
	"context"
	"io"
	"math"
	"time"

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
