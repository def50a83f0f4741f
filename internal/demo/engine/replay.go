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
	p, err := replayPainter(ctx, run)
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
		measured, err := p.frame(ctx, event, nil)
		if err != nil {
			return nil, err
		}
		frames = append(frames, measured)
	}
	frames = shrink(shown, frames)
	addSteps(p, frames, run.Cycles)
	if len(frames) == 0 {
		frames = []*frame{{step: step{Cycle: run.Result.Cycles}, Ball: final.Ball, Winner: -1, Distances: []rounded{}}}
	}
	frames[len(frames)-1].Result = final
	return &Replay{Stage: shown, Frames: frames}, nil
}

// replayPainter returns a painter of the points as the run found them.
func replayPainter(ctx context.Context, run scene.Run) (p *painter, err error) {
	subject, exact := run.Subject, run.Exact
	subject.Options.Divergence = run.Result.Measure.Divergence() // with any matrix that was fitted
	if run.Config.Imperfect() || run.Config.Centers > 1 {
		// The run's own exact ball is of what it left, or is one of several.
		if exact, err = solver.Exact(ctx, subject.Points, subject.Options); err != nil {
			return nil, err
		}
	}
	if exact.Center == nil {
		return newPainter(ctx, subject, exact, run.Result.Ball, nil)
	}
	return newPainter(ctx, subject, exact, exact, nil)
}

// rerun returns frames with what the neurons computed, for as many of the cycles as it can afford.
func rerun(ctx context.Context, p *painter, config network.Config, cycles []solver.UpdateEvent) (frames []*frame, err error) {
	n, dim := p.subject.Points.Len(), p.subject.Points.Dim()
	if n > MaxPoints || len(cycles) == 0 || !config.UsesRankNet() && n > maxRacePoints {
		return nil, nil
	}
	if config.Wiring == network.Mesh {
		config.Wiring = network.Bus // the same ranks, without the n² messages
	}
	config.OnPhase = nil
	again := session{painter: p, config: config}
	if err := again.build(ctx); err != nil {
		return nil, err
	}
	defer again.close()
	affordable := maxRerunWork / ((n + 50) * (1 + dim*max(config.Centers, 1)/200))
	for _, event := range cycles {
		if event.Cycle > affordable || again.racer.total > affordable {
			break
		}
		for again.update.Cycle < event.Cycle {
			if err := again.network.Step(ctx); err != nil {
				return nil, err
			}
		}
		next, err := again.frame(ctx, p)
		if err != nil {
			return nil, err
		}
		frames = append(frames, next)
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
