package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

const (
	maxReplayFrames = 240
	minReplayFrames = 8
	// replayBytes is what the stage and the frames may take. It leaves room, within
	// 4 MiB, for the charts' steps and the page.
	replayBytes = 3 << 20
	// maxRerunWork bounds the cycles times the points that are run again for their
	// ranks: a few seconds. maxMeasureWork bounds the coordinates that are measured.
	maxRerunWork   = 1e7
	maxMeasureWork = 1e9
)

// Replay is a whole run, for a page with no engine.
type Replay struct {
	Stage  *stage   `json:"stage"`
	Frames []*frame `json:"frames"`
}

// Record returns a replay that ends on the run's result, and takes a few megabytes at
// most: it has the first cycles and ever fewer of the later ones, and a sample of a
// large set of points.
//
// It runs a small network again to record its ranks, so it may take as long as the
// run did. It returns soon after ctx is cancelled.
func Record(ctx context.Context, run scene.Run) (*Replay, error) {
	if run.Result.Center == nil {
		return nil, errors.New("the run ended before it had a ball to replay")
	}
	about := run.Exact
	if about.Center == nil {
		about = run.Result.Ball
	}
	p, err := newPainter(ctx, run.Subject, run.Exact, about, nil)
	if err != nil {
		return nil, err
	}
	final := p.result(run.Result.Result)
	chosen := spread(run.Cycles, frameCount(run, final))
	if p.drawn == nil {
		p.drawn = sample(p, chosen)
	}
	config := run.Config
	config.Wiring = cmp.Or(run.Result.Wiring, config.Wiring)
	shown, err := p.stage(ctx, config, nil)
	if err != nil {
		return nil, err
	}
	shown.Goroutines = run.Result.Goroutines

	frames, err := rerun(ctx, p, config, chosen)
	if err != nil {
		return nil, err
	}
	for _, event := range chosen[len(frames):] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		ruler := run.Result.Ball
		ruler.Center = event.W
		frames = append(frames, p.frame(event, func(i int) float64 { return ruler.Distance(run.Points.At(i)) }))
	}
	frames = shrink(shown, frames)
	addSteps(p, frames, run.Cycles)
	if len(frames) == 0 {
		frames = []*frame{{step: step{Cycle: run.Result.Cycles}, Ball: final.Ball, Winner: -1, Distances: []rounded{}}}
	}
	frames[len(frames)-1].Result = final
	return &Replay{Stage: shown, Frames: frames}, nil
}

// rerun returns frames with ranks, for as many of the cycles as it can afford.
func rerun(ctx context.Context, p *painter, config network.Config, cycles []solver.UpdateEvent) (frames []*frame, err error) {
	n, dim := p.subject.Points.Len(), p.subject.Points.Dim()
	if n > MaxPoints || len(cycles) == 0 {
		return nil, nil
	}
	if config.Wiring == network.Mesh {
		config.Wiring = network.Bus // the same ranks, without the n² messages
	}
	config.OnPhase = nil
	again, err := newSession(ctx, p, config)
	if err != nil {
		return nil, err
	}
	defer again.close()
	affordable := maxRerunWork / ((n + 50) * (1 + dim/200))
	for _, event := range cycles {
		if event.Cycle > affordable {
			break
		}
		for again.update.Cycle < event.Cycle {
			if err := again.network.Step(ctx); err != nil {
				return nil, err
			}
		}
		frames = append(frames, again.frame())
	}
	return frames, nil
}

// addSteps gives each frame the recorded cycles that lead up to it.
func addSteps(p *painter, frames []*frame, cycles []solver.UpdateEvent) {
	var past history
	for _, f := range frames {
		for ; len(cycles) > 0 && cycles[0].Cycle <= f.Cycle; cycles = cycles[1:] {
			past.record(p, cycles[0])
		}
		f.Steps = past.take()
	}
}
